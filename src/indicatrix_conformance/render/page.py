"""Writes a report with its pages, which depend on it alone so that the guard can render them again.

The same pages come in two forms. verification.html holds them all and shows one at a time, so that it can be
committed or sent as one file. A site has a file for each.
"""

import re
from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path
from typing import Any

from indicatrix_conformance.render.addresses import OVERVIEW, Page, address, element_id
from indicatrix_conformance.render.page_context import page_context
from indicatrix_conformance.report.model import Report
from indicatrix_conformance.storage import read_json, write_file, write_json

REPORT = "verification.json"
PAGE = "verification.html"
LISTINGS = ("unchecked", "divergences", "references", "fixtures", "terms")


def markdown_text(text: object) -> str:
    """Escape text so that Markdown shows it literally, also inside a table."""
    # An underscore inside a word is no markup, and names are full of them.
    return re.sub(r"[\\`*\[\]<>|&~$]|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", " ".join(str(text).split()))


def pages_of(report: Report) -> Iterator[Page]:
    yield OVERVIEW
    yield from map(Page, LISTINGS)
    yield from (Page("measure", name) for name in report.results)
    yield from (Page("reference", name) for name in report.references)
    yield from (Page("fixture", name) for name in report.fixtures)


def render_reports(report: Report, manual: str | None = None) -> dict[str, str]:
    """The text of each file that goes with verification.json, by name."""
    view = page_context(report) | {"manual": manual, "root": "", "pages": list(pages_of(report))}
    return {name: _render(name, view, None) for name in (PAGE, "verification.md", "badge.svg")}


def read_report(path: Path) -> Report:
    return read_json(path, Report, "a verification report. Give a file that `verify -o` wrote")


def write_reports(report: Report, folder: Path, manual: str | None = None) -> None:
    write_json(folder / REPORT, report)
    for name, text in render_reports(report, manual).items():
        write_file(folder / name, text)


def write_site(report: Report, folder: Path, manual: str | None = None) -> None:
    """Write the report's files, and a file for each page. `manual` is an address, as seen from index.html."""
    write_reports(report, folder, manual)
    view = page_context(report)
    relative = manual is not None and not re.match(r"/|\w+:", manual)
    for page in pages_of(report):
        own = {"manual": f"{page.root}{manual}" if relative else manual, "root": page.root, "pages": [page]}
        write_file(folder / page.file, _render(PAGE, view | own, page))


def _render(name: str, view: dict[str, Any], standalone: Page | None) -> str:
    template = _environment().get_template(f"{name}.jinja")
    return str(template.render(view, href=partial(address, standalone), standalone=standalone))


@cache
def _environment() -> Any:
    import jinja2

    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__, "templates"),
        autoescape=lambda name: not str(name).endswith(".md.jinja"),
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= {"md": markdown_text, "thousands": "{:,}".format}
    environment.globals["element_id"] = element_id
    return environment
