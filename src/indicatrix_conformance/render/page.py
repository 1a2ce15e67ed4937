"""Writes a report with its pages, which depend on it alone so that the guard can render them again."""

import re
from functools import cache
from pathlib import Path
from typing import Any

from indicatrix_conformance.render.page_context import page_context
from indicatrix_conformance.report.model import Report
from indicatrix_conformance.storage import read_json, write_file, write_json

REPORT = "verification.json"
PAGE = "verification.html"


def markdown_text(text: object) -> str:
    """Escape text so that Markdown shows it literally, also inside a table."""
    # An underscore inside a word is no markup, and names are full of them.
    return re.sub(r"[\\`*\[\]<>|&~$]|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", " ".join(str(text).split()))


def render_reports(report: Report, manual: str | None = None) -> dict[str, str]:
    """The text of each file that goes with verification.json, by name."""
    view = page_context(report)
    names = (PAGE, "verification.md", "badge.svg")
    return {name: _environment().get_template(f"{name}.jinja").render(view, manual=manual) for name in names}


def read_report(path: Path) -> Report:
    return read_json(path, Report, "a verification report. Give a file that `verify -o` wrote")


def write_reports(report: Report, folder: Path, manual: str | None = None, page_name: str = PAGE) -> None:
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
