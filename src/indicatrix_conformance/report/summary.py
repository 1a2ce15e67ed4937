"""Summaries of a report, shared by the terminal, the Markdown and the page."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from indicatrix_conformance.checks.comparison import (
    AGREES,
    DISAGREES,
    ERRORED,
    KNOWN,
    NOT_RUN,
    STATISTICAL,
    UNSUPPORTED,
)
from indicatrix_conformance.checks.tiers import CLOSE, OWN_QUANTITIES
from indicatrix_conformance.difference import FULL_DIGITS, digits
from indicatrix_conformance.entries import TRANSCRIPTION
from indicatrix_conformance.protocol import Json
from indicatrix_conformance.report.findings import results_of

TIER_MEANINGS = {
    1: "an outside implementation agrees",
    2: "a naive transcription of the definition agrees",
    3: "behaviour checks only",
}


class Cell(NamedTuple):
    """One reference's evidence for one measure. `digits` is the worst among the agreeing comparisons."""

    status: str
    digits: float | None
    source: str
    marks: tuple[str, ...]
    known: int

    @property
    def word(self) -> str:
        if self.status != AGREES:
            return self.status
        if self.digits is None:
            return STATISTICAL if STATISTICAL in self.marks else AGREES
        if self.digits == FULL_DIGITS:
            return "exact"
        return AGREES if self.digits >= digits(CLOSE) else "approximate"

    @property
    def figure(self) -> str:
        return "" if self.digits is None or self.status != AGREES else str(int(self.digits))


def cells(result: Json) -> dict[str, Cell]:
    by_reference = defaultdict(list)
    for row in result["comparisons"]:
        by_reference[row["reference"]].append(row)
    return {name: _cell(by_reference[name]) for name in sorted(by_reference, key=reference_order)}


def reference_order(name: str) -> tuple[bool, str]:
    return name != TRANSCRIPTION, name.lower()


def _cell(rows: list[Json]) -> Cell:
    statuses = Counter(row["status"] for row in rows)
    status = next(
        each for each in (DISAGREES, ERRORED, AGREES, KNOWN, NOT_RUN, UNSUPPORTED) if statuses[each]
    )
    if any(row["status"] == KNOWN and row.get("blame") == "subject" for row in rows) and status == AGREES:
        status = KNOWN
    agreeing = [row for row in rows if row["status"] == AGREES]
    exact = [row["digits"] for row in agreeing if "digits" in row and STATISTICAL not in row.get("marks", ())]
    marks = sorted({mark for row in agreeing for mark in row.get("marks", ())})
    return Cell(status, min(exact, default=None), rows[0]["source"], tuple(marks), statuses[KNOWN])


def status_counts(report: Json) -> Counter[str]:
    return Counter(row["status"] for result in results_of(report).values() for row in result["comparisons"])


def tier_counts(report: Json) -> dict[int, tuple[int, int]]:
    """For each tier, how many measures have it and how many are approximate. Empty if none has a tier."""
    results = report["measures"].values()
    if not any(each["tier"] for each in results):
        return {}
    by_tier = {
        tier: [each["approximate"] for each in results if each["tier"] == tier] for tier in TIER_MEANINGS
    }
    return {tier: (len(flags), sum(flags)) for tier, flags in by_tier.items()}


def tier_sentence(report: Json) -> str:
    if not report["measures"]:
        return "none; a distance between diagrams is a building block, and has no tier"
    if not tier_counts(report):
        return "no tiers are given, as a filter on references or fixtures leaves out evidence"
    return ", ".join(
        f"{count} at tier {tier}" + (f" ({approximate} approximate)" if approximate else "")
        for tier, (count, approximate) in tier_counts(report).items()
    )


def conflicts(report: Json) -> Iterator[Json]:
    """For each measure and pair of references that contradict each other, the case where they differ most."""
    for measure, result in results_of(report).items():
        by_case = defaultdict(list)
        for row in result["comparisons"]:
            if row["quantity"] == "value" and "expected" in row and "band" not in row:
                by_case[row["fixture"], row["setting"]].append(row)
        by_pair = defaultdict(list)
        for rows in by_case.values():
            for first, second in combinations(
                sorted(rows, key=lambda row: reference_order(row["reference"])), 2
            ):
                if (gap := _gap(first["expected"], second["expected"])) > first["tolerance"] + second[
                    "tolerance"
                ]:
                    by_pair[first["reference"], second["reference"]].append((gap, first, second))
        for clashes in by_pair.values():
            _, first, second = max(clashes, key=lambda clash: clash[0])
            yield {"measure": measure, "first": first, "second": second, "cases": len(clashes)}


def _gap(first: float | str | None, second: float | str | None) -> float:
    if isinstance(first, float | int) and isinstance(second, float | int):
        return abs(first - second) / max(1.0, abs(first), abs(second))
    return 0.0 if first == second else float("inf")


def gaps(report: Json) -> Iterator[tuple[str, str]]:
    """What remains unchecked: what follows from the results, then what the catalogue admits."""
    for measure, result in results_of(report).items():
        agreeing = [row for row in result["comparisons"] if row["status"] == AGREES]
        outside = {row["quantity"] for row in agreeing if row["reference"] != TRANSCRIPTION}
        if result["tier"] in (2, 3):
            yield measure, "No outside implementation agrees on three fixtures, one of them real."
        elif result["approximate"]:
            yield measure, f"Outside evidence is statistical, or looser than {CLOSE:g}."
        if result["tier"] and result["facts"].get("local_kind", "none") != "none" and "local" not in outside:
            compared = any(row["quantity"] == "local" for row in agreeing)
            how = "with the transcription only" if compared else "with nothing"
            if outside & set(OWN_QUANTITIES) or not compared:
                yield measure, f"Per-point values are compared {how}."
        if any(row["status"] == NOT_RUN for row in result["comparisons"]):
            yield measure, "Some comparisons did not run."
        yield from ((measure, sentence) for sentence in result["unchecked"])
