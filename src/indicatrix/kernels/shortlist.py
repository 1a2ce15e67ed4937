"""Picks the k nearest from a short list of candidates.

Inserting each candidate into a sorted list costs a mispredicted branch every time. Counting how many
candidates are nearer than each takes more steps, but they run eight at once and never branch.
"""

import numpy as np

from indicatrix.kernels.compiled import inlined
from indicatrix.kernels.simd import LANES, at_most, count_less, count_ones, load, repeat, store
from indicatrix.model.arrays import Floats, Integers

HALVINGS = 4


@inlined
def shortlist(most: int) -> tuple[Floats, Integers]:
    """Room for `most` candidates' distances and numbers, in row 0 of each array. The rest is scratch."""
    return np.zeros((2, most + LANES)), np.empty((4, most + LANES), dtype=np.int64)


@inlined
def count_nearer(distances: Floats, count: int, nearer: Integers) -> None:
    """Count, for each of the first `count` distances, how many of them are smaller.

    Both arrays must be padded to a whole number of SIMD vectors.
    """
    for start in range(0, count, LANES):
        own, found = load(distances, start), repeat(0.0)
        for other in range(count):
            found = count_less(found, repeat(distances[other]), own)
        store(nearer, start, found)


@inlined
def keep_nearest(distances: Floats, points: Integers, count: int, k: int) -> int:
    """Move a shortlist's k nearest to its front, in order, and return how many that is.

    The lower number wins a tie.
    """
    count_nearer(distances[0], count, points[3])
    for place in range(count):
        points[2, place] = place
    for place in range(count):
        rank, point = np.uintp(points[3, place]), points[0, place]
        slot = np.uintp(points[2, rank])
        points[2, rank], distances[1, slot] = slot + np.uintp(1), distances[0, place]
        while slot > rank and points[1, slot - np.uintp(1)] > point:
            points[1, slot] = points[1, slot - np.uintp(1)]
            slot -= np.uintp(1)
        points[1, slot] = point
    for place in range(min(count, k)):
        distances[0, place], points[0, place] = distances[1, place], points[1, place]
    return min(count, k)


@inlined
def rough_kth(distances: Floats, count: int, k: int, bound: float) -> float:
    """An upper bound on the k-th smallest distance, tightened from `bound` by a few steps of bisection."""
    low, high = 0.0, bound
    if bound == np.inf:
        high = 0.0
        for place in range(count):
            high = max(high, distances[0, place])
    store(distances, count, repeat(np.inf))
    for _ in range(HALVINGS):
        middle, within = (low + high) / 2, 0
        for start in range(0, count, LANES):
            within += count_ones(at_most(load(distances, start), repeat(middle)))
        low, high = (middle, high) if within < k else (low, middle)
    return high


@inlined
def keep_within(distances: Floats, points: Integers, count: int, bound: float) -> int:
    """Drop a shortlist's candidates past the bound, and return how many are left."""
    left = 0
    for place in range(count):
        distance = distances[0, place]
        distances[0, np.uintp(left)], points[0, np.uintp(left)] = distance, points[0, place]
        left += distance <= bound
    return left
