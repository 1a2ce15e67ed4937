"""What fails a run, in sentences that name the measure, the fixture and the numbers."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from indicatrix_conformance.checks.behaviour import FAILS
from indicatrix_conformance.checks.comparison import DISAGREES, ERRORED
from indicatrix_conformance.protocol import Json


class Finding(NamedTuple):
    kind: str
    measure: str
    message: str

    def __str__(self) -> str:
        return f"{self.kind}: {self.message}"


def results_of(report: Json) -> dict[str, Json]:
    """The measures and then the tools."""
    return report["measures"] | report["tools"]


def number(value: Any, precision: int = 12) -> str:
    if value is None:
        return "nan"
    return value if isinstance(value, str) else f"{value:.{precision}g}"


def place(measure: str, row: Json) -> str:
    at = f"[{row['at']}]" if row.get("at") is not None else ""
    setting = f" ({row['setting']})" if row["setting"] else ""
    return f"{measure} {row['quantity']}{at} on {row['fixture']}{setting} against {row['reference']}"


def told(measure: str, row: Json) -> str:
    """One comparison as a sentence."""
    parts = []
    if "subject" in row:
        parts.append(f"{number(row['subject'])}, expected {number(row.get('expected'))}")
    if row["error"] is not None:
        band = f" + band {number(row['band'], 2)}" if "statistical" in row.get("marks", ()) else ""
        parts.append(f"error {number(row['error'], 2)}, tolerance {number(row['tolerance'], 2)}{band}")
    if row["status"] == ERRORED:
        parts.append(f"the {row['blame']} failed ({row['trouble']})")
    if "note" in row:
        parts.append(row["note"])
    return f"{place(measure, row)}: {'; '.join(parts)}"


def diagnosis(variant: Json) -> str:
    cases = f"{variant['matched']} of {variant['of']} wrong answers"
    return f"matches an implementation that {variant['does']} (variant {variant['name']}, {cases})"


def measure_findings(measure: str, result: Json) -> Iterator[Finding]:
    for row in result["comparisons"]:
        if row["status"] in (DISAGREES, ERRORED):
            changed = "known divergence has" in row.get("note", "")
            yield Finding("divergence changed" if changed else row["status"], measure, told(measure, row))
    for behaviour in result["behaviours"]:
        if behaviour["status"] == FAILS:
            yield Finding("behaviour", measure, f"{measure} fails {behaviour['name']}: {behaviour['detail']}")


def findings(report: Json) -> list[Finding]:
    """Everything that fails this run on its own, without a baseline."""
    found = [Finding(**problem) for problem in report["problems"]]
    for measure, result in results_of(report).items():
        found += measure_findings(measure, result)
    return found
