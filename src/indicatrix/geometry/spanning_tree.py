"""The exact minimum spanning tree of a point set, in memory linear in N."""

import numpy as np

from indicatrix.compiled import kernel
from indicatrix.model.arrays import Floats, Integers


def spanning_tree(points: Floats) -> tuple[Integers, Floats]:
    """Edges (lower row, higher row) and their Euclidean lengths, ordered by (length, lower, higher).

    That order also decides between equally short trees. Coincident points are joined by edges of length 0.
    """
    # A power of two changes no digit, and keeps the squares from overflowing or vanishing.
    exponent = np.frexp(np.ptp(points, axis=0).max())[1]
    columns = np.ascontiguousarray(np.ldexp(points.T, -exponent), dtype=np.float64)
    edges, lengths = _prim(columns)
    order = np.lexsort((edges[:, 1], edges[:, 0], lengths))
    return edges[order], np.ldexp(lengths[order], exponent)


@kernel
def _prim(columns: Floats) -> tuple[Integers, Floats]:
    dimensions, n = columns.shape
    edges = np.empty((n - 1, 2), np.int64)
    lengths = np.empty(n - 1)
    rows = np.arange(n)
    nearest = np.full(n, n)
    reach = np.full(n, np.inf)
    squares = np.empty(n)
    for left in range(n - 1, 0, -1):
        newest = rows[left]
        for j in range(left):
            squares[j] = 0.0
        for d in range(dimensions):
            for j in range(left):
                squares[j] += (columns[d, j] - columns[d, left]) ** 2
        best = 0
        for j in range(left):
            length = np.sqrt(squares[j])
            if length < reach[j] or (length == reach[j] and newest < nearest[j]):
                reach[j], nearest[j] = length, newest
            if reach[j] < reach[best] or (
                reach[j] == reach[best]
                and (min(rows[j], nearest[j]), max(rows[j], nearest[j]))
                < (min(rows[best], nearest[best]), max(rows[best], nearest[best]))
            ):
                best = j
        last = left - 1
        edges[last, 0], edges[last, 1] = min(rows[best], nearest[best]), max(rows[best], nearest[best])
        lengths[last] = reach[best]
        rows[best], rows[last] = rows[last], rows[best]
        reach[best], nearest[best] = reach[last], nearest[last]
        for d in range(dimensions):
            columns[d, best], columns[d, last] = columns[d, last], columns[d, best]
    return edges, lengths
