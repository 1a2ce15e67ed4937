"""Asks one reference about one measure, and turns its reply into checks."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from indicatrix_conformance import difference
from indicatrix_conformance.crosscheck.adapters import Limits
from indicatrix_conformance.crosscheck.explanations import Enquiry, coincident_points, explain
from indicatrix_conformance.crosscheck.planning import Plan, Scored
from indicatrix_conformance.crosscheck.result import AGREES, BAND, NO_ANSWER, NOT_RUN, UNEXPLAINED, Check
from indicatrix_conformance.crosscheck.trials import Respondent, Seeded, Trial, error_between, same
from indicatrix_conformance.entries import STRICT, TRANSCRIPTION, Divergence
from indicatrix_conformance.protocol import Answer, Failure, Reply
from indicatrix_conformance.serve import EXCERPT

SEEDS = 10


@dataclass(frozen=True)
class Pairing:
    """The subject and one reference, on one measure. `ledger` and `bounding` are as in an `Enquiry`."""

    scored: Scored
    plan: Plan
    subject: Respondent
    reference: Respondent
    limits: Limits
    ledger: tuple[Divergence, ...] = ()
    bounding: Respondent | None = None

    def checks(self) -> list[Check]:
        return [self._over_seeds()] if self.plan.seeded else list(self._exact())

    def _check(self, status: str, quantity: str = "score") -> Check:
        return Check(self.scored.measure, self.plan.reference, status, quantity, marks=self.plan.marks)

    def _trial(self, quantity: str) -> Trial:
        return Trial(self.subject, self.reference, quantity, self.scored.needs, self.scored.unit_of(quantity))

    def _exact(self) -> Iterator[Check]:
        reply, sample = self.reference.reply(), self.plan.sample
        if not isinstance(reply, Answer) or reply.refused is not None:
            yield self._unanswered(reply)
        elif self.plan.request.rows is not None:
            yield self._as_the_mean(self._compared("local", f"{sample:,} sampled rows"))
        elif sample:
            yield self._compared("value", f"estimate from {sample:,} rows")
        else:
            yield (score := self._compared("value", "score"))
            if reply.local is not None and self.scored.answer.local is not None:
                points = self._compared("local", "each point")
                repeats = points.evidence and points.evidence == score.evidence
                yield (
                    replace(points, evidence="The same holds for each point.", divergence="")
                    if repeats
                    else points
                )

    def _compared(self, quantity: str, shown: str) -> Check:
        trial, check = self._trial(quantity), self._check(AGREES, shown)
        ours, theirs, error = trial.ours, trial.theirs, trial.error
        if ours is None or theirs is None or ours.shape != theirs.shape:
            return replace(check, status=UNEXPLAINED, evidence="Only one side gave these numbers.")
        try:
            at = difference.difference(quantity, ours, theirs).at or 0
        except difference.Incomparable:
            at = int(np.argmax(np.isnan(ours) & ~np.isnan(theirs)))
        check = replace(
            check,
            ours=float(ours.flat[at] * trial.unit),
            theirs=float(theirs.flat[at] * trial.unit),
            digits=difference.digits_of_agreement(error),
            row=self._row_in_the_input(at) if quantity == "local" else None,
        )
        if error <= STRICT:
            return check
        return replace(check, **explain(Enquiry(trial, self.ledger, self.bounding))._asdict())

    def _row_in_the_input(self, at: int) -> int:
        row = at if self.plan.request.rows is None else self.plan.request.rows[at]
        return row if self.scored.rows is None else int(self.scored.rows[row])

    def _as_the_mean(self, check: Check) -> Check:
        """Sampled rows speak for the score only if it is the mean of all the rows' values."""
        mean = np.nanmean(self.scored.answer.local)
        if same(self.scored.answer.quantity("value"), mean):
            return check
        evidence = f"Indicatrix's score is not the mean of its per-point values, which is {mean:.12g}."
        return replace(check, status=UNEXPLAINED, evidence=evidence)

    def _over_seeds(self) -> Check:
        trials = [self._trial("value").after(Seeded(seed)) for seed in range(SEEDS)]
        for trial in trials:
            if trial.theirs is None:
                return self._unanswered(self.reference.reply(trial.changes))
        ours = np.array([math.nan if each.ours is None else each.ours for each in trials])
        theirs = np.array([each.theirs for each in trials])
        check = replace(self._check(UNEXPLAINED), ours=float(ours.mean()), theirs=float(theirs.mean()))
        if not np.isfinite([ours, theirs]).all():
            return replace(check, evidence="Some seed gave no finite value.")
        band = difference.statistical_band(ours, theirs)
        gap = abs(ours.mean() - theirs.mean())
        evidence = f"Means over {SEEDS} seeds. They differ by {gap:.1e}, and chance allows {band:.1e}."
        within = gap <= band or error_between(ours.mean(), theirs.mean()) <= STRICT
        return replace(check, status=BAND if within else UNEXPLAINED, evidence=evidence)

    def _unanswered(self, reply: Reply) -> Check:
        check = self._check(NO_ANSWER)
        if isinstance(reply, Answer):
            check = replace(check, message=_excerpt(reply.refused or ""))
            if self.plan.reference == TRANSCRIPTION:
                evidence = "Indicatrix gives a value where the transcription finds the score undefined."
                return replace(check, status=UNEXPLAINED, evidence=evidence)
            return replace(check, evidence="It refuses this input.")
        return self._failed(check, reply)

    def _failed(self, check: Check, failure: Failure) -> Check:
        if failure.kind == "timed out":
            return replace(check, evidence=f"It was stopped at the time limit of {self.limits.seconds:g} s.")
        if "MemoryError" in failure.message or "cannot allocate" in failure.message:
            return replace(
                check, evidence=f"It was stopped at the memory limit of {self.limits.gigabytes:g} GB."
            )
        if failure.kind == "unsupported":
            # These words are the adapter's own, so they cannot quote the input.
            return replace(check, status=NOT_RUN, evidence=f"Not offered: {_excerpt(failure.message)}.")
        check = replace(check, evidence="It stopped with an error.", message=_excerpt(failure.message))
        if cause := coincident_points(Enquiry(self._trial("value"), self.ledger)):
            return replace(check, evidence=f"{check.evidence} {cause.evidence}", divergence=cause.divergence)
        return check


def _excerpt(message: str) -> str:
    return " ".join(message.split())[:EXCERPT]
