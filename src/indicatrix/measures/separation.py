"""Class measures built from each point's distances to each class."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from indicatrix.compiled import kernel, summing_kernel
from indicatrix.measures.centroids import CLASS_FACTS, RATIO_FACTS, ratio
from indicatrix.model.arrays import Floats, Integers
from indicatrix.model.bibliography import cite
from indicatrix.model.measure import measure
from indicatrix.model.outcome import Chance, Outcome
from indicatrix.spaces.differences import DifferenceSpace
from indicatrix.sweep.block import Block
from indicatrix.sweep.scene import Scene
from indicatrix.sweep.tally import Tally

CHANCE_STREAM = 104
CHANCE_SHUFFLES = 16
CHANCE_ANCHORS = 64
CHANCE_CELLS = 1 << 22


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
    to_rival: Floats


@summing_kernel
def _sum_by_class(
    distances: Floats, starts: Integers, own_codes: Integers, firsts: Integers, out: Floats
) -> None:
    """Each row is read from its entry in `firsts` on."""
    for row in range(len(distances)):
        line = distances[row]
        others, to_rival = 0.0, np.inf
        for code in range(len(starts) - 1):
            total = 0.0
            for other in range(np.uintp(max(starts[code], firsts[row])), np.uintp(starts[code + 1])):
                total += line[other]
            if code == own_codes[row]:
                out[0, row] = total
            else:
                others, to_rival = others + total, min(to_rival, total / (starts[code + 1] - starts[code]))
        out[1, row], out[2, row] = others, to_rival


@dataclass(frozen=True)
class SumsByClass(Tally[ClassSums]):
    """With `each_pair_once`, only the totals over all points have a meaning, and they take half the work."""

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


def _classmates(scene: Scene) -> Integers:
    return scene.classes.sizes[scene.classes.codes[scene.anchors]] - 1


def _widths(own: Floats, classmates: Integers, to_rival: Floats) -> Floats:
    to_own = own / np.maximum(classmates, 1)
    larger = np.maximum(to_own, to_rival)
    return np.divide(
        to_rival - to_own, larger, out=np.zeros_like(larger), where=(classmates > 0) & (larger > 0)
    )


@kernel
def _sum_by_shuffled_class(
    distances: Floats, codes: Integers, sizes: Integers, anchors: Integers, own: Floats, to_rival: Floats
) -> None:
    """`distances` has a column per anchor, and `codes` a row per shuffle."""
    sums = np.empty((len(sizes), len(anchors)))
    for shuffle in range(len(codes)):
        sums.fill(0.0)
        for point in range(len(distances)):
            line, totals = distances[point], sums[codes[shuffle, point]]
            for anchor in range(len(line)):
                totals[anchor] += line[anchor]
        for anchor in range(len(anchors)):
            own_code, least = codes[shuffle, anchors[anchor]], np.inf
            for code in range(len(sizes)):
                if code != own_code:
                    least = min(least, sums[code, anchor] / sizes[code])
            own[shuffle, anchor], to_rival[shuffle, anchor] = sums[own_code, anchor], least


def _quick_silhouette_chance(scene: Scene) -> Chance:
    """A few shuffles seen from a few anchors. Their spread is not a whole layout's, so it is left out."""
    random, classes = scene.random(CHANCE_STREAM), scene.classes
    anchors = random.choice(
        scene.size, min(scene.size, CHANCE_ANCHORS, max(4, CHANCE_CELLS // scene.size)), replace=False
    )
    codes = np.tile(classes.codes.astype(np.int32), (CHANCE_SHUFFLES, 1))
    random.permuted(codes, axis=1, out=codes)
    own, to_rival = np.empty((2, CHANCE_SHUFFLES, len(anchors)))
    distances = np.ascontiguousarray(scene.layout.distances(anchors).T)
    _sum_by_shuffled_class(distances, codes, classes.sizes, anchors, own, to_rival)
    widths = _widths(own, classes.sizes[codes[:, anchors]] - 1, to_rival)
    variance = sum(widths.mean(axis=axis).var(ddof=1) / widths.shape[1 - axis] for axis in (0, 1))
    return Chance(widths.mean(), estimated=True, stderr=math.sqrt(variance))


@measure(
    **CLASS_FACTS,
    direction="higher",
    range=(-1, 1),
    local_kind="mean",
    sampling="anchors",
    formula="Per point, (b-a)/max(a, b): a is the mean distance to its classmates, and b the least mean "
    "distance to another class.",
    conventions=("A point alone in its class scores 0.",),
    chance=f"estimated from {CHANCE_SHUFFLES} shuffles seen from {CHANCE_ANCHORS} points",
    citation=cite("rousseeuw1987"),
    aliases=("silhouette_score", "silhouette_samples", "ivm"),
)
async def silhouette(scene: Scene) -> Outcome:
    """Is a point nearer to its own class than to the next one?"""
    sums = await scene.tally(SumsByClass(scene.shared(Grouping)))
    chance = _quick_silhouette_chance(scene) if scene.wants_chance else None
    return Outcome.mean(_widths(sums.own, _classmates(scene), sums.to_rival), chance=chance)


@measure(
    **RATIO_FACTS,
    direction="higher",
    sampling="anchors",
    formula="The mean distance over pairs from different classes, over the mean over pairs from one class.",
    citation=cite("lewis2012"),
    aliases=("abw",),
)
async def average_between_within(scene: Scene) -> Outcome:
    """How many times farther apart points of different classes are than classmates."""
    sums = await scene.tally(SumsByClass(scene.shared(Grouping), each_pair_once=not scene.sampled))
    classmates = _classmates(scene)
    return Outcome.of_averages(
        (
            sums.others,
            (scene.size - 1 - classmates).astype(np.float64),
            sums.own,
            classmates.astype(np.float64),
        ),
        lambda between, strangers, within, mates: (
            ratio(between / strangers, within / mates) if mates else math.nan
        ),
    )
