"""Puts each of a subject's failures down to a cause, which decides the level that it fails."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from indicatrix_conformance.checks import sensitivity
from indicatrix_conformance.levels import Cause, Concern, Level
from indicatrix_conformance.precision import SET_ASIDE, rounding_limit
from indicatrix_conformance.protocol import DOUBLE, Ask, Request
from indicatrix_conformance.report.model import REFUSED, Comparison, Status

UNDECIDABLE = f"{SET_ASIDE}: rounding alone moves the right answer about as far"


@dataclass(frozen=True)
class Attribution:
    """The causes of one measure's failures.

    `request_of` and `has_ties` look up the case of a row. `oracle` asks Indicatrix, unless that is the
    subject. `variants` holds the cause of each case that a known variant reproduces, by label.
    """

    request_of: Callable[[Comparison], Request]
    has_ties: Callable[[Comparison], bool]
    oracle: Ask | None
    precision: str
    variants: Mapping[str, Cause]

    def attributed(self, rows: Sequence[Comparison]) -> list[Comparison]:
        """Give the failures their cause and level, and set aside those that the precision cannot decide."""
        failing, ordinary = defaultdict(list), set()
        for row in rows:
            if row.subject_at_fault:
                failing[row.label].append(row)
            if row.concern == Concern.ORDINARY and row.status not in (Status.UNSUPPORTED, Status.NOT_RUN):
                ordinary.add(row.label)
        causes = {label: self._cause(failing[label]) for label in failing if label in ordinary}

        def usual(concern: Concern) -> bool:
            return len(ordinary) > 1 and 2 * list(causes.values()).count(concern.cause) > len(ordinary)

        # What goes wrong on most ordinary inputs is a fault in the definition, wherever else it shows.
        faults = [each for each in (Concern.WRONG_VALUE, Concern.NO_ANSWER, Concern.REFUSAL) if usual(each)]
        for label, wrong in failing.items():
            if (symptom := _symptom(wrong)) in faults and label not in self.variants:
                causes[label] = Cause(Level.DEFINITION, symptom.value)
            elif label not in causes:
                causes[label] = self._cause(wrong)
        return [_with_cause(row, causes[row.label]) if row.subject_at_fault else row for row in rows]

    def _cause(self, wrong: Sequence[Comparison]) -> Cause | None:
        """The cause of the failures on one case, or None if the subject's precision cannot decide it."""
        first, symptom = wrong[0], _symptom(wrong)
        concern = first.concern
        if first.label in self.variants:
            return self.variants[first.label]
        if symptom in (Concern.TIMEOUTS, Concern.NO_SCORE):
            return symptom.cause
        if symptom == Concern.REFUSAL:
            return (concern if concern.level == Level.ROBUSTNESS else symptom).cause
        plain = concern in (Concern.ORDINARY, Concern.TIES)
        if symptom == Concern.NO_ANSWER:
            return (symptom if plain else concern).cause
        limit = rounding_limit(self.precision, len(self.request_of(first).layout))
        slight = all(row.error is not None and row.error <= limit for row in wrong)
        # A tie interval or a band has allowed for the order of ties already.
        tied = plain and self.has_ties(first) and all(row.band is None for row in wrong)
        if tied and not slight and self._within_reach(sensitivity.other_ties, wrong):
            return Concern.TIES.cause
        if self.precision != DOUBLE and self._within_reach(sensitivity.single_rounding, wrong):
            return None
        if not plain or (concern == Concern.TIES and not self._can_experiment(first)):
            return concern.cause
        return (Concern.ROUNDING if slight else symptom).cause

    def _can_experiment(self, row: Comparison) -> bool:
        # Only the generated fixtures come with rows, and they are too large for a dozen further answers.
        return self.oracle is not None and self.request_of(row).rows is None

    def _within_reach(self, trial: sensitivity.Trial, wrong: Sequence[Comparison]) -> bool:
        if self.oracle is None or not self._can_experiment(wrong[0]):
            return False
        return sensitivity.within_reach(trial, self.oracle, self.request_of(wrong[0]), wrong)


def _symptom(wrong: Sequence[Comparison]) -> Concern:
    """How the subject fails on one case, whatever the input is like."""
    if any(row.trouble == "timed out" for row in wrong):
        return Concern.TIMEOUTS
    if any(row.concern == Concern.NO_SCORE for row in wrong):
        return Concern.NO_SCORE
    if any(row.subject == REFUSED for row in wrong):
        return Concern.REFUSAL
    return Concern.NO_ANSWER if any(row.status == Status.ERRORED for row in wrong) else Concern.WRONG_VALUE


def _with_cause(row: Comparison, cause: Cause | None) -> Comparison:
    if cause is None:
        return replace(row, status=Status.UNSUPPORTED, note=UNDECIDABLE)
    return replace(row, level=cause.level, cause=cause.words)
