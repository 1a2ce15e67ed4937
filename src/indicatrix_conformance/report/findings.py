"""What fails a run, in sentences that name the measure, the fixture and the numbers."""

import math
from dataclasses import replace

from indicatrix_conformance.difference import scalar_error
from indicatrix_conformance.report.model import (
    JUDGED,
    STATISTICAL,
    Comparison,
    Finding,
    Report,
    Status,
    Value,
)


def number(value: Value | None, precision: int = 12) -> str:
    """Format a value of the report to so many significant digits."""
    return value if isinstance(value, str) else f"{math.nan if value is None else value:.{precision}g}"


def unchanged(first: Value | None, second: Value | None, relative: float, absolute: float) -> bool:
    """Say whether a value is the same in two runs: the same word, NaN in both, or close numbers."""
    if isinstance(first, float) and isinstance(second, float) and not math.isnan(first):
        return math.isclose(first, second, rel_tol=relative, abs_tol=absolute)
    return number(first) == number(second)


def locate(measure: str, key: str, at: int | None = None) -> str:
    """Put a `Comparison.key` in words, such as "qnx local[3] on wine_pca (k=5) against zadu"."""
    reference, fixture, setting, quantity = key.split("|")
    element, options = "" if at is None else f"[{at}]", setting and f" ({setting})"
    return f"{measure} {quantity}{element} on {fixture}{options} against {reference}"


def describe(measure: str, row: Comparison) -> str:
    """Put one comparison in a sentence."""
    parts = []
    if row.subject is not None:
        parts.append(f"{number(row.subject)}, expected {number(row.expected)}")
    if row.error is not None:
        band = f" + band {number(row.band, 2)}" if STATISTICAL in row.marks else ""
        parts.append(f"error {number(row.error, 2)}, tolerance {number(row.tolerance, 2)}{band}")
    if row.status == Status.ERRORED:
        parts.append(f"the {row.blame} failed ({row.trouble})")
    key = replace(row, reference="the exact judge").key if JUDGED in row.marks else row.key
    return f"{locate(measure, key, row.at)}: {'; '.join(filter(None, [*parts, row.note]))}"


def findings(report: Report) -> list[Finding]:
    """List everything that fails this run on its own, without a baseline."""
    return [each for each in findings_at_every_level(report) if report.run.counts(each.level)]


def findings_at_every_level(report: Report) -> list[Finding]:
    found = list(report.problems)
    # When a known divergence fails although the subject matches the judge, it is the reference that moved.
    judged = {each.name: each.judge for each in report.divergences}
    for measure, result in report.results.items():
        for row in result.having(Status.DISAGREES, Status.ERRORED):
            judge = judged.get(row.divergence)
            moved = judge is not None and scalar_error(row.subject, judge, row.floor) <= row.tolerance
            kind = "divergence changed" if moved else row.status
            found.append(
                Finding(kind, measure, describe(measure, row), row.level if row.subject_at_fault else None)
            )
        for each in result.behaviours:
            if each.status.failing:
                found.append(
                    Finding("behaviour", measure, f"{measure} fails {each.name}: {each.detail}", each.level)
                )
    return found
