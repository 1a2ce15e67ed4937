"""Sets of loops, as degree-1 persistence keeps them for its edges.

Sets lie in one pool as [successor, size, loops from youngest to oldest], named by their offset. Offset 0 is
the empty set. A closed loop equals a set of older ones, which is put in its place only when a set that holds
it is read again. When the pool fills, the sets that nothing holds any more are dropped.
"""

from typing import Any

import numpy as np
from numba.cpython.unsafe import numbers

from indicatrix.kernels.compiled import inlined, kernel
from indicatrix.model.arrays import Integers
from indicatrix.sweep.limits import require_memory

# Offsets into the pool have 32 bits.
_MAX_POOL = (1 << 31) - 1
# What a loop equals until it is closed.
OPEN = -1
_KEPT = -1
# The columns of `loops`.
BIRTH, DEATH, EQUALS = range(3)
# The places in `state`. `CREDIT` is how many more loops may be substituted before their chains are shortened,
# and `STEPS` how much more work may be done before Python is given a turn.
EDGE, LOOPS, LIVE, USED, CREDIT, STEPS = range(6)
_leading_zeros: Any = numbers.leading_zeros


@inlined
def top_bit(word: int) -> int:
    return 63 - _leading_zeros(word)


@kernel
def is_full(pool: Integers, state: Integers) -> bool:
    """Whether the sets of one more triangle might not fit."""
    return state[USED] + 6 * (state[LIVE] + 2) > len(pool)


@kernel
def sum_of(a: int, b: int, pool: Integers, state: Integers) -> int:
    """The symmetric difference of two sets."""
    if a == b or a == 0 or b == 0:
        return a ^ b
    i, i_end, j, j_end = a + 2, a + 2 + pool[a + 1], b + 2, b + 2 + pool[b + 1]
    state[STEPS] -= pool[a + 1] + pool[b + 1]
    result = state[USED]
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
    state[USED] = end
    return result


@kernel
def in_open_loops(stale: int, loops: Integers, pool: Integers, scratch: Integers, state: Integers) -> int:
    """The set with each closed loop replaced by the open ones that it equals."""
    known = pool[stale]
    state[STEPS] -= pool[known + 1]
    closed = False
    for i in range(known + 2, known + 2 + pool[known + 1]):
        closed |= loops[pool[i], EQUALS] != OPEN
    if not closed:
        return known
    result = state[USED]
    end = result + 2
    word = lowest = pool[known + 2] >> 6
    pending = known
    while True:
        state[CREDIT] -= pool[pending + 1]
        state[STEPS] -= pool[pending + 1] + 1
        for i in range(pending + 2, pending + 2 + pool[pending + 1]):
            scratch[pool[i] >> 6] ^= 1 << (pool[i] & 63)
            lowest = min(lowest, pool[i] >> 6)
        while word >= lowest and scratch[word] == 0:
            word -= 1
        if word < lowest:
            break
        bit = top_bit(scratch[word])
        scratch[word] ^= 1 << bit
        pending = loops[64 * word + bit, EQUALS]
        if pending == OPEN:
            pool[end] = 64 * word + bit
            end += 1
            pending = 0
        pending = pool[pending]
    if end == result + 2:
        result = 0
    else:
        pool[result], pool[result + 1] = result, end - result - 2
        state[USED] = end
    pool[stale] = result
    return result


@kernel
def shorten_chains(start: int, loops: Integers, pool: Integers, scratch: Integers, state: Integers) -> int:
    """Restate closed loops in open ones, until they, the room or the steps run out. Returns the next loop.

    Oldest first, each takes a single round of substitution.
    """
    for loop in range(start, state[LOOPS]):
        if is_full(pool, state) or state[STEPS] < 0:
            return loop
        if loops[loop, EQUALS] > 0:
            equals: Any = np.int64(loops[loop, EQUALS])
            loops[loop, EQUALS] = in_open_loops(equals, loops, pool, scratch, state)
    return state[LOOPS]


def grow(pool: Integers, state: Integers, stuck: bool) -> None:
    """Leave a ninth of the pool free, so that it is not compacted again at once."""
    size = int((len(pool) if stuck else state[USED]) * 9 // 8 + 8 * (state[LIVE] + 2))
    if size > _MAX_POOL:
        raise MemoryError(f"{state[LIVE]:,} loops open at once take more than {4 * _MAX_POOL / 1e9:.1f} GB")
    if size > len(pool):
        require_memory(pool.itemsize * (size - len(pool)))
        # In place, so that the old pool and the new are not held together. Nothing else views it.
        pool.resize(size, refcheck=False)


@kernel
def _keep(name: int, pool: Integers) -> int:
    """Mark the set's last successor as kept, and return it."""
    while pool[name] != name and pool[name] != _KEPT:
        name = pool[name]
    if name:
        pool[name] = _KEPT
    return name


@kernel
def _rename_sets(marked: Integers, carried: Integers, loops: Integers, pool: Integers, keep: bool) -> None:
    """Rename each set that an edge or a closed loop holds: by `_keep`, or else to its new offset."""
    for u in range(len(marked)):
        for word in range(marked.shape[1]):
            bits = marked[u, word]
            while bits:
                bit = top_bit(bits)
                bits ^= 1 << bit
                name = carried[u, 64 * word + bit]
                carried[u, 64 * word + bit] = _keep(name, pool) if keep else pool[name]
    for loop in range(len(loops)):
        name = loops[loop, EQUALS]
        if name != OPEN:
            loops[loop, EQUALS] = _keep(name, pool) if keep else pool[name]


def compact(marked: Integers, carried: Integers, loops: Integers, pool: Integers, state: Integers) -> None:
    """Slide the sets that are still held to the front of the pool."""
    _rename_sets(marked, carried, loops, pool, True)
    end = _assign_offsets(pool, state[USED])
    _rename_sets(marked, carried, loops, pool, False)
    _move_sets(pool, state[USED])
    state[USED] = end


@kernel
def _assign_offsets(pool: Integers, used: int) -> int:
    """Put each kept set's new offset in its first slot, and 0 in the others'. Returns the new end."""
    name = end = 2
    while name < used:
        length, kept = pool[name + 1] + 2, pool[name] == _KEPT
        pool[name] = end if kept else 0
        end += length if kept else 0
        name += length
    return end


@kernel
def _move_sets(pool: Integers, used: int) -> None:
    name = 2
    while name < used:
        target, length = pool[name], pool[name + 1] + 2
        if 0 < target < name:
            for i in range(length):
                pool[target + i] = pool[name + i]
        name += length
