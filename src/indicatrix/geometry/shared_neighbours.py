"""Shared-neighbour similarity, computed from the neighbour lists as needed so that N x N is never held.

A point's k neighbours weigh k+1, k, ..., 2 from the nearest out. Two points' similarity is the sum, over
the neighbours they share, of the product of the two weights: a whole number, so no sum depends on its order.
"""

from typing import NamedTuple

import numpy as np

from indicatrix.kernels.compiled import kernel
from indicatrix.model.arrays import Floats, Integers


class NeighbourIndex(NamedTuple):
    """Neighbour lists, and for each point the lists that hold it: `holders[starts[i]:starts[i + 1]]`.

    A holder is (row, weight), by increasing row.
    """

    neighbours: Integers
    starts: Integers
    holders: Integers


def index_neighbours(neighbours: Integers, n: int) -> NeighbourIndex:
    """Index the lists of some or all of n points."""
    neighbours = np.ascontiguousarray(neighbours, dtype=np.int32)
    return NeighbourIndex(neighbours, *_invert(neighbours, n))


def similarities(index: NeighbourIndex, start: int, stop: int) -> Floats:
    """Rows start..stop of the similarity matrix's strict lower triangle, cut at column `stop`."""
    block = np.zeros((stop - start, stop))
    _accumulate(*index, start, block)
    return block


@kernel
def _invert(neighbours: Integers, n: int) -> tuple[Integers, Integers]:
    rows, k = neighbours.shape
    starts = np.zeros(n + 2, np.int64)
    for row in range(rows):
        for place in range(k):
            starts[neighbours[row, place] + 2] += 1
    for point in range(n):
        starts[point + 2] += starts[point + 1]
    holders = np.empty((rows * k, 2), np.uint32)
    for row in range(rows):
        for place in range(k):
            slot = starts[neighbours[row, place] + 1]
            holders[slot, 0], holders[slot, 1] = row, k + 1 - place
            starts[neighbours[row, place] + 1] += 1
    return starts, holders


@kernel
def _accumulate(neighbours: Integers, starts: Integers, holders: Integers, start: int, block: Floats) -> None:
    k = neighbours.shape[1]
    for offset in range(len(block)):
        row = start + offset
        for place in range(k):
            # The row itself is among the holders, and ends the run of earlier ones.
            slot = np.uint64(starts[neighbours[row, place]])
            while holders[slot, 0] < row:
                block[offset, holders[slot, 0]] += (k + 1 - place) * holders[slot, 1]
                slot += np.uint64(1)
