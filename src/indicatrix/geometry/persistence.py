"""Degree-1 persistent homology of a Vietoris-Rips filtration, over Z/2 and in float64.

Edges enter by length, up to the enclosing radius, past which the complex is a cone (Bauer, Ripser). Each edge
carries the set of open loops whose cocycles it belongs to, and no triangle is ever stored:

- An edge whose ends have no common neighbour joins two components or opens a loop.
- Otherwise one triangle fills it at once (an apparent pair) and gives it the sum of the two other sides.
- Any further triangle whose three sides do not sum to nothing closes the youngest loop in that sum.

Adjacent common neighbours give the same sum (Koyama, Mémoli, Robins and Turner's reduced filtration), so
each one tried rules out all that it touches.
"""

from functools import partial
from typing import Any

import numpy as np

from indicatrix.geometry.loop_sets import (
    BIRTH,
    CREDIT,
    DEATH,
    EDGE,
    EQUALS,
    LIVE,
    LOOPS,
    OPEN,
    STEPS,
    USED,
    compact,
    grow,
    in_open_loops,
    is_full,
    shorten_chains,
    sum_of,
    top_bit,
)
from indicatrix.kernels.compiled import kernel
from indicatrix.model.arrays import Floats, Integers
from indicatrix.model.errors import InputError
from indicatrix.search.driver import Driver
from indicatrix.spaces.space import Space
from indicatrix.sweep.limits import reserved_memory
from indicatrix.sweep.pair_order import POINT_BITS, POINT_MASK, TIED, list_pairs, look_up, sort_pairs
from indicatrix.sweep.threads import stop_if_abandoned
from indicatrix.thresholds import STEPS_PER_CALL

MAX_POINTS = 10_000
# One space takes up to this many bytes times N², and its pool of sets besides.
BYTES_PER_CELL = 11


def loops_of(space: Space, driver: Driver) -> tuple[Floats, float]:
    """A space's degree-1 diagram and its diameter, both in the space's unit."""
    n = space.size
    if n > MAX_POINTS:
        raise InputError(
            f"Degree-1 persistence holds every distance in memory and takes at most {MAX_POINTS:,} points; "
            f"{n:,} would need about {BYTES_PER_CELL * n * n / 1e9:.1f} GB. Pass a random subset of the rows."
        )
    with reserved_memory(BYTES_PER_CELL * n * n):
        return loop_diagram(space, driver)


def loop_diagram(space: Space, driver: Driver) -> tuple[Floats, float]:
    """The sorted bars of positive length, from the lower triangle of the distances, and the diameter."""
    n, (listed, pairs) = space.size, list_pairs(space, driver.part(0, 0.1))
    diameter, count = float(listed.max()), _keep_within_enclosing_radius(n, listed, pairs)
    lookup = partial(look_up, listed=listed)
    edges, _ = sort_pairs(pairs[:count], lookup, lambda *_: stop_if_abandoned(), driver.part(0.1, 0.4))
    del pairs
    edges &= TIED - 1
    bars = look_up(edges[_births_and_deaths(n, edges, driver.part(0.4, 1)).ravel()], listed).reshape(-1, 2)
    bars = bars[bars[:, 1] > bars[:, 0]]
    return bars[np.lexsort(bars.T[::-1])], diameter


