"""Finds the answers that differ between a reference's recording and another release of that reference."""

from indicatrix_conformance.report.findings import locate, number, unchanged
from indicatrix_conformance.report.model import STATISTICAL, Comparison, Finding, Report


def drift_findings(before: Report, after: Report) -> tuple[list[Finding], list[str]]:
    """Compare a replay with a live run of one subject. Returns the findings and a line on each reference."""
    found = [problem for problem in after.problems if problem.kind == "missing reference"]
    moved = dict.fromkeys(after.references, 0)
    for measure, result in before.results.items():
        live = {row.key: row for row in after.results[measure].comparisons}
        for old in result.comparisons:
            new = live.get(old.key)
            if new is None or new.status != old.status or _moved(old, new):
                moved[old.reference] += 1
                change = f"it was {_state(old)}, and is {_state(new) if new else '(gone)'}"
                found.append(Finding("moved", measure, f"{locate(measure, old.key, old.at)}: {change}"))
    notes = [
        f"{name}: recorded from {before.references[name].version}, ran {each.version}, {moved[name]} moved"
        if each.source == "live"
        else f"{name}: did not run"
        for name, each in after.references.items()
    ]
    return found, notes


def _moved(old: Comparison, new: Comparison) -> bool:
    limit = old.tolerance + (old.band or 0)
    comparable = old.quantity == "value" and STATISTICAL not in old.marks
    return comparable and not unchanged(old.expected, new.expected, limit, limit)


def _state(row: Comparison) -> str:
    return f"{row.note if row.expected is None else number(row.expected)} ({row.status})".strip()
