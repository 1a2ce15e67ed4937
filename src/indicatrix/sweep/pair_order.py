"""All pairs of points in order of distance, in at most 16 bytes a pair.

A pair is one 32-bit code. Pairs are distributed by distance into buckets that fit in cache, and the buckets
are sorted on threads. Distances are looked up or recomputed when needed, and never move with their pairs.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

import numpy as np

from indicatrix.kernels.compiled import inlined, kernel
from indicatrix.kernels.sorting import stable_order
from indicatrix.model.arrays import Floats, Integers
from indicatrix.search.driver import Driver
from indicatrix.spaces.differences import euclidean_coordinates, squared_distance
from indicatrix.spaces.space import Space
from indicatrix.sweep.limits import require_memory
from indicatrix.sweep.stripes import over_stripes
from indicatrix.sweep.threads import stop_if_abandoned
from indicatrix.thresholds import BUCKET_PAIRS, LARGEST_BUCKET, PIECE_PAIRS, RECOMPUTED_COLUMNS

Result = TypeVar("Result")
Lookup = Callable[[Integers], Floats]

POINT_BITS = 15
POINT_MASK = (1 << POINT_BITS) - 1
# Set on a sorted pair whose distance equals that of the one before.
TIED = 1 << (2 * POINT_BITS)

BYTES_PER_PAIR = 16
CELLS = 1 << 14
RANGE_SAMPLE = 4096
# Pairs are distributed in shares of a few pieces, each with counts of its own, and so in a limited number.
SHARE_PIECES, MOST_SHARES = 4, 128


@inlined
def ends(code: int) -> tuple[int, int]:
    return np.uintp(code >> POINT_BITS & POINT_MASK), np.uintp(code & POINT_MASK)  # type: ignore[return-value]


@inlined
def slot_of(code: int) -> int:
    """Where a pair stands when they are listed as (1,0), (2,0), (2,1), (3,0) and so on."""
    later = code >> POINT_BITS & POINT_MASK
    return np.uintp((later * (later - 1) >> 1) + (code & POINT_MASK))  # type: ignore[return-value]


@kernel
def _keep_lower_triangle(distances: Floats, first_row: int, listed: Floats, codes: Integers) -> None:
    """`codes` is empty if it is not wanted."""
    for row in range(first_row, first_row + len(distances)):
        line, start = distances[row - first_row], row * (row - 1) // 2
        values, pairs = listed[start : start + row], codes[start : start + row]
        for other in range(row):
            values[other] = line[other]
        for other in range(len(pairs)):
            pairs[other] = row << POINT_BITS | other


def list_pairs(space: Space, driver: Driver, with_codes: bool = True) -> tuple[Floats, Integers]:
    """Every pair's distance and its code, each at the pair's `slot_of`."""
    count = space.size * (space.size - 1) // 2
    listed, codes = np.empty(count), np.empty(count * with_codes, dtype=np.int32)

    def keep(rows: Integers, distances: Floats, scratch: object) -> None:
        _keep_lower_triangle(distances, rows[0], listed, codes)

    over_stripes(space, np.arange(space.size), keep, driver)
    return listed, codes


def lookup_in(space: Space, driver: Driver) -> Lookup:
    """The function from codes to distances. It computes them anew where that is as quick as holding them."""
    if space.euclidean and not RECOMPUTED_COLUMNS.exceeded_by(euclidean_coordinates(space).width):
        return partial(pair_distances, points=space.points)
    require_memory(4 * space.size**2)
    return partial(look_up, listed=list_pairs(space, driver, with_codes=False)[0])


@kernel
def look_up(codes: Integers, listed: Floats) -> Floats:
    out = np.empty(len(codes))
    for place in range(len(codes)):
        out[place] = listed[slot_of(codes[place])]
    return out


@kernel
def pair_distances(codes: Integers, points: Floats) -> Floats:
    out = np.empty(len(codes))
    for place in range(len(codes)):
        later, earlier = ends(codes[place])
        out[place] = math.sqrt(squared_distance(points, later, points, earlier))
    return out


@inlined
def _cell_of(key: int, low: int, shift: int) -> int:
    return np.uintp(max(0, min((key - low >> shift) + 1, CELLS - 1)))  # type: ignore[return-value]


@kernel
def _count_cells(bits: Integers, low: int, shift: int, counts: Integers) -> None:
    for key in bits:
        counts[_cell_of(key, low, shift)] += 1


@kernel
def _distribute(
    bits: Integers,
    codes: Integers,
    low: int,
    shift: int,
    bucket_of: Integers,
    cursors: Integers,
    out: Integers,
) -> None:
    for place in range(len(codes)):
        bucket = np.uintp(bucket_of[_cell_of(bits[place], low, shift)])
        out[np.uintp(cursors[bucket])] = codes[place] & (TIED - 1)
        cursors[bucket] += 1


@kernel
def _arrange(codes: Integers, keys: Floats, order: Integers, out: Integers) -> None:
    before = -1.0
    for place in range(len(order)):
        source = np.uintp(order[place])
        out[place] = codes[source] & (TIED - 1) | (TIED if keys[source] == before else 0)
        before = keys[source]


def sort_pairs(
    codes: Integers, lookup: Lookup, use: Callable[[Integers, int], Result], driver: Driver
) -> tuple[Integers, list[Result]]:
    """The codes in order of distance, with ties marked, and `use(bucket, start)` for each sorted bucket."""
    require_memory(codes.nbytes)
    out = np.empty_like(codes)

    def finish(bucket: tuple[int, int, bool]) -> Result:
        start, stop, all_tied = bucket
        members = out[start:stop]
        if all_tied:
            members[1:] |= TIED
        else:
            keys = lookup(members)
            _arrange(members.copy(), keys, stable_order(keys), members)
        return use(members, start)

    buckets = list(_buckets(codes, lookup, out, 0, driver.part(0, 0.5)))
    return out, driver.part(0.5, 1).run(finish, buckets)


def _buckets(
    codes: Integers, lookup: Lookup, out: Integers, offset: int, driver: Driver
) -> Iterator[tuple[int, int, bool]]:
    """Distribute `codes` into `out`. Yields each bucket's span, and whether its distances are all equal."""
    if not BUCKET_PAIRS.exceeded_by(len(codes)):
        out[:] = codes
        yield offset, offset + len(codes), False
        return
    sample = lookup(codes[:: len(codes) // RANGE_SAMPLE].copy()).view(np.int64)
    # As an integer, zero is far below every other distance and would stretch the range. It goes into the
    # first cell, with any other distance below the sample's.
    high = int(sample.max())
    low = int(sample[sample > 0].min(initial=high))
    shift = ((high - low) // (CELLS - 2)).bit_length()
    shares = np.array_split(
        codes, min(MOST_SHARES, math.ceil(len(PIECE_PAIRS.split(len(codes))) / SHARE_PIECES))
    )

    def pieces(share: Integers) -> Iterator[tuple[Integers, Integers]]:
        for piece in PIECE_PAIRS.split(len(share)):
            stop_if_abandoned()
            yield lookup(share[piece]).view(np.int64), share[piece]

    def count(share: Integers) -> Integers:
        counts = np.zeros(CELLS, dtype=np.int64)
        for bits, _ in pieces(share):
            _count_cells(bits, low, shift, counts)
        return counts

    counts = np.array(driver.part(0, 0.4).run(count, shares))
    totals = counts.sum(axis=0)
    # A cell with more pairs than a bucket holds becomes a bucket of its own. The others fill buckets in turn.
    before, crowded = np.cumsum(totals) - totals, totals > BUCKET_PAIRS.limit
    opens = np.append(True, (np.diff(before // BUCKET_PAIRS.limit) > 0) | crowded[1:] | crowded[:-1])
    first_cells, bucket_of = np.flatnonzero(opens), np.cumsum(opens, dtype=np.int32) - 1
    sizes = np.add.reduceat(counts, first_cells, axis=1)
    cursors = before[first_cells] + np.cumsum(sizes, axis=0) - sizes

    def distribute(place: int) -> None:
        for bits, piece in pieces(shares[place]):
            _distribute(bits, piece, low, shift, bucket_of, cursors[place], out)

    driver.part(0.4, 1).run(distribute, range(len(shares)))
    for cell, start, size in zip(
        first_cells, before[first_cells].tolist(), sizes.sum(axis=0).tolist(), strict=True
    ):
        all_tied = bool(crowded[cell] and shift == 0 and 0 < cell < CELLS - 1)
        if not all_tied and LARGEST_BUCKET.exceeded_by(size):
            members = out[start : start + size]
            require_memory(members.nbytes)
            yield from _buckets(members.copy(), lookup, members, offset + start, driver.part(1, 1))
        elif size:
            yield offset + start, offset + start + size, all_tied


@inlined
def tie_end(codes: Integers, start: int) -> int:
    stop = start + 1
    while stop < len(codes) and codes[np.uintp(stop)] & TIED:
        stop += 1
    return stop


@kernel
def _record_ranks(codes: Integers, offset: int, centred_ranks: Integers) -> float:
    """Store twice each pair's centred mid-rank, which is a whole number. Returns the sum of their squares."""
    squares, start = 0.0, 0
    while start < len(codes):
        stop = tie_end(codes, start)
        rank = 2 * offset + start + stop - len(centred_ranks)
        for place in range(np.uintp(start), np.uintp(stop)):
            centred_ranks[slot_of(codes[place])] = rank
        squares += float(rank) * rank * (stop - start)
        start = stop
    return squares


@dataclass(frozen=True, eq=False)
class PairOrder:
    """A space's pairs by increasing distance, and each pair's centred, doubled mid-rank at its `slot_of`."""

    codes: Integers
    centred_ranks: Integers
    rank_squares: float

    @classmethod
    def of(cls, space: Space, driver: Driver) -> "PairOrder":
        n = space.size
        require_memory(BYTES_PER_PAIR * (n * (n - 1) // 2))
        listed, codes = list_pairs(space, driver.part(0, 0.2))
        lookup = partial(look_up, listed=listed)
        ordered, spans = sort_pairs(codes, lookup, lambda *bucket: bucket, driver.part(0.2, 0.85))
        # The unsorted codes are no longer needed, so the ranks are written over them.
        squares = driver.part(0.85, 1).run(lambda bucket: _record_ranks(bucket[0], bucket[1], codes), spans)
        return cls(ordered, codes, math.fsum(squares))
