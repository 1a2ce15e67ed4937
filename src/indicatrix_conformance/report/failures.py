"""The subject's failures, grouped by cause and worst first, each with a smallest input and a command."""

import shlex
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from indicatrix_conformance.levels import Cause, Concern, Level, Verdict
from indicatrix_conformance.protocol import DOUBLE
from indicatrix_conformance.report.findings import number
from indicatrix_conformance.report.model import JUDGED, Comparison, MeasureResult, Report, Status


class Example(NamedTuple):
    """How one measure fails for one cause, on so many `cases`, shown on the smallest.

    `fixture` is empty for a behaviour check in a report that an earlier release wrote.
    """

    measure: str
    cases: int
    fixture: str
    input: str
    seen: str
    catches: str
    command: str


class Group(NamedTuple):
    """The measures that fail for one cause, the one with the most failing cases first."""

    level: Level
    cause: str
    examples: list[Example]


def failure_groups(report: Report) -> list[Group]:
    """Group the failures at every level. Within a level, a crash is worst, and then what fails most cases."""
    found = defaultdict(list)
    for measure, result in report.results.items():
        for cause, example in _examples(measure, result, report):
            found[cause].append(example)
    groups = [Group(*cause, sorted(listed, key=lambda each: -each.cases)) for cause, listed in found.items()]

    def gravity(group: Group) -> tuple[int, bool, int]:
        cases = sum(each.cases for each in group.examples)
        return list(Level).index(group.level), group.cause != Concern.NO_ANSWER, -cases

    return sorted(groups, key=gravity)


def verdict_counts(report: Report) -> dict[Level, dict[Verdict, int]]:
    """Count the measures with each verdict that occurs. Empty for a report that has no verdicts."""
    judged = [result.verdicts for result in report.results.values() if result.verdicts]
    counts = {level: Counter(verdicts[level] for verdicts in judged) for level in Level if judged}
    return {level: {each: of[each] for each in Verdict if of[each]} for level, of in counts.items()}


def tally(counts: dict[Verdict, int]) -> str:
    """Put one level's `verdict_counts` in words, such as "3 pass, 1 fails"."""
    plural = {Verdict.PASSES: "pass", Verdict.FAILS: "fail"}
    return ", ".join(f"{n} {plural.get(each, each) if n > 1 else each}" for each, n in counts.items())


def command(report: Report, measure: str, fixture: str = "") -> str:
    """The command that checks the report's subject on one measure, and perhaps one fixture, again."""
    words = ["indicatrix", "verify"]
    for option, value in report.run.subject_options or ():
        if option != "--function" or measure not in report.results or value.startswith(f"{measure}="):
            words += [option, value]
    if report.run.subject_options is None and not report.run.own:
        words += ["--subject", "MODULE:OBJECT"]
    if report.run.precision != DOUBLE:
        words += ["--precision", report.run.precision]
    # With one function there is no other measure to filter out.
    if not any(word.startswith(f"{measure}=") for word in words):
        words += ["-m", measure]
    return shlex.join([*words, *(["-f", fixture] if fixture else [])])


def _examples(measure: str, result: MeasureResult, report: Report) -> Iterator[tuple[Cause, Example]]:
    by_cause = defaultdict(list)
    for row in result.comparisons:
        if row.subject_at_fault:
            unnamed = Concern.NO_ANSWER if row.status == Status.ERRORED else Concern.WRONG_VALUE
            by_cause[Cause(row.level, row.cause or unnamed)].append(row)
    for cause, rows in by_cause.items():
        row = min(rows, key=lambda each: _smallness(each, report))
        about = _input(report, row.fixture, row.setting), _seen(row), report.fixtures[row.fixture].catches
        cases = len({each.label for each in rows})
        yield cause, Example(measure, cases, row.fixture, *about, command(report, measure, row.fixture))
    # A behaviour check adds nothing where a comparison already fails at the same level.
    shown = {cause.level for cause in by_cause}
    for check in result.behaviours:
        if check.status.failing and check.level not in shown:
            shown.add(check.level)
            catches = report.fixtures[check.fixture].catches if check.fixture in report.fixtures else ""
            about = _input(report, check.fixture), f"fails {check.name} {check.detail}", catches
            example = Example(measure, 1, check.fixture, *about, command(report, measure))
            yield Cause(check.level, check.cause or Concern.BEHAVIOUR), example


def _smallness(row: Comparison, report: Report) -> tuple[bool, int, int, bool]:
    """Order the rows by size. A failure is best shown on an input that has no catch but its cause."""
    fixture = report.fixtures[row.fixture]
    sizes = fixture.layout_shape[0], fixture.data_shape[1]
    return row.concern not in (Concern.ORDINARY, row.cause), *sizes, row.quantity != "value"


def _input(report: Report, fixture: str, setting: str = "") -> str:
    if fixture not in report.fixtures:
        return fixture
    details = [f"{report.fixtures[fixture].layout_shape[0]:,} points", *setting.split()]
    return f"{fixture} ({', '.join(details)})"


def _seen(row: Comparison) -> str:
    if row.status == Status.ERRORED:
        return f"{row.trouble}: {row.note}"
    place = "" if row.quantity == "value" else f"{row.quantity}{'' if row.at is None else [row.at]} is "
    # Enough digits for the two numbers to differ.
    digits = next((n for n in (6, 9, 12) if number(row.subject, n) != number(row.expected, n)), 17)
    note = (
        f"; {row.note}" if row.note and not (JUDGED in row.marks and isinstance(row.subject, float)) else ""
    )
    return f"{place}{number(row.subject, digits)}, expected {number(row.expected, digits)}{note}"
