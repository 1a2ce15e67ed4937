"""Renders a report. Every output depends on verification.json alone, so the guard can render it again."""

import json
import re
from functools import cache
from pathlib import Path
from typing import Any

from indicatrix_conformance.protocol import Json
from indicatrix_conformance.render.page_context import view_of
from indicatrix_conformance.storage import write_file, write_json

REPORT = "verification.json"
PAGE = "verification.html"


def markdown_text(text: object) -> str:
    """Text that stays text in Markdown, inside a table too."""
    # An underscore inside a word is no markup, and names are full of them.
    return re.sub(r"[\\`*\[\]<>|&~$]|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", " ".join(str(text).split()))


def render_reports(report: Json, manual: str | None = None) -> dict[str, str]:
    """The text of each file that goes with verification.json, by name."""
    # The round trip makes a fresh report render exactly as it will when read back.
    view = view_of(json.loads(json.dumps(report)))
    names = (PAGE, "verification.md", "badge.svg")
    return {name: _environment().get_template(f"{name}.jinja").render(view, manual=manual) for name in names}


def write_reports(report: Json, folder: Path, manual: str | None = None, page_name: str = PAGE) -> None:
    write_json(folder / REPORT, report)
    for name, text in render_reports(report, manual).items():
        write_file(folder / (page_name if name == PAGE else name), text)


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
    environment.filters["md"] = markdown_text
    return environment
