"""Presents the table: in Markdown for the repository, and as a site with a page for each implementation."""

from collections import defaultdict
from functools import cache
from pathlib import Path
from typing import Any

import jinja2

from field.table import Column, Difference, Outcome, Table
from indicatrix_conformance.levels import Level
from indicatrix_conformance.render.page import markdown_text
from indicatrix_conformance.report.findings import number
from indicatrix_conformance.storage import write_file, write_json

TABLE = "field.json"

# Each outcome's sign, its colour in the harness's style sheet, and its meaning.
OUTCOMES = {
    Outcome.PASSES: ("✓", "exact", "every case that it answered at this level agrees"),
    Outcome.FAILS: ("✗", "fails", "an exact judge confirms a wrong or missing score"),
    Outcome.ONLY_UNITS: ("∞", "within", "its confirmed faults are all in units such as 1e-9 or 1e160"),
    Outcome.DIFFERS: ("≠", "known", "it makes another choice than Indicatrix, which is no fault"),
    Outcome.UNCONFIRMED: ("?", "open", "it disagrees with a reference, but no exact judge has decided"),
    Outcome.UNDECIDED: ("~", "", "a fault in the definition hides what this level would show"),
    Outcome.UNCHECKED: ("–", "", "no case was compared at this level"),
}
LEVELS = {
    Level.DEFINITION: "the published formula, on ordinary inputs",
    Level.ROBUSTNESS: "large offsets, units such as 1e160, near ties and rounding",
    Level.CONVENTIONS: "the order of ties, refusals, the limits of k and known variants",
}


def tally(column: Column, level: Level) -> dict[Outcome, int]:
    """Count the measures with each outcome that occurs at this level."""
    return {outcome: count for outcome in Outcome if (count := column.count(level, outcome))}


def counted(count: int, outcome: Outcome) -> str:
    plural = outcome.replace("passes", "pass").replace("fails", "fail").replace("differs", "differ")
    return f"{count} {plural if count > 1 else outcome}"


def summary(column: Column) -> str:
    if not column.cells:
        return "not run: it has no recording of this version"
    levels = (", ".join(counted(n, each) for each, n in tally(column, level).items()) for level in Level)
    unrecorded = [f"{column.unrecorded} cases not run"] * bool(column.unrecorded)
    return "; ".join([*(f"{level}: {text}" for level, text in zip(Level, levels, strict=True)), *unrecorded])


def by_cause(column: Column, level: Level) -> dict[tuple[str, str], dict[str, Difference]]:
    """Gather the differences at one level by their cause and explanation, and then by measure."""
    groups: dict[tuple[str, str], dict[str, Difference]] = defaultdict(dict)
    for measure, cell in column.cells.items():
        for each in cell.differences:
            if each.level == level:
                groups[each.cause, each.explanation][measure] = each
    return groups


def apart(value: float | str, other: float | str) -> str:
    """Write a score with enough digits to tell it from the other."""
    digits = next((n for n in (6, 9, 12) if number(value, n) != number(other, n)), 17)
    return number(value, digits)


def render_markdown(table: Table) -> str:
    return _render("field.md.jinja", table=table)


def write_reports(table: Table, folder: Path) -> None:
    write_json(folder / TABLE, table)
    write_file(folder / "field.md", render_markdown(table))


def write_site(table: Table, folder: Path) -> None:
    write_json(folder / TABLE, table)
    write_file(folder / "index.html", _render("index.html.jinja", table=table))
    for column in table.columns:
        write_file(folder / f"{column.name}.html", _render("column.html.jinja", table=table, column=column))


def _render(name: str, **view: Any) -> str:
    return _environment().get_template(name).render(view)


@cache
def _environment() -> jinja2.Environment:
    packages = "field", "indicatrix_conformance.render"
    environment = jinja2.Environment(
        loader=jinja2.ChoiceLoader([jinja2.PackageLoader(package) for package in packages]),
        autoescape=lambda name: not str(name).endswith(".md.jinja"),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= {"md": markdown_text, "apart": apart}
    environment.globals |= {each.__name__: each for each in (tally, counted, by_cause)}
    environment.globals |= {"OUTCOMES": OUTCOMES, "LEVELS": LEVELS}
    return environment
