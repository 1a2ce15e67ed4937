"""What follows from the floating-point precision that a subject works in."""

import math
from dataclasses import replace

import numpy as np

from indicatrix_conformance.entries import Tolerance
from indicatrix_conformance.protocol import DOUBLE, Request

SET_ASIDE = "single precision cannot decide this case"

# Room for the rounding that builds up over sums, square roots and ratios, in units of the last place.
LAST_PLACES = 128
# No allowance for rounding may pass this share of 1/N, so that an error of one point in N always shows.
SHARE_OF_ONE_POINT = 0.1


def widened(tolerance: Tolerance, precision: str, points: int) -> Tolerance:
    """Derive the tolerance for a subject of this precision, on an input of so many points."""
    limit = _below_one_point(LAST_PLACES * float(np.finfo(precision).eps), points)
    if precision == DOUBLE or limit <= tolerance.limit:
        return tolerance
    return replace(tolerance, limit=limit, reason="The subject works in single precision.")


def rounding_limit(precision: str, points: int) -> float:
    """The largest error that is put down to rounding, and so fails robustness and not the definition.

    A distance taken from dot products keeps half its digits when two points nearly coincide.
    """
    return _below_one_point(4 * math.sqrt(np.finfo(precision).eps), points)


def out_of_range(request: Request, precision: str) -> bool:
    """Whether the data or the layout would overflow, or vanish, when stored in this precision."""
    if precision == DOUBLE:
        return False
    least, most = float(np.finfo(precision).tiny), float(np.finfo(precision).max)
    sizes = (float(np.abs(points).max(initial=0.0)) for points in (request.data, request.layout))
    return any(size > most or 0 < size < least for size in sizes)


def _below_one_point(error: float, points: int) -> float:
    return min(error, SHARE_OF_ONE_POINT / max(points, 1))
