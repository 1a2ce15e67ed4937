"""Each point's summed distances to each class, which silhouette and average_between_within share."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from indicatrix.kernels.compiled import kernel, summing_kernel
from indicatrix.model.arrays import Floats, Integers
from indicatrix.spaces.space import Space
from indicatrix.sweep.block import Block
from indicatrix.sweep.pair_sum import PairSum, Tile, band_span
from indicatrix.sweep.scene import Scene

# A point's totals. A class can span several bands, so a band sets aside the sums to its first and last
# classes, and the running totals hold in LAST the sum to the class that is not yet complete.
OWN, OTHERS, NEAREST_OTHER, FIRST, LAST = range(5)


class Grouping:
    """The layout renumbered class by class, so that a class's distances lie side by side."""

    def __init__(self, scene: Scene) -> None:
        members = scene.classes.members
        self.space, self.codes = scene.layout.renumbered(members), scene.classes.codes[members]
        self.starts, self.place_of = scene.classes.starts, scene.classes.places


class ClassSums(NamedTuple):
    """Summed distances to the own class and to all others, and the least mean distance to another."""

    own: Floats
    others: Floats
    nearest_other: Floats


@summing_kernel
def _sum_by_class(
    distances: Floats, rows: Integers, offset: int, codes: Integers, starts: Integers, parts: Floats
) -> None:
    """The tile's columns begin at the place `offset`."""
    for row in range(len(rows)):
        for band in range(len(parts)):
            first, last = band_span(band, distances.shape[1])
            start, stop = offset + np.intp(first), offset + np.intp(last)
            own = others = total = 0.0
            nearest_other = np.inf
            for code in range(codes[start], codes[stop - 1] + 1):
                low, high, total = max(starts[code], start), min(starts[code + 1], stop), 0.0
                for other in range(np.uintp(low - offset), np.uintp(high - offset)):
                    total += distances[row, other]
                if low == start:
                    parts[band, row, FIRST] = total
                if code == codes[rows[row]]:
                    own = total
                else:
                    others += total
                    if high - low == starts[code + 1] - starts[code]:
                        nearest_other = min(nearest_other, total / (high - low))
            parts[band, row, OWN], parts[band, row, OTHERS] = own, others
            parts[band, row, NEAREST_OTHER], parts[band, row, LAST] = nearest_other, total


@kernel
def _merge_by_class(
    totals: Floats, parts: Floats, rows: Integers, columns: tuple[int, int], codes: Integers, starts: Integers
) -> None:
    for band in range(len(parts)):
        first, last = band_span(band, columns[1] - columns[0])
        start, stop = columns[0] + np.intp(first), columns[0] + np.intp(last)
        code = codes[start]
        began_earlier, ends_here = starts[code] < start, starts[code + 1] <= stop
        for row in range(len(rows)):
            old, new = totals[row], parts[band, row]
            to_first = new[FIRST] + (old[LAST] if began_earlier else 0.0)
            least = min(old[NEAREST_OTHER], new[NEAREST_OTHER])
            if ends_here and code != codes[rows[row]]:
                least = min(least, to_first / (starts[code + 1] - starts[code]))
            old[OWN] += new[OWN]
            old[OTHERS] += new[OTHERS]
            old[NEAREST_OTHER], old[LAST] = least, new[LAST] if ends_here else to_first


@dataclass(frozen=True)
class SumsByClass(PairSum[ClassSums]):
    """Each anchor's `ClassSums`. Its tiles are numbered as the grouping is.

    With `only_grand_totals`, nothing has a meaning but the sums of `own` and of `others` over all points.
    """

    grouping: Grouping
    only_grand_totals: bool = False
    initial = (0.0, 0.0, np.inf, 0.0, 0.0)

    @property
    def own_layout(self) -> Space:
        return self.grouping.space

    def fill_parts(self, tile: Tile, parts: Floats) -> None:
        codes, starts = self.grouping.codes, self.grouping.starts
        _sum_by_class(tile.distances("layout"), tile.rows, tile.columns.start, codes, starts, parts)

    def merge(self, totals: Floats, parts: Floats, rows: Integers, columns: slice) -> None:
        span = columns.start, columns.stop
        _merge_by_class(totals, parts, rows, span, self.grouping.codes, self.grouping.starts)

    def finish(self, totals: Floats, size: int) -> ClassSums:
        return _class_sums(totals[self.grouping.place_of])

    def of(self, block: Block) -> ClassSums:
        space, places = self.grouping.space, self.grouping.place_of[block.rows]
        distances = block.scratch.array("grouped", (len(places), space.size))
        space.estimate(places, distances)
        return _class_sums(self.totals_of(Tile(places, slice(0, space.size), lambda role: distances)))


def _class_sums(totals: Floats) -> ClassSums:
    return ClassSums(*np.ascontiguousarray(totals[:, :FIRST].T))


def count_classmates(scene: Scene) -> Integers:
    return scene.classes.sizes[scene.classes.codes[scene.anchors]] - 1
