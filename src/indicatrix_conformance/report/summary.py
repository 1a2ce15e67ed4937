"""Summaries of a report, shared by the terminal, the Markdown and the page."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from indicatrix_conformance.difference import FULL_DIGITS, digits_of_agreement
from indicatrix_conformance.entries import TRANSCRIPTION
from indicatrix_conformance.report import model
from indicatrix_conformance.report.model import STATISTICAL, Comparison, MeasureResult, Report, Status, Value

TIER_MEANINGS = {
    1: "an outside implementation agrees",
    2: "a naive transcription of the definition agrees",
    3: "behaviour checks only",
}
# A reference's comparisons are summed up by the first of these that occurs among them.
PRECEDENCE = (
    Status.DISAGREES,
    Status.ERRORED,
    *model.SUPPORTING,
    Status.KNOWN,
    Status.NOT_RUN,
    Status.UNSUPPORTED,
)


class Evidence(NamedTuple):
    """One reference's comparisons for one measure, summed up.

    `digits` is the worst among those that agree, and `known` counts the known divergences.
    """

    status: Status
    digits: float | None
    marks: list[str]
    known: int
    rows: list[Comparison]

    @property
    def word(self) -> str:
        """The outcome in a word, which grades agreement as exact, approximate or statistical."""
        if self.status != Status.AGREES or self.digits is None:
            return STATISTICAL if self.status == Status.WITHIN_BAND else self.status
        if self.digits == FULL_DIGITS:
            return "exact"
        return Status.AGREES if self.digits >= digits_of_agreement(model.CLOSE) else "approximate"

    @property
    def figure(self) -> str:
        """The whole digits of agreement, or nothing if there is no agreement to put in digits."""
        return "" if self.digits is None or self.status != Status.AGREES else str(int(self.digits))


class Conflict(NamedTuple):
    """Two references that contradict each other on so many `cases`, shown where they differ most."""

    measure: str
    first: Comparison
    second: Comparison
    cases: int


def evidence_by_reference(result: MeasureResult) -> dict[str, Evidence]:
    by_reference = defaultdict(list)
    for row in sorted(result.comparisons, key=_transcription_first):
        by_reference[row.reference].append(row)
    return {name: _evidence(rows) for name, rows in by_reference.items()}


def _transcription_first(row: Comparison) -> tuple[bool, str]:
    return row.reference != TRANSCRIPTION, row.reference.lower()


def _evidence(rows: list[Comparison]) -> Evidence:
    # That both sides refuse an input must not speak for the comparisons of numbers beside it.
    telling = [row for row in rows if (row.status, row.expected) != (Status.AGREES, model.REFUSED)] or rows
    status = min((row.status for row in telling), key=PRECEDENCE.index)
    known = [row for row in rows if row.status == Status.KNOWN]
    if status in model.SUPPORTING and any(row.blame == "subject" for row in known):
        status = Status.KNOWN
    agreeing = [row for row in rows if row.status in model.SUPPORTING]
    digits = [row.digits for row in agreeing if row.digits is not None]
    marks = sorted({mark for row in agreeing for mark in row.marks})
    return Evidence(status, min(digits, default=None), marks, len(known), rows)


def status_counts(report: Report) -> dict[Status, int]:
    """Count the comparisons with each outcome, including the outcomes that none has."""
    counts = Counter(row.status for result in report.results.values() for row in result.comparisons)
    return {status: counts[status] for status in Status if status in PRECEDENCE}


def tier_counts(report: Report) -> dict[int, tuple[int, int]]:
    """For each tier, count its measures and those of them that are approximate. Empty if none has a tier."""
    results = report.measures.values()
    flags = {tier: [each.approximate for each in results if each.tier == tier] for tier in TIER_MEANINGS}
    return {tier: (len(each), sum(each)) for tier, each in flags.items()} if any(flags.values()) else {}


def tier_sentence(report: Report) -> str:
    if not report.measures:
        return "none; a distance between diagrams is a building block, and has no tier"
    if not tier_counts(report):
        return "no tiers are given, as a filter on references or fixtures leaves out evidence"
    return ", ".join(
        f"{count} at tier {tier}" + (f" ({approximate} approximate)" if approximate else "")
        for tier, (count, approximate) in tier_counts(report).items()
    )


def conflicts(report: Report) -> Iterator[Conflict]:
    """Find the pairs of references that contradict each other on some measure."""
    for measure, result in report.results.items():
        by_case, by_pair = defaultdict(list), defaultdict(list)
        for row in result.comparisons:
            if row.quantity == "value" and row.expected is not None and row.band is None:
                by_case[row.label].append(row)
        for rows in by_case.values():
            for first, second in combinations(sorted(rows, key=_transcription_first), 2):
                if (gap := _gap(first.expected, second.expected)) > first.tolerance + second.tolerance:
                    by_pair[first.reference, second.reference].append((gap, first, second))
        for clashes in by_pair.values():
            yield Conflict(measure, *max(clashes, key=lambda clash: clash[0])[1:], len(clashes))


def _gap(first: Value | None, second: Value | None) -> float:
    if isinstance(first, float) and isinstance(second, float) and math.isfinite(first - second):
        return abs(first - second) / max(1.0, abs(first), abs(second))
    return 0.0 if str(first) == str(second) else math.inf


def unchecked(report: Report) -> Iterator[tuple[str, str]]:
    """Yield (measure, sentence) for each gap in the evidence, derived or admitted by the catalogue."""
    for measure, result in report.results.items():
        agreeing = result.having(*model.SUPPORTING)
        outside = {row.quantity for row in agreeing if row.reference != TRANSCRIPTION}
        if result.tier in (2, 3):
            yield measure, "No outside implementation agrees on three fixtures, one of them real."
        elif result.approximate:
            yield measure, f"Outside evidence is statistical, or looser than {model.CLOSE:g}."
        if result.tier and result.facts.get("local_kind", "none") != "none" and "local" not in outside:
            compared = any(row.quantity == "local" for row in agreeing)
            how = "with the transcription only" if compared else "with nothing"
            if outside & set(model.SCORE_QUANTITIES) or not compared:
                yield measure, f"Per-point values are compared {how}."
        if result.having(Status.NOT_RUN):
            yield measure, "Some comparisons did not run."
        yield from ((measure, sentence) for sentence in result.unchecked)
