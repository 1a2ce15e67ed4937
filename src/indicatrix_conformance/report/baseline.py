"""What the guard remembers of a run. Whether a reference was live is left out, so it cannot matter."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from indicatrix_conformance.checks.comparison import KNOWN, STATISTICAL
from indicatrix_conformance.protocol import Json
from indicatrix_conformance.report.findings import results_of
from indicatrix_conformance.storage import HarnessError, read_json, write_json

BASELINE = "baseline.json"
IDENTITY = ("reference", "fixture", "setting", "quantity")


class Remembered(NamedTuple):
    """One comparison. `values` are the numbers that pin a known divergence down."""

    status: str
    error: float | str | None
    tolerance: float
    floor: float = 1.0
    banded: bool = False
    divergence: str = ""
    values: Sequence[Any] = ()

    def to_json(self) -> list[Any]:
        """Without the defaults at its end, which most comparisons have."""
        fields = list(self)
        while len(fields) > 3 and fields[-1] == self._field_defaults[self._fields[len(fields) - 1]]:
            fields.pop()
        return fields


def comparison_key(row: Json) -> str:
    return "|".join(row[name] for name in IDENTITY)


def baseline_of(report: Json) -> Json:
    shown = {(each["name"], comparison_key(each)) for each in report["divergences"]}
    return {
        "subject": report["subject"]["name"],
        "fixtures": {name: fixture["sha256"] for name, fixture in report["fixtures"].items()},
        "measures": {
            measure: {
                "tier": result["tier"],
                "approximate": result["approximate"],
                "behaviours": {
                    each["name"]: [each["status"], each["limit"]] for each in result["behaviours"]
                },
                "comparisons": {
                    comparison_key(row): _remembered(row, shown).to_json() for row in result["comparisons"]
                },
            }
            for measure, result in results_of(report).items()
        },
    }


def _remembered(row: Json, shown: set[tuple[str, str]]) -> Remembered:
    statistical = STATISTICAL in row.get("marks", ())
    error = row["error"]
    if isinstance(error, float):
        error = None if statistical else float(f"{error:.1e}")
    values: tuple[Any, ...] = ()
    if row["status"] == KNOWN and not statistical:
        # Which element of an array is worst can turn on the last bit, but how bad it is cannot.
        if row.get("blame") == "subject":
            values = (row["error"] if "at" in row else row.get("subject"),)
        # Only its smallest input pins a reference's divergence: elsewhere it may rest on an unstable sort.
        elif (row["divergence"], comparison_key(row)) in shown:
            values = row.get("subject"), row.get("expected")
    allowed = row["tolerance"], row.get("floor", 1.0), "band" in row
    return Remembered(row["status"], error, *allowed, row.get("divergence", ""), values)


def read_baseline(folder: Path) -> Json:
    if not (folder / BASELINE).exists():
        raise HarnessError(
            f"{folder / BASELINE} does not exist. Run `accept` once, and commit what it writes."
        )
    baseline = read_json(folder / BASELINE)
    if not {"subject", "fixtures", "measures"} <= baseline.keys():
        raise HarnessError(
            f"{folder / BASELINE} is not a conformance baseline. Name the folder that `accept` wrote."
        )
    return baseline


def check_same_subject(baseline: Json, report: Json) -> None:
    if baseline["subject"] != report["subject"]["name"]:
        raise HarnessError(
            f"The baseline is that of {baseline['subject']}, but the subject is {report['subject']['name']}. "
            "Give each subject a folder of its own with --reports."
        )


def write_baseline(report: Json, folder: Path) -> None:
    write_json(folder / BASELINE, baseline_of(report))


def write_tiers(report: Json, path: Path) -> None:
    write_json(path, {"tiers": {name: result["tier"] for name, result in report["measures"].items()}})
