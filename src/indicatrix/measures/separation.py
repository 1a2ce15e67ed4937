"""Class measures built from each point's distances to each class."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from indicatrix.compiled import kernel, summing_kernel
from indicatrix.measures.centroids import CLASS_FACTS, RATIO_FACTS, ratio, rivalry
from indicatrix.model.arrays import Floats, Integers
from indicatrix.model.measure import measure
from indicatrix.model.options import choice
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
        codes = scene.classes.codes
        members = np.argsort(codes.astype(np.min_scalar_type(len(scene.classes))), kind="stable")
        self.space = scene.layout.renumbered(members)
        self.starts = np.append(0, np.cumsum(scene.classes.sizes))
        self.place_of = np.empty_like(members)
        self.place_of[members] = np.arange(len(members))


def _grouped_distances(block: Block, grouping: Grouping) -> Floats:
    out = block.scratch.array("grouped", (len(block.rows), grouping.space.size))
    grouping.space.fill(grouping.place_of[block.rows], out)
    return out


class ClassSums(NamedTuple):
    """Summed distances to the own class and to all others, and the least mean distance to another."""

    own: Floats
    others: Floats
    to_rival: Floats


@summing_kernel
def _sum_by_class(distances: Floats, starts: Integers, own_codes: Integers, out: Floats) -> None:
    for row in range(len(distances)):
        line = distances[row]
        others, to_rival = 0.0, np.inf
        for code in range(len(starts) - 1):
            total = 0.0
            for other in range(np.uintp(starts[code]), np.uintp(starts[code + 1])):
                total += line[other]
            if code == own_codes[row]:
                out[0, row] = total
            else:
                others, to_rival = others + total, min(to_rival, total / (starts[code + 1] - starts[code]))
        out[1, row], out[2, row] = others, to_rival


@dataclass(frozen=True)
class SumsByClass(Tally[ClassSums]):
    grouping: Grouping

    def of(self, block: Block) -> ClassSums:
        out, distances = np.empty((3, len(block.rows))), block.shared(_grouped_distances, self.grouping)
        _sum_by_class(distances, self.grouping.starts, block.classes.codes[block.rows], out)
        return ClassSums(*out)


class ClassExtremes(NamedTuple):
    """The nearest classmate is infinitely far from a singleton."""

    nearest_classmate: Floats
    farthest_classmate: Floats
    nearest_stranger: Floats


@kernel
def _extremes(bits: Integers, places: Integers, starts: Integers, own_codes: Integers, out: Integers) -> None:
    """Distances are compared by their bits, because minima of integers vectorise."""
    infinity = 0x7FF << 52
    for row in range(len(bits)):
        line = bits[row]
        start, stop = starts[own_codes[row]], starts[own_codes[row] + 1]
        classmate = stranger = infinity
        farthest = 0
        for low, high in ((start, places[row]), (places[row] + 1, stop)):
            for other in range(np.uintp(low), np.uintp(high)):
                classmate, farthest = min(classmate, line[other]), max(farthest, line[other])
        for low, high in ((0, start), (stop, len(line))):
            for other in range(np.uintp(low), np.uintp(high)):
                stranger = min(stranger, line[other])
        out[0, row], out[1, row], out[2, row] = classmate, farthest, stranger


@dataclass(frozen=True)
class ExtremesByClass(Tally[ClassExtremes]):
    grouping: Grouping

    def of(self, block: Block) -> ClassExtremes:
        out, distances = np.empty((3, len(block.rows))), block.shared(_grouped_distances, self.grouping)
        places, codes = self.grouping.place_of[block.rows], block.classes.codes[block.rows]
        _extremes(distances.view(np.int64), places, self.grouping.starts, codes, out.view(np.int64))
        return ClassExtremes(*out)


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
    codes = random.permuted(np.tile(classes.codes, (CHANCE_SHUFFLES, 1)), axis=1)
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
    citation="Rousseeuw, Journal of Computational and Applied Mathematics 20 (1987)",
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
    citation="Lewis, Ackerman and de Sa, Proceedings of the Cognitive Science Society 34 (2012)",
    aliases=("abw",),
)
async def average_between_within(scene: Scene) -> Outcome:
    """How many times farther apart points of different classes are than classmates."""
    sums, classmates = await scene.tally(SumsByClass(scene.shared(Grouping))), _classmates(scene)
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


@measure(
    **RATIO_FACTS,
    direction="higher",
    options=(
        choice("separation", ("points", "centroid"), "Measure gaps between nearest points, or centroids."),
    ),
    formula="The least distance between points of different classes, over the largest class diameter.",
    conventions=("It is 0 when two classes touch, and otherwise infinite when every class is one spot.",),
    citation="Dunn, Journal of Cybernetics 4 (1974)",
    aliases=("dunn",),
)
async def dunn_index(scene: Scene, separation: str) -> Outcome:
    """The narrowest gap between classes over the width of the widest."""
    extremes = await scene.tally(ExtremesByClass(scene.shared(Grouping)))
    gap = extremes.nearest_stranger.min() if separation == "points" else scene.shared(rivalry)[1]
    return Outcome(ratio(gap, extremes.farthest_classmate.max()))


@measure(
    **CLASS_FACTS,
    direction="higher",
    range=(-math.inf, math.inf),
    local_kind="partial-mean",
    sampling="anchors",
    scale_dependent=True,
    formula="Per point, the distance to the nearest of another class minus that to the nearest classmate.",
    conventions=("A point alone in its class is excluded.", "Coincident points count, at distance 0."),
    citation="Gilad-Bachrach, Navot and Tishby, ICML (2004), without their factor 1/2",
    aliases=("hm",),
)
async def hypothesis_margin(scene: Scene) -> Outcome:
    """How much nearer a point's nearest classmate is than its nearest stranger."""
    extremes = await scene.tally(ExtremesByClass(scene.shared(Grouping)))
    margins = (extremes.nearest_stranger - extremes.nearest_classmate) * scene.layout.unit
    return Outcome.partial_mean(np.where(_classmates(scene) > 0, margins, np.nan))
