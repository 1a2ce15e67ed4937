"""Neighbours and ranks without sorting a row: select the k nearest, or count the points nearer than each.

Of two points at equal distance, the one with the lower number is nearer.
"""

from typing import Any

import numpy as np

from indicatrix.kernels.compiled import inlined, kernel
from indicatrix.kernels.shortlist import count_nearer, keep_nearest, shortlist
from indicatrix.kernels.simd import LANES, at_most, lesser, load, lowest_one, repeat, store
from indicatrix.model.arrays import Flags, Floats, Integers
from indicatrix.thresholds import BOUND_SAMPLE, COUNT_RUN

WORD = 64
JUST_UNDER_ONE = 1 - 2.0**-53


@inlined
def _within(line: Floats, start: int, bound: float) -> int:
    """A bit for each of the 64 entries from `start` that does not exceed the bound."""
    word = 0
    if start + WORD <= len(line):
        bounds = repeat(bound)
        for step in range(0, WORD, LANES):
            word |= at_most(load(line, start + step), bounds) << step
    else:
        for step in range(len(line) - start):
            word |= int(line[start + step] <= bound) << step
    return word


@inlined
def _bound_on_nearest(line: Floats, k: int, least: Floats, nearer: Integers) -> float:
    """A distance that at least k + 1 entries do not exceed, and seldom many more.

    The row is divided into groups whose minima go into `least`. The (k + 1)-th smallest of those is the
    bound.
    """
    groups = len(least)
    step = groups * (len(line) // BOUND_SAMPLE + 1)
    for first in range(0, groups, 2 * LANES):
        even = odd = repeat(np.inf)
        for start in range(first, len(line) - 2 * LANES + 1, step):
            even, odd = lesser(even, load(line, start)), lesser(odd, load(line, start + LANES))
        store(least, first, even)
        store(least, first + LANES, odd)
    count_nearer(least, groups, nearer)
    bound = 0.0
    for group in range(groups):
        bound = max(bound, least[group] if nearer[group] <= k else 0.0)
    return bound


@kernel
def select_nearest(values: Floats, rows: Integers, k: int) -> tuple[Integers, Floats]:
    """Each row's k nearest other points, nearest first, and their distances."""
    n, found, distances = values.shape[1], np.empty((len(rows), k), dtype=np.int32), np.empty((len(rows), k))
    least, crowded = np.empty((k // LANES + 1) * 2 * LANES), 2 * k + LANES
    kept, kept_at = shortlist(crowded + WORD)
    for row in range(len(rows)):
        line, count = values[row], 0
        bound = _bound_on_nearest(line, k, least, kept_at[3])
        for start in range(0, n, WORD):
            word = _within(line, start, bound)
            while word:
                other = start + lowest_one(word)
                word &= word - 1
                kept[0, np.uintp(count)], kept_at[0, np.uintp(count)] = line[np.uintp(other)], other
                count += other != rows[row]
            if count >= crowded or start + WORD >= n:
                count = keep_nearest(kept, kept_at, count, k)
                # Later points lose a tie with the k-th, so only nearer ones still matter.
                bound = kept[0, k - 1] * JUST_UNDER_ONE if kept[0, k - 1] else -1.0
        for slot in range(k):
            distances[row, slot], found[row, slot] = kept[0, slot], kept_at[0, slot]
    return found, distances


@inlined
def _count_around(values: Any, count: int, low: Any, high: Any) -> tuple[int, int]:
    below = up_to = np.int32(0)
    for place in range(count):
        below, up_to = np.int32(below + (values[place] < low)), np.int32(up_to + (values[place] <= high))
    return int(below), int(up_to)


@inlined
def _count_below(increasing: Integers, count: int, limit: int) -> int:
    below, step = 0, COUNT_RUN
    while step:
        below += step * (below + step <= count and increasing[np.uintp(below + step - 1)] < limit)
        step >>= 1
    return below


@kernel
def count_ranks(values: Floats, rows: Integers, targets: Integers, margin: float) -> tuple[Integers, Flags]:
    """Count each target's rank. It is `unsure` if another distance is within a factor `margin` of its own."""
    n, k = values.shape[1], targets.shape[1]
    ranks, unsure = np.empty(targets.shape, dtype=np.int32), np.empty(targets.shape, dtype=np.bool_)
    kept, kept_at = np.empty(COUNT_RUN + WORD), np.empty(COUNT_RUN + WORD, dtype=np.int32)
    rounded = np.empty(COUNT_RUN + WORD, dtype=np.float32)
    bounds, up_to = np.empty(k), np.empty(k, dtype=np.int64)
    for row in range(len(rows)):
        line, reach = values[row], 0.0
        for slot in range(k):
            bounds[slot] = line[targets[row, slot]]
            reach, up_to[slot] = max(reach, bounds[slot] * margin), 0
            # Ranks start at 1 because the anchor itself is counted as nearer. It is missed when it coincides
            # with the target and loses the tie, so it is added here.
            ranks[row, slot] = bounds[slot] == 0 and rows[row] > targets[row, slot]
        count = first = 0
        for start in range(0, n, WORD):
            # In a good layout few points are as near as any target, so those are gathered first.
            word = _within(line, start, reach)
            while word:
                other = start + lowest_one(word)
                word &= word - 1
                kept[np.uintp(count)], kept_at[np.uintp(count)] = line[np.uintp(other)], other
                count += 1
            if count < COUNT_RUN and start + WORD < n:
                continue
            for place in range(count):
                rounded[place] = kept[place]
            for slot in range(k):
                bound, nearer, level = bounds[slot], 0, 0
                if margin > 1:
                    low, high = bound / margin, bound * margin
                    # Rounding to float32 keeps the order, and counts twice as fast. The count is repeated in
                    # float64 only if another distance falls in the same interval.
                    nearer, level = _count_around(rounded, count, np.float32(low), np.float32(high))
                    if level > nearer + (first <= targets[row, slot] < start + WORD):
                        nearer, level = _count_around(kept, count, low, high)
                    up_to[slot] += level
                if margin == 1 or bound == 0:
                    # Earlier points win a tie with the target, and later ones lose it.
                    split = _count_below(kept_at, count, targets[row, slot])
                    for place in range(split):
                        nearer += kept[place] <= bound
                    for place in range(np.uintp(split), np.uintp(count)):
                        nearer += kept[place] < bound
                ranks[row, slot] += nearer
            count, first = 0, start + WORD
        for slot in range(k):
            unsure[row, slot] = margin > 1 and bounds[slot] > 0 and up_to[slot] > ranks[row, slot] + 1
    return ranks, unsure


@kernel
def mark_between(values: Floats, lows: Floats, highs: Floats, marked: Flags) -> None:
    """Mark the entries that lie in any of their row's intervals."""
    for row in range(len(values)):
        line, marks = values[row], marked[row]
        for slot in range(lows.shape[1]):
            low, high = lows[row, slot], highs[row, slot]
            if low < high:
                for other in range(len(line)):
                    marks[other] |= (line[other] >= low) & (line[other] <= high)
