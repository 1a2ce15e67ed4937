"""Ranks without a sort: select a few neighbours, then count who is nearer. The lower number wins a tie."""

import numpy as np

from indicatrix.compiled import kernel
from indicatrix.model.arrays import Flags, Floats, Integers

SCAN_RUN = 32
COUNT_RUN = 2048


@kernel
def select_nearest(values: Floats, rows: Integers, found: Integers, distances: Floats) -> None:
    """Fill each row of `found` with the nearest other points, nearest first."""
    n, k = values.shape[1], found.shape[1]
    for row in range(len(rows)):
        line, own = values[row], rows[row]
        best, best_at = distances[row], found[row]
        # Any k others bound the k-th distance. These are the tight choice when the rows came sorted.
        window = max(0, min(own - k // 2, n - k - 1))
        bound = 0.0
        for other in range(window, window + k + 1):
            bound = max(bound, line[other])
        bound, filled = np.nextafter(bound, np.inf), 0
        for start in range(0, n, SCAN_RUN):
            if start + SCAN_RUN <= n:
                hits = 0
                for step in range(SCAN_RUN):
                    hits += line[np.uintp(start + step)] < bound
                if not hits:
                    continue
            for other in range(start, min(start + SCAN_RUN, n)):
                value = line[np.uintp(other)]
                if value < bound and other != own:
                    slot = min(filled, k - 1)
                    while slot and value < best[np.uintp(slot - 1)]:
                        best[np.uintp(slot)] = best[np.uintp(slot - 1)]
                        best_at[np.uintp(slot)] = best_at[np.uintp(slot - 1)]
                        slot -= 1
                    best[slot], best_at[slot] = value, other
                    filled += 1
                    if filled >= k:
                        bound = best[k - 1]


@kernel
def count_ranks(values: Floats, rows: Integers, targets: Integers, bounds: Floats, ranks: Integers) -> None:
    """The rank that each target would have if its distance were its bound."""
    n, k = values.shape[1], targets.shape[1]
    for row in range(len(rows)):
        line = values[row]
        for slot in range(k):
            # The point itself will be counted, unless it ties with the target and loses.
            ranks[row, slot] = bounds[row, slot] == 0 and rows[row] > targets[row, slot]
        for start in range(0, n, COUNT_RUN):
            stop = min(start + COUNT_RUN, n)
            for slot in range(k):
                bound, split = bounds[row, slot], max(start, min(targets[row, slot], stop))
                nearer = 0
                for other in range(np.uintp(start), np.uintp(split)):
                    nearer += line[other] <= bound
                for other in range(np.uintp(split), np.uintp(stop)):
                    nearer += line[other] < bound
                ranks[row, slot] += nearer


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
