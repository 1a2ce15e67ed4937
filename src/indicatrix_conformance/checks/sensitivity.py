"""Tests whether an error is no more than the right answer moves when ties or rounding fall otherwise."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeAlias

import numpy as np

from indicatrix_conformance.difference import Incomparable, difference
from indicatrix_conformance.protocol import Answer, Array, Ask, Reply, Request
from indicatrix_conformance.report.model import Comparison

Trial: TypeAlias = Callable[[Ask, Request, np.random.Generator], Reply]

TRIALS = 12
# A few trials do not reach the extremes, so an error may be this many times the largest move that they show.
MARGIN = 3.0
# Relative to the points' spread: enough to break a tie, and too little to move a score in any other way.
TIE_BREAKER = 1e-12
# A distance in single precision is off by a few units in the last place of the coordinates.
SINGLE_ROUNDING = 4 * float(np.finfo(np.float32).eps)


def within_reach(trial: Trial, oracle: Ask, request: Request, rows: Sequence[Comparison]) -> bool:
    """Whether the trials move Indicatrix's answer about as far as the subject is off, in all these rows."""
    right, left = oracle(request), list(rows)
    generator = np.random.default_rng(0)
    for _ in range(TRIALS):
        moved = trial(oracle, request, generator)
        left = [row for row in left if not _reaches(row, moved, right)]
        if not left:
            return True
    return False


def other_ties(oracle: Ask, request: Request, generator: np.random.Generator) -> Reply:
    """Answer with ties broken at random, and not alike in the two spaces."""
    rows = generator.permutation(len(request.layout))
    shuffled = _jittered(request, TIE_BREAKER, generator).with_rows(rows).with_options(order="input")
    reply = oracle(shuffled)
    if isinstance(reply, Answer) and (local := reply.quantity("local")) is not None:
        return replace(reply, local=local[np.argsort(rows)])
    return reply


def single_rounding(oracle: Ask, request: Request, generator: np.random.Generator) -> Reply:
    """Answer with the points moved as far as single precision blurs them, once they have been centred."""
    return oracle(_jittered(request, SINGLE_ROUNDING, generator))


def _jittered(request: Request, size: float, generator: np.random.Generator) -> Request:
    def noise(points: Array) -> Array:
        spread = np.abs(points - points.mean(axis=0)).mean() if points.size else 0.0
        return np.asarray(size * spread * generator.standard_normal(points.shape))

    shift = noise(request.data)
    if request.options.get("metric") == "precomputed":
        shift = np.abs(shift + shift.T) * (request.data > 0)
    # Coincident points of the layout stay together, since no order of ties or rounding would part them.
    spots = np.unique(request.layout, axis=0, return_inverse=True)[1].ravel()
    layout = request.layout + noise(request.layout)[spots]
    return replace(request, data=request.data + shift, layout=layout, form="float64")


def _reaches(row: Comparison, moved: Reply, right: Reply) -> bool:
    if not isinstance(moved, Answer) or not isinstance(right, Answer):
        return False
    found, expected = moved.quantity(row.quantity), right.quantity(row.quantity)
    if found is None or expected is None or row.error is None:
        return False
    try:
        move = difference(row.quantity, found, expected, row.floor).error
    except Incomparable:
        return False
    return row.error <= MARGIN * move + row.tolerance
