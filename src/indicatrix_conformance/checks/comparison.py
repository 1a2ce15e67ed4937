"""Compares the subject with one reference on one case, and keeps both values."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import TypeAlias

import numpy as np

from indicatrix_conformance import difference
from indicatrix_conformance.difference import Difference, Incomparable, scalar_error
from indicatrix_conformance.entries import Case, Divergence, Tolerance, Witness
from indicatrix_conformance.protocol import Answer, Array, Failure, Reply, Request
from indicatrix_conformance.report.model import (
    INTERVAL,
    JUDGED,
    LIMITED,
    REFUSED,
    STATISTICAL,
    Comparison,
    Side,
    Status,
    Value,
)

Judged: TypeAlias = float | tuple[float, float] | None


def _new_row(reference: str, case: Case, source: str, quantity: str, allowed: Tolerance) -> Comparison:
    row = Comparison(reference, case.fixture, case.setting, source, quantity)
    return replace(row, tolerance=float(allowed.limit), floor=float(allowed.floor), reason=allowed.reason)


def _judged(row: Comparison, found: Difference) -> Comparison:
    row = replace(row, **found._asdict())
    if row.band is not None:
        return row.under_band(found.error <= row.tolerance + row.band)
    return replace(row, status=Status.AGREES if found.error <= row.tolerance else Status.DISAGREES)


def compare_case(
    witness: Witness,
    case: Case,
    source: str,
    subject: Sequence[Reply],
    expected: Sequence[Reply],
    transcription: Reply | None = None,
    complete: bool = False,
) -> list[Comparison]:
    """Compare the subject with a reference on one case, giving a row for each quantity.

    `subject` and `expected` hold one reply for each seed, or just one. `transcription` carries the bounds
    of an ambiguous case. For a `complete` subject, a quantity that is left out is an error.
    """
    row = _new_row(
        witness.reference, case, source, witness.quantities[0], case.tolerance or witness.tolerance
    )
    row = replace(row, marks=(*witness.marks, *[LIMITED] * bool(witness.limited_to)), remark=witness.note)
    bounding = [transcription or Failure(Status.NOT_RUN, "the transcription gave no bounds")] * case.ambiguous
    for at, reply in enumerate([*subject, *expected, *bounding]):
        if isinstance(reply, Failure):
            return [_unanswered(row, "subject" if at < len(subject) else "reference", reply, complete)]
    ours, theirs = ([each for each in side if isinstance(each, Answer)] for side in (subject, expected))
    if ours[0].noise:
        row = replace(row, trouble="noise", blame="subject", note=f"it printed {ours[0].noise!r}")
    if ours[0].refused is not None or theirs[0].refused is not None:
        return [_compare_refusals(row, ours[0], theirs[0])]
    if witness.seeds:
        return _compare_distributions(row, ours, theirs)
    bounds = transcription.bounds if case.ambiguous and isinstance(transcription, Answer) else None
    rows = list(_compare_quantities(row, witness.quantities, ours[0], theirs[0], bounds, complete))
    return rows or [replace(row, status=Status.UNSUPPORTED, note="the reference gave nothing to compare")]


def _unanswered(row: Comparison, blame: Side, failure: Failure, complete: bool = False) -> Comparison:
    """Record that one side gave no usable answer. That is an error unless it did not have to answer."""
    must_answer = complete and blame == "subject"
    if failure.kind == Status.NOT_RUN or (failure.kind == Status.UNSUPPORTED and not must_answer):
        return replace(row, status=Status(failure.kind), blame=blame, note=failure.message)
    return replace(row, status=Status.ERRORED, trouble=failure.kind, blame=blame, note=failure.message)


def excuse_reference(row: Comparison, case: Case, divergences: Sequence[Divergence]) -> Comparison:
    """Put a reference's disagreement down to the known divergence that covers the case, if there is one."""
    for divergence in divergences:
        covered = {each.label for each in divergence.cases}
        if divergence.reference == row.reference and case.label in covered:
            broke = divergence.theirs == "failed" and row.blame == "reference" and row.trouble != "stale"
            if row.status == Status.DISAGREES or (row.status == Status.ERRORED and broke):
                return replace(row, status=Status.KNOWN, divergence=divergence.name)
    return row


def compare_divergence(
    divergence: Divergence, request: Request, source: str, subject: Reply, reference: Reply
) -> tuple[Comparison, Comparison, Value]:
    """Check that the subject matches the exact judge, and that the reference still differs as listed.

    Returns the comparison, the same as the ledger shows it, and the judge's value. The first two differ when
    the subject fails: that is the subject's own failure, against the judge, and none of the reference's.
    """
    judged = divergence.judge(request)
    truth = judges_value(judged)
    row = _new_row(divergence.reference, divergence.case, source, divergence.quantity, divergence.tolerance)
    ours, theirs = (_single_value(reply, divergence.quantity) for reply in (subject, reference))
    listed = _as_listed(replace(row, divergence=divergence.name), divergence, judged, ours, reference)
    if isinstance(subject, Failure):
        unanswered = _unanswered(row, "subject", subject)
        if not unanswered.status.failing:
            return unanswered, unanswered, truth
        return replace(unanswered, marks=(JUDGED,)), listed, truth
    if not _departs(row, ours, judged):
        return listed, listed, truth
    alike = scalar_error(ours, theirs, row.floor) <= row.tolerance
    note = subject.refused or f"{divergence.reference} gives the same" * alike
    expected = _nearest_right(ours, judged)
    row = replace(row, subject=ours, expected=expected, error=scalar_error(ours, expected, row.floor))
    return replace(row, status=Status.DISAGREES, marks=(JUDGED,), note=note), listed, truth