@kernel
def _keep_within_enclosing_radius(n: int, listed: Floats, pairs: Integers) -> int:
    """Move those pairs to the front, and count them."""
    farthest = np.zeros(n)
    for u in range(n):
        row, longest = listed[u * (u - 1) // 2 :], 0.0
        for v in range(u):
            longest = max(longest, row[v])
            farthest[v] = max(farthest[v], row[v])
        farthest[u] = longest
    radius, count = farthest.min(), 0
    for place in range(len(pairs)):
        pairs[count] = pairs[place]
        count += listed[place] <= radius
    return count


def _births_and_deaths(n: int, edges: Integers, driver: Driver) -> Integers:
    """For each loop, the places of the edges that open and close it."""
    words = -(-n // 64)
    adjacent, marked = np.zeros((2, n, words), np.int64)
    carried = np.zeros((n, n), np.int32)
    parts = np.arange(n)
    loops, pool = np.zeros((2 * n, 3), np.int32), np.zeros(64 * n, np.int32)
    state = np.array([0, 0, 0, 2, 4 * len(loops), 0])
    # While chains are being shortened, this is the next loop in line.
    shortening: int | None = None
    last_full_at = None
    while state[EDGE] < len(edges):
        stop_if_abandoned()
        driver.report(state[EDGE] / len(edges))
        if state[LOOPS] == len(loops):
            loops = np.concatenate([loops, np.zeros_like(loops)])
        if is_full(pool, state):
            compact(marked, carried, loops, pool, state)
            # An edge is begun afresh after each pause, so one that fills the pool twice needs a larger pool.
            grow(pool, state, stuck=last_full_at == (state[EDGE], shortening))
            last_full_at = state[EDGE], shortening
        scratch = np.zeros(len(loops) // 64 + 1, np.int64)
        state[STEPS] = STEPS_PER_CALL
        if shortening is None:
            _insert_edges(edges, adjacent, marked, carried, parts, loops, pool, scratch, state)
            if state[CREDIT] < 0:
                shortening = state[CREDIT] = 0
        else:
            shortening = shorten_chains(shortening, loops, pool, scratch, state)
            if shortening == state[LOOPS]:
                # Doing this again is worth it once the chains have cost a few times as much.
                shortening, state[CREDIT] = None, 4 * (len(loops) - state[CREDIT])
    return loops[: state[LOOPS], :EQUALS]


@kernel
def _insert_edges(
    edges: Integers,
    adjacent: Integers,
    marked: Integers,
    carried: Integers,
    parts: Integers,
    loops: Integers,
    pool: Integers,
    scratch: Integers,
    state: Integers,
) -> None:
    """Insert edges until they, the room, the credit or the steps run out.

    An edge left half done is safely begun again.
    `adjacent` and `marked` are bit matrices: the edges so far, and those whose set may not be empty.
    """
    words = adjacent.shape[1]
    untried = np.empty(words, np.int64)
    # An edge that is interrupted starts again, and keeps only its substitutions. So only work on those may
    # interrupt it, or it might never finish.
    least_credit = max(0, state[CREDIT] - state[STEPS])
    for edge in range(state[EDGE], len(edges)):
        state[EDGE] = edge
        if state[STEPS] < 0:
            return
        state[STEPS] -= words
        u, v = edges[edge] >> POINT_BITS, edges[edge] & POINT_MASK
        plain = suspect = 0
        if state[LIVE] == 0:
            for i in range(words):
                plain |= adjacent[u, i] & adjacent[v, i]
        else:
            for i in range(words):
                common = adjacent[u, i] & adjacent[v, i]
                untried[i] = common & (marked[u, i] | marked[v, i])
                plain |= common ^ untried[i]
                suspect |= untried[i]
        own = 0
        if suspect:
            filled = plain != 0
            for word in range(words):
                while untried[word]:
                    if is_full(pool, state) or state[CREDIT] < least_credit:
                        return
                    state[STEPS] -= words
                    bit = top_bit(untried[word])
                    w = 64 * word + bit
                    untried[word] ^= 1 << bit
                    for i in range(word, words):
                        untried[i] &= ~adjacent[w, i]
                    sides: Any = np.int64(0)
                    for end in (u, v):
                        if marked[end, word] >> bit & 1:
                            stale: Any = np.int64(carried[end, w])
                            side = in_open_loops(stale, loops, pool, scratch, state)
                            if side == 0:
                                marked[end, word] ^= 1 << bit
                            sides = sum_of(sides, side, pool, state)
                    if not filled:
                        own, filled = sides, True
                        continue
                    boundary = sum_of(own, sides, pool, state)
                    if boundary:
                        # Dropping the youngest loop from the front leaves the set that it equals.
                        youngest, rest = pool[boundary + 2], state[USED]
                        size = pool[boundary + 1] - 1
                        pool[rest], pool[rest + 1] = rest, size
                        for i in range(size):
                            pool[rest + 2 + i] = pool[boundary + 3 + i]
                        state[USED] += size + 2
                        loops[youngest, DEATH], loops[youngest, EQUALS] = edge, rest if size else 0
                        state[LIVE] -= 1
                        own = in_open_loops(own, loops, pool, scratch, state)
        elif not plain:
            first, second = parts[u], parts[v]
            if first != second:
                for point in range(len(parts)):
                    parts[point] = second if parts[point] == first else parts[point]
            else:
                loop, own = state[LOOPS], state[USED]
                if loop == len(loops) or is_full(pool, state):
                    return
                loops[loop, BIRTH], loops[loop, EQUALS] = edge, OPEN
                pool[own], pool[own + 1], pool[own + 2] = own, 1, loop
                state[LOOPS] += 1
                state[LIVE] += 1
                state[USED] += 3
        adjacent[u, v >> 6] |= 1 << (v & 63)
        adjacent[v, u >> 6] |= 1 << (u & 63)
        if own:
            carried[u, v] = carried[v, u] = own
            marked[u, v >> 6] |= 1 << (v & 63)
            marked[v, u >> 6] |= 1 << (u & 63)
    state[EDGE] = len(edges)
