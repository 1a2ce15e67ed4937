"""What moved between a reference's recording and another release of it."""

import math
from typing import Any

from indicatrix_conformance.checks.comparison import STATISTICAL
from indicatrix_conformance.protocol import Json
from indicatrix_conformance.report.baseline import comparison_key
from indicatrix_conformance.report.findings import Finding, number, place, results_of


def drift_findings(before: Json, after: Json) -> tuple[list[Finding], list[str]]:
    """Compare a replay with a live run of the same subject. Also gives a line on each reference."""
    found = [Finding(**problem) for problem in after["problems"] if problem["kind"] == "missing reference"]
    moved = dict.fromkeys(after["references"], 0)
    for measure, result in results_of(before).items():
        live = {comparison_key(row): row for row in results_of(after)[measure]["comparisons"]}
        for old in result["comparisons"]:
            new = live.get(comparison_key(old), {"status": "gone"})
            if new["status"] != old["status"] or _moved(old, new):
                moved[old["reference"]] += 1
                change = f"it was {_state(old)}, and is {_state(new)}"
                found.append(Finding("moved", measure, f"{place(measure, old)}: {change}"))
    notes = [
        f"{name}: recorded from {before['references'][name]['version']}, ran {reference['version']}, "
        f"{moved[name]} moved"
        if reference["source"] == "live"
        else f"{name}: did not run"
        for name, reference in after["references"].items()
    ]
    return found, notes


def _moved(old: Json, new: Json) -> bool:
    if STATISTICAL in old.get("marks", ()) or old["quantity"] != "value":
        return False
    first: Any = old.get("expected")
    second: Any = new.get("expected")
    if isinstance(first, float) and isinstance(second, float):
        limit = old["tolerance"] + old.get("band", 0)
        return not math.isclose(first, second, rel_tol=limit, abs_tol=limit)
    return bool(first != second)


def _state(row: Json) -> str:
    detail = number(row["expected"]) if "expected" in row else row.get("note", "")
    return f"{detail} ({row['status']})".strip()
