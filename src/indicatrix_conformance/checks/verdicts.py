"""Derives a measure's three verdicts from its comparisons and behaviour checks."""

from collections.abc import Sequence

from indicatrix_conformance.levels import Concern, Level, Verdict
from indicatrix_conformance.report.model import SUPPORTING, Behaviour, Comparison, Status


def derive_verdicts(rows: Sequence[Comparison], behaviours: Sequence[Behaviour]) -> dict[str, Verdict]:
    return {level.value: _verdict(level, rows, behaviours) for level in Level}


def _verdict(level: Level, rows: Sequence[Comparison], behaviours: Sequence[Behaviour]) -> Verdict:
    own = [row for row in rows if row.level == level]
    # Only the subject's failures have a cause, and they keep it when they turn out to be expected.
    failures = [
        each.status for listed in (own, behaviours) for each in listed if each.cause and each.level == level
    ]
    if failures:
        return Verdict.FAILS if any(status.failing for status in failures) else Verdict.EXPECTED
    unexplained = Concern.WRONG_VALUE, Concern.NO_ANSWER, Concern.REFUSAL
    if any(
        row.concern.level == level and row.level == Level.DEFINITION and row.cause in unexplained
        for row in rows
    ):
        return Verdict.UNDECIDED
    # In a reference's known divergence, the subject has matched the judge.
    passed = any(row.status in (*SUPPORTING, Status.KNOWN) for row in own)
    # An answer that a known convention reproduces on an ordinary input follows the definition too.
    passed |= level == Level.DEFINITION and any(map(_by_convention, rows))
    return Verdict.PASSES if passed else Verdict.UNCHECKED


def _by_convention(row: Comparison) -> bool:
    named = row.level == Level.CONVENTIONS and row.cause not in list(Concern)
    return named and row.concern == Concern.ORDINARY
