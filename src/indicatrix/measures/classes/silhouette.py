"""Class measures built from each point's distances to each class."""

import math

import numpy as np

from indicatrix.kernels.compiled import kernel
from indicatrix.measures.classes import CLASS_FACTS
from indicatrix.measures.classes.distance_sums import Grouping, SumsByClass, count_classmates
from indicatrix.model.arrays import Floats, Integers
from indicatrix.model.bibliography import cite
from indicatrix.model.measure import measure
from indicatrix.model.outcome import Chance, Outcome
from indicatrix.sweep.scene import Scene

CHANCE_STREAM = 104
CHANCE_SHUFFLES = 16
CHANCE_ANCHORS = 64
CHANCE_CELLS = 1 << 22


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
    return Outcome.mean(_widths(sums.own, count_classmates(scene), sums.to_rival), chance=chance)
