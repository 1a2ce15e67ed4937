"""A stable radix sort of distances, in linear time.

The bits of a float that is not negative sort as an integer does. Each round maps a run's range of bits onto
cells, and sorts by the cell in two counting passes. Values that share a cell are finished by insertion, or
get another round if there are many. So ties, outliers and last-digit noise cost only a few more rounds.
"""

import numpy as np

from indicatrix.kernels.compiled import kernel
from indicatrix.model.arrays import Flags, Floats, Integers
from indicatrix.thresholds import MOST_DIGIT_BITS, SHORT_RUN

INDEX_BITS = 32
INDEX_MASK = (1 << INDEX_BITS) - 1


def sort_workspace(n: int) -> tuple[int, int]:
    """The shape of the int64 array that `sort_rows` needs for rows of n values."""
    return 4, max(n, 2 << MOST_DIGIT_BITS)


@kernel
def _radix_round(
    keys: Integers, members: Integers, packed: Integers, spare: Integers, counts: Integers
) -> bool:
    """Sort (cell, member) pairs into `packed`, or return False if all keys are equal."""
    n = len(keys)
    # As an integer, zero is far below every other distance and would stretch the range, so it gets its own
    # cell.
    low, high, zeros = np.iinfo(np.int64).max, 0, 0
    for place in range(n):
        key = keys[place]
        low, high = min(low, key if key else np.iinfo(np.int64).max), max(high, key)
        zeros += key == 0
    if zeros == n or (low == high and not zeros):
        return False
    bits = 5
    while bits < MOST_DIGIT_BITS and 1 << (2 * bits) < 256 * n:
        bits += 1
    shift = 0
    while (high - low) >> shift >= (1 << (2 * bits)) - 1:
        shift += 1
    for place in range(n):
        key = keys[place]
        cell = np.int64(np.uint64(key - low) >> np.uint64(shift)) + 1 if key else 0
        packed[place] = cell << INDEX_BITS | members[place]

    radix = 1 << bits
    minor, major = counts[:radix], counts[radix : 2 * radix]
    for digit in range(2 * radix):
        counts[digit] = 0
    for place in range(n):
        minor[np.uintp(packed[place] >> INDEX_BITS & (radix - 1))] += 1
        major[np.uintp(packed[place] >> (INDEX_BITS + bits))] += 1
    minor_start = major_start = 0
    for digit in range(radix):
        minor[digit], minor_start = minor_start, minor_start + minor[digit]
        major[digit], major_start = major_start, major_start + major[digit]
    for place in range(n):
        item = packed[place]
        slot = np.uintp(item >> INDEX_BITS & (radix - 1))
        to = minor[slot]
        spare[np.uintp(to)], minor[slot] = item, to + 1
    for place in range(n):
        item = spare[place]
        slot = np.uintp(item >> (INDEX_BITS + bits))
        to = major[slot]
        packed[np.uintp(to)], major[slot] = item, to + 1
    return True


@kernel
def sort_rows(bits: Integers, order: Integers, workspace: Integers) -> None:
    """Fill `order` with each row's columns by increasing value, equal values by increasing column."""
    n = bits.shape[1]
    packed, spare, gathered, counts = workspace[0], workspace[1], workspace[2], workspace[3]
    runs = np.empty((n // SHORT_RUN + 1, 2), dtype=np.intp)
    for row in range(len(bits)):
        line, columns = bits[row], order[row]
        for place in range(n):
            columns[place] = place
        runs[0, 0], runs[0, 1], pending = 0, n, 1
        keys = line
        while pending:
            pending -= 1
            start, stop = runs[pending, 0], runs[pending, 1]
            members, length = columns[start:stop], stop - start
            if length < n:
                keys = gathered[:length]
                for place in range(length):
                    keys[place] = line[np.uintp(members[place])]
            if not _radix_round(keys, members, packed, spare, counts):
                continue
            for place in range(length):
                members[place] = packed[place] & INDEX_MASK
            place = 1
            while place < length:
                if (packed[np.uintp(place)] ^ packed[np.uintp(place - 1)]) >> INDEX_BITS:
                    place += 1
                    continue
                first, cell = place - 1, packed[np.uintp(place)] >> INDEX_BITS
                while place < length and packed[np.uintp(place)] >> INDEX_BITS == cell:
                    place += 1
                if place - first > SHORT_RUN:
                    runs[pending, 0], runs[pending, 1] = start + first, start + place
                    pending += 1
                    continue
                for item in range(first + 1, place):
                    member, slot = members[np.uintp(item)], item
                    while (
                        slot > first and line[np.uintp(members[np.uintp(slot - 1)])] > line[np.uintp(member)]
                    ):
                        members[np.uintp(slot)] = members[np.uintp(slot - 1)]
                        slot -= 1
                    members[np.uintp(slot)] = member


def stable_order(values: Floats | Integers) -> Integers:
    """`argsort(kind="stable")` of contiguous 64-bit values, none of them negative."""
    n = values.shape[-1]
    order, workspace = np.empty(values.shape, dtype=np.int32), np.empty(sort_workspace(n), dtype=np.int64)
    sort_rows(values.view(np.int64).reshape(-1, n), order.reshape(-1, n), workspace)
    return order


@kernel
def put_self_first(order: Integers, rows: Integers) -> None:
    """A point is never its own neighbour, even when duplicates of it win the tie at distance 0."""
    for row in range(len(rows)):
        place, moved = 0, rows[row]
        while order[row, place] != rows[row]:
            order[row, place], moved = moved, order[row, place]
            place += 1
        order[row, place] = moved


@kernel
def mark_close_calls(values: Floats, order: Integers, margin: float, marked: Flags) -> None:
    """Mark the entries that are within a factor of `margin` of the next in order. Zeros are exact."""
    for row in range(len(values)):
        line, columns, marks = values[row], order[row], marked[row]
        before = 0.0
        for place in range(1, len(line)):
            value = line[np.uintp(columns[place])]
            if value < before * margin:
                marks[np.uintp(columns[place])] = marks[np.uintp(columns[place - 1])] = True
            before = value


@kernel
def invert_rows(permutations: Integers, inverses: Integers) -> None:
    for row in range(len(permutations)):
        forward, backward = permutations[row], inverses[row]
        for place in range(len(forward)):
            backward[np.uintp(forward[place])] = place


@kernel
def compose_rows(tables: Integers, places: Integers, out: Integers) -> None:
    for row in range(len(tables)):
        table, at, found = tables[row], places[row], out[row]
        for place in range(len(at)):
            found[place] = table[np.uintp(at[place])]