def _as_listed(
    row: Comparison, divergence: Divergence, judged: Judged, ours: Value, reference: Reply
) -> Comparison:
    """Check the reference's side of a known divergence."""
    if isinstance(reference, Failure) and reference.kind in (Status.NOT_RUN, Status.UNSUPPORTED, "stale"):
        return _unanswered(row, "reference", reference)
    theirs = _single_value(reference, divergence.quantity)
    row = replace(row, subject=ours, expected=theirs, error=scalar_error(ours, theirs, row.floor))
    changed = replace(row, status=Status.DISAGREES, blame="reference")
    if isinstance(judged, tuple):
        if _departs(row, theirs, judged):
            return replace(changed, note=f"the reference lies outside the judge's {judges_value(judged)}")
        return replace(row, marks=(INTERVAL,), band=judged[1] - judged[0]).under_band(within=True)
    if not _departs(row, theirs, judged):
        return replace(changed, note="the known divergence has disappeared")
    if scalar_error(theirs, divergence.theirs, row.floor) > row.tolerance:
        return replace(changed, note=f"the known divergence has changed from {divergence.theirs}")
    return replace(row, status=Status.KNOWN)


def _nearest_right(found: Value, judged: Judged) -> Value:
    """The judge's value or, where ties leave a range of right values, the one that is nearest."""
    if isinstance(judged, tuple):
        return float(judged[0] if isinstance(found, str) else np.clip(found, *judged))
    return judges_value(judged)


def _departs(row: Comparison, found: Value, judged: Judged) -> bool:
    return scalar_error(found, _nearest_right(found, judged), row.floor) > row.tolerance


def judges_value(judged: Judged) -> Value:
    if isinstance(judged, tuple):
        return f"{judged[0]:.8g} to {judged[1]:.8g}"
    return REFUSED if judged is None else float(judged)


def _single_value(reply: Reply, quantity: str) -> Value:
    """Reduce a reply to one number, or to "failed", "refused" or "nan"."""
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
        status=Status.AGREES if agree else Status.DISAGREES,
        subject=_single_value(ours, "value"),
        expected=_single_value(theirs, "value"),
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
    for quantity in quantities:
        row = replace(base, quantity=quantity)
        found, expected = ours.quantity(quantity), theirs.quantity(quantity)
        if expected is None or (bounds is not None and quantity not in bounds):
            continue
        if found is None:
            kind = "malformed" if quantity == "value" else Status.UNSUPPORTED
            yield _unanswered(row, "subject", Failure(kind, f"the answer has no {quantity}"), complete)
            continue
        try:
            if bounds is not None:
                yield _compare_within(row, found, expected, bounds[quantity])
                continue
            # An estimated chance level may be off by five of its standard errors.
            if quantity == "chance" and ours.chance_stderr:
                row = replace(row, marks=(*row.marks, STATISTICAL), band=5 * ours.chance_stderr)
            yield _judged(row, difference.difference(quantity, found, expected, row.floor))
        except Incomparable as error:
            yield _unanswered(row, "subject", Failure(error.trouble, str(error)))


def _compare_within(
    row: Comparison, found: Array, expected: Array, bounds: tuple[Array, Array]
) -> Comparison:
    """Require both sides to lie within the bounds over all orders of the near-ties."""
    ours = difference.distance_to_interval(row.quantity, found, bounds, row.floor)
    try:
        theirs = difference.distance_to_interval(row.quantity, expected, bounds, row.floor)
    except Incomparable as error:
        return _unanswered(row, "reference", Failure(error.trouble, str(error)))
    worst = max(ours, theirs, key=lambda each: each.error)
    width = float(np.nanmax(np.subtract(bounds[1], bounds[0])))
    row = replace(row, marks=(*row.marks, INTERVAL), band=width)
    if worst.error <= row.tolerance:
        apart = difference.difference(row.quantity, found, expected, row.floor)
        return replace(row, **apart._asdict()).under_band(within=True)
    at = worst.at or 0
    row = replace(row, subject=float(found.flat[at]), expected=float(expected.flat[at]), at=worst.at)
    row = row.under_band(within=False)
    low, high = (np.asarray(bound).flat[at] for bound in bounds)
    stray = "subject" if worst is ours else "reference"
    row = row if worst is ours else replace(row, blame="reference")
    return replace(row, note=f"the {stray} lies outside the tie interval [{low:.12g}, {high:.12g}]")


def _compare_distributions(
    row: Comparison, ours: Sequence[Answer], theirs: Sequence[Answer]
) -> list[Comparison]:
    """Compare the means over seeds, and then the standard deviations."""
    found, expected = (np.array([each.value for each in side], dtype=float) for side in (ours, theirs))
    if not np.isfinite([*found, *expected]).all():
        blame: Side = "reference" if np.isfinite(found).all() else "subject"
        return [_unanswered(row, blame, Failure("unexpected NaN", "some seed gave no finite value"))]
    row = replace(row, marks=(*row.marks, STATISTICAL))
    band = difference.statistical_band(found, expected)
    means = float(found.mean()), float(expected.mean())
    centre = replace(row, band=band, note=f"mean over {len(found)} seeds")
    spreads = float(found.std(ddof=1)), float(expected.std(ddof=1))
    room = difference.spread_limit(expected) - spreads[1]
    spread = replace(row, quantity="spread", band=room, note="standard deviation; only an excess is an error")
    return [
        _judged(centre, Difference(abs(means[0] - means[1]), *means)),
        _judged(spread, Difference(max(0.0, spreads[0] - spreads[1]), *spreads)),
    ]
