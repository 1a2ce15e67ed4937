"""Confirms a failure with an exact judge, on as small an input as still shows it."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product

import numpy as np

from field.judges import exact_score
from field.table import Confirmation
from indicatrix_conformance import wire
from indicatrix_conformance.checks.diagnosis import same_answer
from indicatrix_conformance.conventions import CONVENTIONS
from indicatrix_conformance.difference import scalar_error
from indicatrix_conformance.entries import STRICT
from indicatrix_conformance.fixtures import Fixture
from indicatrix_conformance.levels import Concern, Level
from indicatrix_conformance.protocol import Answer, Array, Ask, Reply, Request
from indicatrix_conformance.report.model import JUDGED, Comparison

# The sizes to which a fixture is cut down, and the most columns and digits that it keeps.
SIZES = (3, 4, 5, 6, 8, 10, 12)
COLUMNS = 3
KEPT_DIGITS = 3
MOST_PRINTED_NUMBERS = 100
# Fractions are slow, so no larger fixture is judged whole.
MOST_JUDGED_POINTS = 40
# An error above this is plainly more than rounding, in either precision.
PLAIN_ERROR = 1e-3
# Failures of these causes go away when the points are moved to the origin and given plain units.
TAMEABLE = Concern.OFFSETS, Concern.UNITS


@dataclass(frozen=True)
class Confirmer:
    """Confirms the failures of one measure, which reads the inputs in `needs`.

    `requests` are its cases by label. `oracle` asks Indicatrix, which must agree with the judge: a fault in
    a judge, or an input outside what it covers, must never become another library's.
    """

    ask: Ask
    oracle: Ask
    needs: Sequence[str]
    requests: Mapping[str, Request]

    def confirm(self, rows: Sequence[Comparison]) -> Confirmation | None:
        """Confirm failures of one cause on the smallest input that will do, or return None."""
        rows = [row for row in rows if row.label in self.requests]
        rows.sort(key=lambda row: self.requests[row.label].data.shape)
        tried = [(row, self.requests[row.label]) for row in rows]
        tried += [(row, part) for row in rows if _reducible(row) for part in self._parts(row)]
        # A wrong number misleads more than an error does, so it is shown first.
        tried.sort(key=lambda pair: (not isinstance(pair[0].subject, float), len(pair[1].layout)))
        return next(filter(None, (self._confirmation(*pair) for pair in tried)), None)

    def _parts(self, row: Comparison) -> Iterator[Request]:
        """Yield parts of the case's input that have no ties, and no class of one point."""
        request = self.requests[row.label].without_option("order")
        groups = [np.arange(len(request.layout))]
        if "labels" in self.needs:
            classes = (
                np.flatnonzero(request.labels == label) for label in np.unique(np.asarray(request.labels))
            )
            groups = sorted(classes, key=len)[-2:]
        for size, k in product(SIZES, (1, 2) if "k" in request.options else (0,)):
            share, rest = divmod(size, len(groups))
            if not rest and 2 * k < size and 2 <= share <= min(map(len, groups)):
                spread = [rows[np.arange(share) * (len(rows) - 1) // (share - 1)] for rows in groups]
                part = request.with_rows(np.concatenate(spread))
                part = replace(part, data=_shortened(part.data), layout=_shortened(part.layout))
                if not Fixture("", part.data, part.layout).has_ties:
                    yield part.with_options(k=k) if k else part

    def _confirmation(self, row: Comparison, request: Request) -> Confirmation | None:
        reduced = request is not self.requests[row.label]
        limit = PLAIN_ERROR if reduced else row.tolerance
        if len(request.layout) > MOST_JUDGED_POINTS:
            return None
        gives, right = _outcome(self.ask(request)), _outcome(self.oracle(request))
        if gives is None or not isinstance(right, float) or scalar_error(gives, right, row.floor) <= limit:
            return None
        # A part must fail as the whole does, and not merely be refused for its size.
        if isinstance(gives, str) and not isinstance(_outcome(self.ask(self.requests[row.label])), str):
            return None
        if reduced and self._is_a_convention(request):
            return None
        control = self._control(row, request, gives) if row.cause in TAMEABLE else (None, False)
        if control is None:
            return None
        exact = exact_score(request)
        if exact is None or scalar_error(right, exact, 1.0) > STRICT:
            return None
        read = {name: part for name, part in wire.encode_request(request).items() if name in self.needs}
        printable = sum(np.size(part) for part in read.values()) <= MOST_PRINTED_NUMBERS
        shown = len(request.layout), dict(request.options), read if printable else None
        return Confirmation(row.fixture, reduced, *shown, gives, exact, *control)

    def _control(self, row: Comparison, request: Request, gives: float | str) -> tuple[float, bool] | None:
        """Ask about the same points, tamed. Returns the score and whether it is right, if taming matters.

        If it does not, a judge would only find a fault in the definition, or a convention, again.
        """
        plain = _tamed(request)
        tamed, right = _outcome(self.ask(plain)), _outcome(self.oracle(plain))
        if not isinstance(tamed, float) or not isinstance(right, float):
            return None
        cured = scalar_error(tamed, right, row.floor) <= row.tolerance
        return (tamed, cured) if cured or scalar_error(gives, tamed, row.floor) > PLAIN_ERROR else None

    def _is_a_convention(self, request: Request) -> bool:
        answer, known = self.ask(request), (each for each in CONVENTIONS if each.concerns(request.measure))
        return isinstance(answer, Answer) and any(
            same_answer(answer, each.rule(self.oracle, request), each.match) for each in known
        )


def _reducible(row: Comparison) -> bool:
    """A part of an input that tests rounding or ties no longer tests them, nor is a ledger's input cut."""
    ordinary = row.level == Level.DEFINITION and row.concern == Concern.ORDINARY
    return row.cause in TAMEABLE or (ordinary and JUDGED not in row.marks)


def _outcome(reply: Reply) -> float | str | None:
    """The score, or what the implementation did instead. None if it was not asked."""
    if not isinstance(reply, Answer):
        return f"an error ({' '.join(reply.message.split())})" if reply.kind == "raised" else None
    if reply.refused is not None:
        return f"a refusal ({' '.join(reply.refused.split())})"
    return "NaN" if reply.value is None or math.isnan(reply.value) else float(reply.value)


def _shortened(points: Array) -> Array:
    """Keep the first columns, and the digits that tell the points apart."""
    points = points[:, :COLUMNS]
    extent = np.ptp(points, axis=0).max() or 1.0
    decimals = KEPT_DIGITS - 1 - math.floor(math.log10(extent))
    return np.array([[round(x, decimals) for x in row] for row in points.tolist()])


def _tamed(request: Request) -> Request:
    """Move both spaces to the origin, and scale them by one power of two to an extent of about 1."""
    data, layout = (points - points[0] for points in (request.data, request.layout))
    exponent = np.frexp(np.abs(layout).max())[1]
    return replace(request, data=np.ldexp(data, -exponent), layout=np.ldexp(layout, -exponent))
