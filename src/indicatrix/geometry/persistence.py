"""Degree-1 persistent homology of a Vietoris-Rips filtration, over Z/2 and in float64.

Edges enter by length, up to the enclosing radius, past which the complex is a cone (Bauer, Ripser). Each edge
carries the set of open loops whose cocycles it belongs to, and no triangle is ever stored:

- An edge whose ends have no common neighbour joins two components or opens a loop.
- Otherwise one triangle fills it at once (an apparent pair) and gives it the sum of the two other sides.
- Any further triangle whose three sides do not sum to nothing closes the youngest loop in that sum.

Adjacent common neighbours give the same sum (Koyama, Mémoli, Robins and Turner's reduced filtration), so
each one tried rules out all that it touches.

Sets of loops lie in one pool as [successor, size, loops from youngest to oldest], named by their offset.
Offset 0 is the empty set. A closed loop equals a set of older ones, which is put in its place only when a set
that holds it is read again.
"""

from typing import Any

import numpy as np
from numba.cpython.unsafe import numbers

from indicatrix.compiled import inlined, kernel
from indicatrix.model.arrays import Floats, Integers
from indicatrix.model.errors import InputError
from indicatrix.spaces.space import Space

# Memory peaks at about 26 bytes times N², the matrix included.
MAX_POINTS = 10_000
_STRIPE_ROWS = 256
_ROW_BITS = 14
_ROW_MASK = (1 << _ROW_BITS) - 1
_MAX_POOL = 1 << 29
_OPEN = -1
_BIRTH, _DEATH, _EQUALS = range(3)
# `_CREDIT` is how many more loops may be substituted before their chains are shortened.
_EDGE, _LOOPS, _LIVE, _USED, _CREDIT = range(5)
_leading_zeros: Any = numbers.leading_zeros


def loops_of(space: Space) -> tuple[Floats, float]:
    """A space's degree-1 diagram and its diameter, both in the space's unit."""
    n = space.size
    if n > MAX_POINTS:
        raise InputError(
            f"Degree-1 persistence holds every distance in memory and takes at most {MAX_POINTS:,} points; "
            f"{n:,} would need about {26 * n * n / 1e9:.1f} GB. Pass a random subset of the rows."
        )
    distances = np.empty((n, n))
    for top in range(0, n, _STRIPE_ROWS):
        space.fill(np.arange(top, min(top + _STRIPE_ROWS, n)), distances[top : top + _STRIPE_ROWS])
    return loop_diagram(distances), float(distances.max())


