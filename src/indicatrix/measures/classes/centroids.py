"""Each class's centre in one space, read from the input without copying it."""

import math
from collections.abc import Callable, Iterator
from functools import cached_property

import numpy as np

from indicatrix.kernels.compiled import inlined, kernel
from indicatrix.model.arrays import Flags, Floats, Integers
from indicatrix.model.classes import Classes
from indicatrix.spaces.coordinates import Coordinates
from indicatrix.spaces.differences import euclidean_coordinates
from indicatrix.sweep.scene import Scene

ORIGIN_SAMPLE = 9


class Centroids:
    """`centres` are offsets from an `origin` inside the cloud, so that a distant cloud costs no digits."""

    def __init__(self, coordinates: Coordinates, classes: Classes) -> None:
        coordinates.require_room(len(classes), "centroids")
        self._coordinates, self._codes = coordinates, classes.codes
        self.origin = coordinates.middle(ORIGIN_SAMPLE)
        sums, spots = np.zeros((2, len(classes), coordinates.width))
        seen, spread = np.zeros((2, len(classes)), dtype=bool)
        for _, batch in self.batches():
            _add_offsets(*batch, self.origin, sums, spots, seen, spread)
        # A class at one spot is exactly there, however its sum was rounded.
        self.centres = np.where(spread[:, None], sums / classes.sizes[:, None], spots)

    def batches(self) -> Iterator[tuple[slice, tuple[Floats, Integers, Integers]]]:
        """Runs of points, each as a table, their places in it and their classes."""
        for rows in self._coordinates.batches(len(self._codes)):
            yield rows, (*self._coordinates.locate(rows), self._codes[rows])

    def for_each_point(self, fill: Callable[..., None]) -> Floats:
        """What `fill(points, at, codes, origin, centres, out)` writes, over all batches."""
        out = np.empty(len(self._codes))
        for rows, batch in self.batches():
            fill(*batch, self.origin, self.centres, out[rows])
        return out

    @cached_property
    def to_own(self) -> Floats:
        """Each point's distance to its own class's centre."""
        return self.for_each_point(_to_own_centre)


def centroids(scene: Scene, role: str) -> Centroids:
    return Centroids(euclidean_coordinates(scene.space(role)), scene.classes)


@inlined
def squared_offset(points: Floats, row: int, origin: Floats, centres: Floats, code: int) -> float:
    total = 0.0
    for feature in range(len(origin)):
        gap = points[np.uintp(row), feature] - origin[feature] - centres[np.uintp(code), feature]
        total += gap * gap
    return total


@kernel
def _add_offsets(
    points: Floats,
    at: Integers,
    codes: Integers,
    origin: Floats,
    sums: Floats,
    spots: Floats,
    seen: Flags,
    spread: Flags,
) -> None:
    """Also notes where each class was first `seen`, and whether it has `spread` from that spot."""
    for place in range(len(at)):
        point, code = points[np.uintp(at[place])], np.uintp(codes[place])
        total = sums[code]
        for feature in range(len(point)):
            total[feature] += point[feature] - origin[feature]
        if not spread[code]:
            for feature in range(len(origin)):
                offset = point[feature] - origin[feature]
                spread[code] |= seen[code] and offset != spots[code, feature]
                spots[code, feature] = offset
            seen[code] = True


@kernel
def _to_own_centre(
    points: Floats, at: Integers, codes: Integers, origin: Floats, centres: Floats, out: Floats
) -> None:
    for place in range(len(at)):
        out[place] = math.sqrt(squared_offset(points, at[place], origin, centres, codes[place]))
