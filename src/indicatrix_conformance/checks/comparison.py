"""Compares the subject with one reference on one case, and keeps both values."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from typing import Any, Self

import numpy as np

from indicatrix_conformance import wire
from indicatrix_conformance.difference import (
    Difference,
    Unfit,
    difference,
    digits,
    outside,
    spread_limit,
    statistical_band,
)
from indicatrix_conformance.entries import Case, Divergence, Tolerance, Witness
from indicatrix_conformance.protocol import Answer, Array, Failure, Json, Reply, Request

AGREES = "agrees"
KNOWN = "known divergence"
DISAGREES = "disagrees"
ERRORED = "errored"
UNSUPPORTED = "unsupported"
NOT_RUN = "not run"
STATUSES = (AGREES, KNOWN, DISAGREES, ERRORED, UNSUPPORTED, NOT_RUN)
FAILING = (DISAGREES, ERRORED)

REFUSED = "refused"
STATISTICAL = "statistical"
INTERVAL = "interval"


@dataclass(frozen=True)
class Comparison:
    """One row of the report. For an array, `subject` and `expected` are its worst element, at index `at`.

    `band` is the allowance measured from the data: the spread over seeds, which is added to the tolerance,
    or the width of a tie interval. `trouble` says how an implementation misbehaved, and `blame` which.
    """

    reference: str
    fixture: str
    setting: str
    source: str
    quantity: str = "value"
    status: str = NOT_RUN
    subject: float | str | None = None
    expected: float | str | None = None
    at: int | None = None
    error: float | None = None
    tolerance: float = 0.0
    floor: float | None = None
    band: float | None = None
    reason: str = ""
    marks: tuple[str, ...] = ()
    note: str = ""
    trouble: str = ""
    blame: str = ""
    divergence: str = ""

    @property
    def label(self) -> str:
        """The label of its case."""
        return f"{self.fixture} {self.setting}".strip()

    def judged(self, found: Difference, allowance: float = 0.0) -> Self:
        status = AGREES if found.error <= self.tolerance + allowance else DISAGREES
        return replace(self, status=status, **found._asdict())

    def to_json(self) -> Json:
        row: Json = {}
        for name in (each.name for each in fields(self)):
            value = getattr(self, name)
            if value not in (None, "", ()) or name in ("setting", "error"):
                row[name] = wire.encode_numbers(value) if isinstance(value, float) else value
        if self.error is not None:
            row["digits"] = digits(self.error)
        return row


def blank(reference: str, case: Case, source: str, tolerance: Tolerance, **more: Any) -> Comparison:
    floor = None if tolerance.floor == 1 else float(tolerance.floor)
    allowed: Json = {"tolerance": float(tolerance.limit), "floor": floor, "reason": tolerance.reason}
    return Comparison(reference, case.fixture, case.setting, source, **allowed, **more)


def compare_case(
    witness: Witness,
    case: Case,
    source: str,
    subject: Sequence[Reply],
    expected: Sequence[Reply],
    transcription: Reply | None = None,
    complete: bool = False,
) -> list[Comparison]:
    """A row for each quantity. There is one reply a side for each seed.

    `transcription` carries the bounds of an ambiguous case. A `complete` subject may leave nothing out.
    """
    tolerance = case.tolerance or witness.tolerance
    row = blank(
        witness.reference, case, source, tolerance, marks=witness.marks, quantity=witness.quantities[0]
    )
    bounding = [transcription or Failure(NOT_RUN, "the transcription gave no bounds")] * case.ambiguous
    for blame, replies in (("subject", subject), ("reference", [*expected, *bounding])):
        for reply in replies:
            if isinstance(reply, Failure):
                return [failed(row, blame, reply, complete)]
    ours, theirs = ([each for each in side if isinstance(each, Answer)] for side in (subject, expected))
    if ours[0].noise:
        row = replace(row, trouble="noise", blame="subject", note=f"it printed {ours[0].noise!r}")
    if ours[0].refused is not None or theirs[0].refused is not None:
        return [_compare_refusals(row, ours[0], theirs[0])]
    if witness.seeds:
        return _compare_distributions(row, ours, theirs)
    bounds = transcription.bounds if case.ambiguous and isinstance(transcription, Answer) else None
    rows = list(_compare_quantities(row, witness.quantities, ours[0], theirs[0], bounds, complete))
    return rows or [replace(row, status=UNSUPPORTED, note="the reference gave nothing to compare")]


def failed(row: Comparison, blame: str, failure: Failure, complete: bool = False) -> Comparison:
    excused = failure.kind == NOT_RUN or (
        failure.kind == UNSUPPORTED and not (complete and blame == "subject")
    )
    if excused:
        return replace(row, status=failure.kind, blame=blame, note=failure.message)
    return replace(row, status=ERRORED, trouble=failure.kind, blame=blame, note=failure.message)


def excuse(row: Comparison, case: Case, divergences: Sequence[Divergence]) -> Comparison:
    """Put a reference's disagreement down to the known divergence that covers the case, if there is one."""
    for divergence in divergences:
        covered = {each.label for each in divergence.cases}
        if divergence.reference == row.reference and case.label in covered:
            broke = divergence.theirs == "failed" and row.blame == "reference" and row.trouble != "stale"
            if row.status == DISAGREES or (row.status == ERRORED and broke):
                return replace(row, status=KNOWN, divergence=divergence.name)
    return row


