"""Each point's summed distances to each class, which silhouette and average_between_within share."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from indicatrix.kernels.compiled import summing_kernel
from indicatrix.model.arrays import Floats, Integers
from indicatrix.spaces.differences import DifferenceSpace
from indicatrix.sweep.block import Block
from indicatrix.sweep.scene import Scene
from indicatrix.sweep.tally import Tally


class Grouping:
    """The layout renumbered class by class, so that a class's distances lie side by side."""

    def __init__(self, scene: Scene) -> None:
        assert isinstance(scene.layout, DifferenceSpace)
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
    distances: Floats, starts: Integers, own_codes: Integers, firsts: Integers, out: Floats
) -> None:
    """Each row is read from its entry in `firsts` on."""
    for row in range(len(distances)):
        line = distances[row]
        others, nearest_other = 0.0, np.inf
        for code in range(len(starts) - 1):
            total = 0.0
            for other in range(np.uintp(max(starts[code], firsts[row])), np.uintp(starts[code + 1])):
                total += line[other]
            if code == own_codes[row]:
                out[0, row] = total
            else:
                others, nearest_other = (
                    others + total,
                    min(nearest_other, total / (starts[code + 1] - starts[code])),
                )
        out[1, row], out[2, row] = others, nearest_other


@dataclass(frozen=True)
class SumsByClass(Tally[ClassSums]):
    """Each anchor's `ClassSums`.

    `each_pair_once` halves the work by skipping earlier points. Only the totals over all anchors then mean
    anything.
    """

    grouping: Grouping
    each_pair_once: bool = False

    def of(self, block: Block) -> ClassSums:
        grouping, out = self.grouping, np.empty((3, len(block.rows)))
        places = block.rows if self.each_pair_once else grouping.place_of[block.rows]
        firsts = places * self.each_pair_once
        distances = block.scratch.array("grouped", (len(places), grouping.space.size))
        grouping.space.estimate_onward(places, int(firsts[0]), distances)
        _sum_by_class(distances, grouping.starts, grouping.codes[places], firsts, out)
        return ClassSums(*out)


def count_classmates(scene: Scene) -> Integers:
    return scene.classes.sizes[scene.classes.codes[scene.anchors]] - 1
