"""Picks the nearest few from a list of candidates.

Inserting each candidate into a sorted list costs a mispredicted branch a time. Counting, for each, how many
are nearer takes more steps, but they run eight at once and never branch.
"""

import numpy as np

from indicatrix.compiled import inlined
from indicatrix.lanes import LANES, count_less, load, repeat, store
from indicatrix.model.arrays import Floats, Integers


@inlined
def shortlist(most: int) -> tuple[Floats, Integers]:
    """Room for `most` candidates' distances and numbers, in row 0 of each array. The rest is scratch."""
    return np.zeros((2, most + LANES)), np.empty((4, most + LANES), dtype=np.int64)


@inlined
def count_nearer(distances: Floats, count: int, nearer: Integers) -> None:
    """For each of the first `count` distances. Both arrays must reach to the end of the last lane."""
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