def compare_divergence(
    divergence: Divergence, request: Request, source: str, subject: Reply, reference: Reply
) -> tuple[Comparison, float | str]:
    """Check that the subject sides with the judge, and the reference still does not. Gives the ruling too."""
    judged = divergence.judge(request)
    truth = REFUSED if judged is None else float(judged)
    row = blank(divergence.reference, divergence.case, source, divergence.tolerance)
    row = replace(row, quantity=divergence.quantity, divergence=divergence.name)
    if isinstance(subject, Failure):
        return failed(row, "subject", subject), truth
    if isinstance(reference, Failure) and reference.kind in (NOT_RUN, UNSUPPORTED, "stale"):
        return failed(row, "reference", reference), truth
    ours, theirs = (_headline(reply, divergence.quantity) for reply in (subject, reference))
    floor = divergence.tolerance.floor

    def apart(first: float | str, second: float | str) -> float:
        if isinstance(first, str) or isinstance(second, str):
            return 0.0 if first == second else np.inf
        return difference("value", np.array(first), np.array(second), floor).error

    row = replace(row, subject=ours, expected=theirs, error=apart(ours, theirs), status=DISAGREES)
    if apart(ours, truth) > row.tolerance:
        shared = ", and shares the reference's divergence" if apart(ours, theirs) <= row.tolerance else ""
        return replace(row, note=f"the subject departs from the judge's {truth}{shared}"), truth
    if apart(theirs, truth) <= row.tolerance:
        return replace(row, note="the known divergence has disappeared"), truth
    if apart(theirs, divergence.theirs) > row.tolerance:
        return replace(row, note=f"the known divergence has changed from {divergence.theirs}"), truth
    return replace(row, status=KNOWN), truth


def _headline(reply: Reply, quantity: str) -> float | str:
    if isinstance(reply, Failure):
        return "failed"
    if reply.refused is not None:
        return REFUSED
    found = reply.quantity(quantity)
    return "nan" if found is None or found.size != 1 or np.isnan(found).any() else float(found.item())


def _compare_refusals(row: Comparison, ours: Answer, theirs: Answer) -> Comparison:
    agree = ours.refused is not None and theirs.refused is not None
    return replace(
        row,
        status=AGREES if agree else DISAGREES,
        subject=_headline(ours, "value"),
        expected=_headline(theirs, "value"),
        note=row.note if agree else ours.refused or theirs.refused or "",
    )


def _compare_quantities(
    base: Comparison,
    quantities: Sequence[str],
    ours: Answer,
    theirs: Answer,
    bounds: Mapping[str, tuple[Array, Array]] | None,
    complete: bool,
) -> Iterator[Comparison]:
    floor = 1.0 if base.floor is None else base.floor
    for quantity in quantities:
        row = replace(base, quantity=quantity)
        found, expected = ours.quantity(quantity), theirs.quantity(quantity)
        if expected is None or (bounds is not None and quantity not in bounds):
            continue
        if found is None:
            kind = "malformed" if quantity == "value" else UNSUPPORTED
            yield failed(row, "subject", Failure(kind, f"the answer has no {quantity}"), complete)
            continue
        try:
            if bounds is not None:
                yield _compare_within(row, found, expected, bounds[quantity], floor)
            elif quantity == "chance" and ours.chance_stderr:
                band = 5 * ours.chance_stderr
                row = replace(row, marks=(*row.marks, STATISTICAL), band=band)
                yield row.judged(difference(quantity, found, expected, floor), band)
            else:
                yield row.judged(difference(quantity, found, expected, floor))
        except Unfit as unfit:
            yield failed(row, "subject", Failure(unfit.trouble, str(unfit)))


def _compare_within(
    row: Comparison, found: Array, expected: Array, bounds: tuple[Array, Array], floor: float
) -> Comparison:
    ours = outside(row.quantity, found, bounds, floor)
    try:
        theirs = outside(row.quantity, expected, bounds, floor)
    except Unfit as unfit:
        return failed(row, "reference", Failure(unfit.trouble, str(unfit)))
    worst = max(ours, theirs, key=lambda each: each.error)
    at = worst.at or 0
    width = float(np.nanmax(np.subtract(bounds[1], bounds[0])))
    row = replace(row, marks=(*row.marks, INTERVAL), band=width)
    row = row.judged(Difference(worst.error, float(found.flat[at]), float(expected.flat[at]), worst.at))
    if row.status == AGREES:
        return row
    low, high = (np.asarray(bound).flat[at] for bound in bounds)
    stray = "subject" if worst is ours else "reference"
    return replace(row, note=f"the {stray} lies outside the tie interval [{low:.12g}, {high:.12g}]")


def _compare_distributions(
    row: Comparison, ours: Sequence[Answer], theirs: Sequence[Answer]
) -> list[Comparison]:
    found, expected = (np.array([each.value for each in side], dtype=float) for side in (ours, theirs))
    for blame, sample in (("subject", found), ("reference", expected)):
        if not np.isfinite(sample).all():
            return [failed(row, blame, Failure("unexpected NaN", "some seed gave no finite value"))]
    row = replace(row, marks=(*row.marks, STATISTICAL))
    band = statistical_band(found, expected)
    means = float(found.mean()), float(expected.mean())
    centre = replace(row, band=band, note=f"mean over {len(found)} seeds")
    spreads = float(found.std(ddof=1)), float(expected.std(ddof=1))
    room = spread_limit(expected) - spreads[1]
    spread = replace(row, quantity="spread", band=room, note="standard deviation; only an excess is an error")
    return [
        centre.judged(Difference(abs(means[0] - means[1]), *means), band),
        spread.judged(Difference(max(0.0, spreads[0] - spreads[1]), *spreads), room),
    ]
