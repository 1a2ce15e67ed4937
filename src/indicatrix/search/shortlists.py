"""Collects, from tiles that come in any order, every point that may be among a query's k nearest.

A query's reach is an upper bound that k of its candidates do not exceed. A candidate whose lower bound is
past the reach cannot be among the k nearest. Those left are ordered by their intervals where these are apart,
and by their exact distances where they overlap.
"""

import numpy as np

from indicatrix.kernels.compiled import inlined, kernel
from indicatrix.kernels.float32_simd import RUN, padded, values_at_most
from indicatrix.kernels.simd import count_ones, lowest_one
from indicatrix.model.arrays import Integers, Scalar, Singles
from indicatrix.search.tiles import Tile, candidates, interval
from indicatrix.spaces.space import Space
from indicatrix.thresholds import SHORTLIST_SPARE

# The reach of a query that the filter has given up on. Nothing is within it.
GIVEN_UP = -np.inf
LEAST_ROOM = 8


class Shortlists:
    """The candidates of one cell's queries. A query with more near ties than its list holds is given up."""

    def __init__(self, space: Space, queries: Integers, k: int) -> None:
        self.space = space
        self.queries = queries
        self.k = k
        self.reaches = np.full(len(queries), np.inf, dtype=np.float32)
        self.counts = np.zeros(len(queries), dtype=np.intp)
        shape = len(queries), padded(k + max(k, SHORTLIST_SPARE))
        self.lows, self.highs = np.empty(shape, dtype=np.float32), np.empty(shape, dtype=np.float32)
        self.points = np.empty(shape, dtype=np.int32)

    def add(self, tile: Tile) -> None:
        _add(tile, self.k, self.reaches, self.counts, self.lows, self.highs, self.points)

    def result(self) -> Integers:
        """Each query's k nearest, nearest first. The rows of queries that were given up mean nothing."""
        self.counts[self.reaches == GIVEN_UP] = 0
        places, groups = _sort(self.k, self.reaches, self.counts, self.lows, self.highs, self.points)
        points = self.points.reshape(-1)
        doubtful = points[places]
        distances = self.space.pairs(self.queries[places // self.points.shape[1]], doubtful)
        points[places] = doubtful[np.lexsort((doubtful, distances, groups))]
        return self.points[:, : self.k]


@kernel
def _tighter_reach(highs: Singles, row: Scalar, k: int, reach: Scalar) -> Scalar:
    """A bound that k of a full list's upper bounds do not exceed, and few more, found by bisection."""
    # Positive floats are ordered as their bits are, and halving the bits copes with any range of sizes.
    bits = highs[row].view(np.int32)
    low = high = bits[0]
    for slot in range(len(bits)):
        low, high = min(low, bits[slot]), max(high, bits[slot])
    while low < high:
        middle, within = np.int32(low + (high - low) // 2), np.int32(0)
        for slot in range(len(bits)):
            within = np.int32(within + (bits[slot] <= middle))
        low, high = (middle + 1, high) if within < k else (low, middle)
        if k <= within <= k + k // 8:
            break
    return min(reach, np.int32(high).view(np.float32))


@inlined
def _keep_within(
    lows: Singles, highs: Singles, points: Integers, row: Scalar, count: int, reach: Scalar
) -> Scalar:
    left = np.uintp(0)
    for slot in range(count):
        low = lows[row, slot]
        lows[row, left], highs[row, left], points[row, left] = low, highs[row, slot], points[row, slot]
        left += np.uintp(low <= reach)
    return np.intp(left)


@kernel
def _add(
    tile: Tile, k: int, reaches: Singles, counts: Integers, lows: Singles, highs: Singles, points: Integers
) -> None:
    capacity = points.shape[1]
    for place in range(len(tile.rows)):
        line, row = np.uintp(tile.lines[place]), np.uintp(tile.rows[place])
        reach, count = reaches[row], counts[row]
        for start in range(0, len(tile.references), RUN):
            word = candidates(tile, np.intp(line), row, start, reach)
            while word:
                column, slot = np.uintp(start + lowest_one(word)), np.uintp(count)
                word &= word - 1
                lows[row, slot], highs[row, slot] = interval(tile, line, row, column)
                points[row, slot] = tile.references[column]
                count += tile.references[column] != tile.queries[row]
                if count == capacity:
                    reach = np.float32(_tighter_reach(highs, row, k, reach))
                    count = _keep_within(lows, highs, points, row, count, reach)
                    if count > capacity - LEAST_ROOM:
                        reach, count, word = np.float32(GIVEN_UP), 0, 0
        reaches[row], counts[row] = reach, count


@kernel
def _sort(
    k: int, reaches: Singles, counts: Integers, lows: Singles, highs: Singles, points: Integers
) -> tuple[Integers, Integers]:
    """Sort each list by lower bound, and return the flat places in it whose order is in doubt.

    Intervals that overlap, directly or through others, form a group, which is named by its first place.
    """
    capacity = points.shape[1]
    places, groups, n_doubtful = np.empty(points.size, dtype=np.intp), np.empty(points.size, dtype=np.intp), 0
    sorted_slots, unsorted = np.empty(capacity, dtype=np.intp), np.empty(capacity, dtype=np.int32)
    for row in range(len(counts)):
        count = counts[row]
        for slot in range(capacity):
            sorted_slots[slot], unsorted[slot] = -1, points[row, slot]
            lows[row, slot] = lows[row, slot] if slot < count else np.nan
        for slot in range(count):
            # The last rank that the bound could take, or the next free one below it among equal bounds.
            rank = -1
            for start in range(0, capacity, RUN):
                rank += count_ones(values_at_most(lows, row * capacity + start, lows[row, slot]))
            while sorted_slots[rank] >= 0:
                rank -= 1
            sorted_slots[rank], points[row, rank] = slot, unsorted[slot]
        first = 0
        while first < min(k, count):
            stop, high = first + 1, highs[row, sorted_slots[first]]
            while stop < count and lows[row, sorted_slots[stop]] <= high:
                stop, high = stop + 1, max(high, highs[row, sorted_slots[stop]])
            if stop > first + 1:
                for rank in range(first, stop):
                    places[n_doubtful], groups[n_doubtful] = row * capacity + rank, row * capacity + first
                    n_doubtful += 1
            first = stop
    return places[:n_doubtful], groups[:n_doubtful]