def loop_diagram(distances: Floats) -> Floats:
    """The sorted (birth, death) bars of positive length, from the lower triangle of a distance matrix."""
    n = len(distances)
    edges, lengths = _filtration(distances)
    words = -(-n // 64)
    adjacent, marked = np.zeros((2, n, words), np.int64)
    carried = np.zeros((n, n), np.int32)
    parts = np.arange(n)
    loops, pool = np.zeros((2 * n, 3), np.int32), np.zeros(64 * n, np.int32)
    state = np.array([0, 0, 0, 2, 0])
    while state[_EDGE] < len(edges):
        if state[_LOOPS] == len(loops):
            loops = np.concatenate([loops, np.zeros_like(loops)])
        if 2 * state[_USED] + 8 * (state[_LIVE] + 2) > len(pool):
            if len(pool) > _MAX_POOL:
                raise InputError(
                    f"These {n:,} points keep {state[_LIVE]:,} loops open at once, which needs more than "
                    f"{4 * len(pool) / 1e9:.1f} GB. Pass a random subset of the rows."
                )
            pool = np.concatenate([pool, np.zeros_like(pool)])
        scratch = np.zeros(len(loops) // 64 + 1, np.int64)
        _shorten_chains(loops, pool, scratch, state)
        # Short runs, so that Ctrl-C is heard.
        run = edges[: state[_EDGE] + (1 << 18)]
        _insert_edges(run, adjacent, marked, carried, parts, loops, pool, scratch, state)
    bars = lengths[loops[: state[_LOOPS], :_EQUALS]]
    bars = bars[bars[:, 1] > bars[:, 0]]
    return bars[np.lexsort(bars.T[::-1])]


def _filtration(distances: Floats) -> tuple[Integers, Floats]:
    """Edges up to the enclosing radius as packed pairs of rows, and their lengths, by (length, rows)."""
    # Sorting plain integers is several times quicker than an argsort, so the rows ride in each length's last
    # bits. The second sort mends the few near-ties that this blurs.
    keys = _edge_keys(distances.view(np.int64))
    keys.sort()
    edges = keys.astype(np.int32)
    edges &= (1 << 2 * _ROW_BITS) - 1
    del keys
    lengths = distances[edges >> _ROW_BITS, edges & _ROW_MASK]
    falls = np.flatnonzero(lengths[1:] < lengths[:-1])
    if len(falls):
        blurred = lengths.view(np.int64) >> 2 * _ROW_BITS
        tied = np.zeros(len(edges), bool)
        tied[1:] = blurred[1:] == blurred[:-1]
        tied[:-1] |= tied[1:].copy()
        del blurred
        order = np.argsort(lengths[tied], kind="stable")
        edges[tied], lengths[tied] = edges[tied][order], lengths[tied][order]
    return edges, lengths


@kernel
def _edge_keys(bits: Integers) -> Integers:
    """Distances are never negative, so their bits order them."""
    n = len(bits)
    farthest = np.zeros(n, np.int64)
    for u in range(n):
        longest = 0
        for v in range(u):
            longest = max(longest, bits[u, v])
            farthest[v] = max(farthest[v], bits[u, v])
        farthest[u] = longest
    radius = farthest[0]
    for u in range(n):
        radius = min(radius, farthest[u])
    keys = np.empty(n * (n - 1) // 2, np.int64)
    count = 0
    for u in range(n):
        for v in range(u):
            keys[count] = (bits[u, v] >> 2 * _ROW_BITS << 2 * _ROW_BITS) | (u << _ROW_BITS) | v
            count += bits[u, v] <= radius
    return keys[:count]


@inlined
def _top_bit(word: int) -> int:
    return 63 - _leading_zeros(word)


@kernel
def _sum(a: int, b: int, pool: Integers, state: Integers) -> int:
    """The symmetric difference of two sets."""
    if a == b or a == 0 or b == 0:
        return a ^ b
    i, i_end, j, j_end = a + 2, a + 2 + pool[a + 1], b + 2, b + 2 + pool[b + 1]
    result = state[_USED]
    end = result + 2
    while i < i_end or j < j_end:
        x = pool[i] if i < i_end else -1
        y = pool[j] if j < j_end else -1
        pool[end] = max(x, y)
        end += x != y
        i += x >= y
        j += y >= x
    if end == result + 2:
        return 0
    pool[result], pool[result + 1] = result, end - result - 2
    state[_USED] = end
    return result


@kernel
def _current(stale: int, loops: Integers, pool: Integers, scratch: Integers, state: Integers) -> int:
    """The set with each closed loop replaced by the open ones that it equals."""
    known = pool[stale]
    closed = False
    for i in range(known + 2, known + 2 + pool[known + 1]):
        closed |= loops[pool[i], _EQUALS] != _OPEN
    if not closed:
        return known
    result = state[_USED]
    end = result + 2
    word = lowest = pool[known + 2] >> 6
    pending = known
    while True:
        state[_CREDIT] -= pool[pending + 1]
        for i in range(pending + 2, pending + 2 + pool[pending + 1]):
            scratch[pool[i] >> 6] ^= 1 << (pool[i] & 63)
            lowest = min(lowest, pool[i] >> 6)
        while word >= lowest and scratch[word] == 0:
            word -= 1
        if word < lowest:
            break
        bit = _top_bit(scratch[word])
        scratch[word] ^= 1 << bit
        pending = loops[64 * word + bit, _EQUALS]
        if pending == _OPEN:
            pool[end] = 64 * word + bit
            end += 1
            pending = 0
        pending = pool[pending]
    if end == result + 2:
        result = 0
    else:
        pool[result], pool[result + 1] = result, end - result - 2
        state[_USED] = end
    pool[stale] = result
    return result


@kernel
def _shorten_chains(loops: Integers, pool: Integers, scratch: Integers, state: Integers) -> None:
    """Restate every closed loop in open ones. Oldest first, each takes a single round of substitution."""
    state[_CREDIT] = 0
    for loop in range(state[_LOOPS]):
        if loops[loop, _EQUALS] > 0 and state[_USED] + state[_LIVE] + 2 <= len(pool):
            equals: Any = np.int64(loops[loop, _EQUALS])
            loops[loop, _EQUALS] = _current(equals, loops, pool, scratch, state)
    # Doing this again is worth it once the chains have cost a few times as much.
    state[_CREDIT] = 4 * (len(loops) - state[_CREDIT])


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
    """Insert edges until they, the room or the credit run out.

    An edge left half done is safely begun again.
    `adjacent` and `marked` are bit matrices: the edges so far, and those whose set may not be empty.
    """
    words = adjacent.shape[1]
    untried = np.empty(words, np.int64)
    for edge in range(state[_EDGE], len(edges)):
        state[_EDGE] = edge
        u, v = edges[edge] >> _ROW_BITS, edges[edge] & _ROW_MASK
        plain = suspect = 0
        if state[_LIVE] == 0:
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
                    if state[_USED] + 6 * (state[_LIVE] + 2) > len(pool) or state[_CREDIT] < 0:
                        return
                    bit = _top_bit(untried[word])
                    w = 64 * word + bit
                    untried[word] ^= 1 << bit
                    for i in range(word, words):
                        untried[i] &= ~adjacent[w, i]
                    sides: Any = np.int64(0)
                    for end in (u, v):
                        if marked[end, word] >> bit & 1:
                            stale: Any = np.int64(carried[end, w])
                            side = _current(stale, loops, pool, scratch, state)
                            if side == 0:
                                marked[end, word] ^= 1 << bit
                            sides = _sum(sides, side, pool, state)
                    if not filled:
                        own, filled = sides, True
                        continue
                    boundary = _sum(own, sides, pool, state)
                    if boundary:
                        # Dropping the youngest loop from the front leaves the set that it equals.
                        youngest, rest = pool[boundary + 2], state[_USED]
                        size = pool[boundary + 1] - 1
                        pool[rest], pool[rest + 1] = rest, size
                        for i in range(size):
                            pool[rest + 2 + i] = pool[boundary + 3 + i]
                        state[_USED] += size + 2
                        loops[youngest, _DEATH], loops[youngest, _EQUALS] = edge, rest if size else 0
                        state[_LIVE] -= 1
                        own = _current(own, loops, pool, scratch, state)
        elif not plain:
            first, second = parts[u], parts[v]
            if first != second:
                for point in range(len(parts)):
                    parts[point] = second if parts[point] == first else parts[point]
            else:
                loop, own = state[_LOOPS], state[_USED]
                if loop == len(loops) or own + 3 > len(pool):
                    return
                loops[loop, _BIRTH], loops[loop, _EQUALS] = edge, _OPEN
                pool[own], pool[own + 1], pool[own + 2] = own, 1, loop
                state[_LOOPS] += 1
                state[_LIVE] += 1
                state[_USED] += 3
        adjacent[u, v >> 6] |= 1 << (v & 63)
        adjacent[v, u >> 6] |= 1 << (u & 63)
        if own:
            carried[u, v] = carried[v, u] = own
            marked[u, v >> 6] |= 1 << (v & 63)
            marked[v, u >> 6] |= 1 << (u & 63)
    state[_EDGE] = len(edges)
