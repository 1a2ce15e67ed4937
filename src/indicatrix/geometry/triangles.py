"""The sides and angles of triangles in any space. `corners` has three rows of points and a column for each.

Results are right to rounding but unfit for ranking, as equal sides need not come out equal.
"""

import numpy as np

from indicatrix.kernels.compiled import summing_kernel
from indicatrix.model.arrays import Floats, Integers
from indicatrix.spaces.coordinates import Located
from indicatrix.spaces.differences import DifferenceSpace
from indicatrix.spaces.space import Space


def coordinates_in_memory(space: Space) -> Located | None:
    """A table that holds every point, and each point's place in it."""
    if not (isinstance(space, DifferenceSpace) and space.euclidean) or space.coordinates.streamed:
        return None
    if space.coordinates.in_place:
        return space.coordinates.locate(slice(None))
    return space.points, np.arange(space.size)


def side_lengths(space: Space, corners: Integers) -> Floats:
    """The triangles' side lengths, with a row for each side. The last is opposite the first corner."""
    if (points := space.shared(coordinates_in_memory)) is None:
        return space.pairs(corners[[0, 0, 1]].ravel(), corners[[1, 2, 2]].ravel()).reshape(3, -1)
    return np.sqrt(_sum_products(*points, np.ascontiguousarray(corners), third_is_dot=False))


def cosines(space: Space, corners: Integers) -> Floats:
    """The cosine of each triangle's angle at its first corner, or 0 where a side there has length 0."""
    if (points := space.shared(coordinates_in_memory)) is None:
        a, b, c = side_lengths(space, corners)
        dots, lengths = (a * a + b * b - c * c) / 2, a * b
    else:
        first, second, dots = _sum_products(*points, np.ascontiguousarray(corners), third_is_dot=True)
        lengths = np.sqrt(first * second)
    lengths[lengths == 0] = np.inf
    return (dots / lengths).clip(-1, 1)


@summing_kernel
def _sum_products(points: Floats, at: Integers, corners: Integers, third_is_dot: bool) -> Floats:
    """The squares of the two sides at the first corner, and their dot product or the third side's square."""
    out = np.empty(corners.shape)
    for t in range(corners.shape[1]):
        a, b, c = np.uintp(at[corners[0, t]]), np.uintp(at[corners[1, t]]), np.uintp(at[corners[2, t]])
        first = second = third = 0.0
        for feature in range(points.shape[1]):
            u, v = points[b, feature] - points[a, feature], points[c, feature] - points[a, feature]
            first += u * u
            second += v * v
            third += u * v if third_is_dot else (points[c, feature] - points[b, feature]) ** 2
        out[0, t], out[1, t], out[2, t] = first, second, third
    return out
