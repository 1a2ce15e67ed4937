"""The order in which points win ties, derived from their content so that row order does not matter."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from indicatrix.inputs.matrix import Matrix
from indicatrix.kernels.compiled import kernel
from indicatrix.model.arrays import Flags, Floats, Integers
from indicatrix.thresholds import TIE_KEY_CELLS

LEAST_COLUMNS = 4


@dataclass(frozen=True, eq=False)
class Sorting:
    """Rows in lexicographic order. Equal rows keep the order that they had.

    `repeats[t]` says that the t-th row equals the one before it, in the columns compared so far.
    """

    rows: Integers
    repeats: Flags

    @classmethod
    def of(cls, table: Matrix) -> "Sorting":
        # The first column and the row's number are packed into one integer, as sorting integers is several
        # times quicker than an argsort. On most data that leaves few ties for the other columns.
        row_bits = len(table).bit_length()
        bits = (table.cells(slice(None), slice(1)).reshape(-1) + 0.0).view(np.int64)
        # With the lower bits of negative floats flipped, the integers sort as the floats do.
        bits ^= bits >> 63 & np.iinfo(np.int64).max
        packed = np.sort(bits >> row_bits << row_bits | np.arange(len(bits)))
        repeats = np.append(False, np.diff(packed >> row_bits) == 0)
        return cls(packed & (1 << row_bits) - 1, repeats).then_by(table)

    @property
    def tied(self) -> bool:
        return bool(np.count_nonzero(self.repeats))

    def then_by(self, table: Matrix) -> "Sorting":
        """Settle ties by further columns. Only tied rows are read, and mostly only their first columns."""
        if not self.tied:
            return self
        rows, repeats = self.rows.copy(), self.repeats.copy()
        if table.plain:
            _sort_tied_runs(table.values, rows, repeats)
            return Sorting(rows, repeats)
        start = 0
        while start < table.width and len(tied := np.flatnonzero(repeats | np.roll(repeats, -1))):
            stop = start + max(LEAST_COLUMNS, TIE_KEY_CELLS // len(tied))
            places, still_tied = np.arange(len(tied)), repeats[tied]
            _sort_tied_runs(table.cells(rows[tied], slice(start, stop)), places, still_tied)
            rows[tied], repeats[tied], start = rows[tied[places]], still_tied, stop
        return Sorting(rows, repeats)

    def by_priority(self) -> Integers:
        """The rows in tie order. A fixed permutation makes tie-breaking independent of the coordinates."""
        return self.rows.take(fixed_permutation(len(self.rows)))


@kernel
def _sort_tied_runs(keys: Floats, rows: Integers, repeats: Flags) -> None:
    """Sort each run of tied rows by Bentley and Sedgewick's multikey quicksort, made stable."""
    n, width = len(rows), keys.shape[1]
    equal, above = np.empty(n, dtype=np.int64), np.empty(n, dtype=np.int64)
    runs, pending, start = np.empty((n // 2 + 1, 3), dtype=np.int64), 0, 0
    for stop in range(1, n + 1):
        if stop == n or not repeats[stop]:
            runs[pending, 0], runs[pending, 1], runs[pending, 2] = start, stop, 0
            pending, start = pending + (stop - start > 1), stop
    state = np.uint64(0)
    while pending:
        pending -= 1
        start, stop, settled = runs[pending, 0], runs[pending, 1], runs[pending, 2]
        # Skip the columns in which the whole run is equal. Scanning row by row suits the cache.
        column = width
        for place in range(start + 1, stop):
            shared = settled
            while shared < column and keys[rows[place], shared] == keys[rows[start], shared]:
                shared += 1
            column = shared
            if column == settled:
                break
        if column == width:
            continue
        state = state * np.uint64(6364136223846793005) + np.uint64(1)
        pivot = keys[rows[start + (np.int64(state >> np.uint64(33)) * (stop - start) >> 31)], column]
        n_below = n_equal = n_above = 0
        for place in range(start, stop):
            row = rows[np.uintp(place)]
            key = keys[np.uintp(row), np.uintp(column)]
            rows[np.uintp(start + n_below)] = equal[np.uintp(n_equal)] = above[np.uintp(n_above)] = row
            n_below += key < pivot
            n_equal += key == pivot
            n_above += key > pivot
        low, high = start + n_below, stop - n_above
        for place in range(low, stop):
            rows[place] = equal[place - low] if place < high else above[place - high]
        for first, last, done in ((start, low, column), (low, high, column + 1), (high, stop, column)):
            if last > first:
                repeats[first] = False
            runs[pending, 0], runs[pending, 1], runs[pending, 2] = first, last, done
            pending += last - first > 1


def splitmix64(counters: Integers) -> Integers:
    """Steele, Lea and Flood's hash of integers, written out so that no library upgrade can change it."""
    z = (counters.astype(np.uint64) + np.uint64(1)) * np.uint64(0x9E3779B97F4A7C15)
    z = (z ^ (z >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    z = (z ^ (z >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return z ^ (z >> np.uint64(31))


@lru_cache(maxsize=2)
def fixed_permutation(n: int) -> Integers:
    """The place in sorted order of the point with each priority."""
    return np.argsort(splitmix64(np.arange(n)))
