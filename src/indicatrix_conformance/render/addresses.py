"""Where each page of a report is: as a file of a site, and as a part of the one file that holds them all."""

import re
from typing import NamedTuple


class Page(NamedTuple):
    """A page. `kind` names its template, and `name` is the measure, fixture or reference that it is about."""

    kind: str
    name: str = ""

    @property
    def file(self) -> str:
        return f"{self.kind}s/{_safe(self.name)}.html" if self.name else f"{self.kind}.html"

    @property
    def root(self) -> str:
        """The way from this page's file up to the top of the site."""
        return "../" if self.name else ""


OVERVIEW = Page("index")


def element_id(kind: str, name: str = "", part: str = "") -> str:
    """The id of a page, such as "m-qnx", or of a part of it, such as "m-qnx--zadu"."""
    page = f"{kind[0]}-{_safe(name)}" if name else kind
    return f"{page}--{_safe(part)}" if part else page


def address(start: Page | None, kind: str, name: str = "", part: str = "") -> str:
    """The link from the page `start` of a site, or within the one file if that is None."""
    fragment = f"#{element_id(kind, name, part)}"
    return fragment if start is None else start.root + Page(kind, name).file + (fragment if part else "")


def _safe(name: str) -> str:
    """Names come from a report's file, so they may hold anything."""
    return re.sub(
        r"[^\w-]", lambda found: "-" if found[0] == " " else f"~{ord(found[0]):x}", name, flags=re.ASCII
    )
