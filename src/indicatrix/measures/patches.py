"""Does the patch round each point keep its proportions? Each space contributes its own k nearest."""

import math
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from indicatrix.compiled import summing_kernel
from indicatrix.measures.neighbourhood import TIES
from indicatrix.model.arrays import Floats, Integers
from indicatrix.model.bibliography import cite
from indicatrix.model.errors import UndefinedError
from indicatrix.model.measure import measure
from indicatrix.model.options import neighbourhood_size
from indicatrix.model.outcome import Chance, Outcome
from indicatrix.spaces.tree import tree_serves
from indicatrix.sweep.block import Block, Distances, along_rows
from indicatrix.sweep.scene import Scene
from indicatrix.sweep.tally import Role, Tally

CHANCE_STREAM = 132
CHANCE_PAIRS = 1024
FACTS: dict[str, Any] = {
    "family": "structure",
    "local_kind": "mean",
    "sampling": "anchors",
    "options": (neighbourhood_size(),),
}


def _distances_to(distances: Distances, targets: Integers) -> Floats:
    k = targets.shape[1]
    if tree_serves(distances.space, k):
        return distances.space.pairs(np.repeat(distances.rows, k), targets.ravel()).reshape(-1, k)
    return along_rows(distances.values, targets)


class Stretches(NamedTuple):
    """An anchor's topographic product, and the part of it that the pairing of rows does not touch."""

    product: Floats
    own: Floats


@dataclass(frozen=True)
class TopographicSums(Tally[Stretches]):
    k: int

    def of(self, block: Block) -> Stretches:
        data, layout, k = block.data, block.layout, self.k
        # The l-th ratio enters the l-th and every later running mean.
        weights = np.cumsum(1 / np.arange(k, 0, -1))[::-1] / (2 * k)
        with np.errstate(divide="ignore", invalid="ignore"):
            own = np.log(layout.nearest_distances(k) / data.nearest_distances(k))
            crossed = np.log(_distances_to(data, layout.nearest(k)) / _distances_to(layout, data.nearest(k)))
            return Stretches(((own + crossed) * weights).sum(axis=1), (own * weights).sum(axis=1))

    @property
    def only_neighbours(self) -> dict[Role, int]:
        return {"data": self.k, "layout": self.k}


def _chance(scene: Scene, own: float) -> Chance:
    """A shuffle makes the other space's neighbours random points. The weights of the ratios sum to 1/2."""
    random, count = scene.random(CHANCE_STREAM), min(CHANCE_PAIRS, 4 * scene.size)
    first = random.integers(0, scene.size, count)
    second = (first + random.integers(1, scene.size, count)) % scene.size
    h, g = scene.data.pairs(first, second), scene.layout.pairs(first, second)
    apart = (h > 0) & (g > 0)
    halves = np.log(h[apart] / g[apart]) / 2
    return Chance(own + halves.mean(), estimated=True, stderr=halves.std() / math.sqrt(len(halves)))


@measure(
    **FACTS,
    direction="none",
    range=(-math.inf, math.inf),
    formula="Per point, the mean over m = 1..k of (1/2m) Σ_{l≤m} log(h(b_l) g(b_l) / (h(a_l) g(a_l))), where "
    "a_l and b_l are its l-th nearest in the data and the layout.",
    conventions=(
        "0 is best. Above 0, the layout's false neighbours outweigh its torn ones; below 0, the reverse. "
        "The two can cancel.",
        "It is undefined when two points coincide in either space.",
        TIES,
    ),
    chance="estimated from the mean of log(h/g) over random pairs",
    citation=cite("bauer1992"),
    aliases=("topo",),
)
async def topographic_product(scene: Scene, k: int) -> Outcome:
    """Whether the layout folds the data onto itself (above 0) or tears it apart (below 0)."""
    product, own = await scene.tally(TopographicSums(k))
    if coincident := np.count_nonzero(~np.isfinite(product)):
        raise UndefinedError(
            f"{coincident} of {len(product)} points coincide with another in the data or the layout, and it "
            "divides by their distance. Drop the duplicates."
        )
    return Outcome.mean(product, chance=_chance(scene, own.mean()))


@summing_kernel
def _patch_moments(
    points: Floats, nearest: Integers, partners: Floats, cross: Floats, spread: Floats
) -> None:
    """Each patch's sum of squares about its mean, and its products with its centred partner's columns."""
    k, width = nearest.shape[1], points.shape[1]
    offset, total = np.empty(width), np.empty(width)
    for row in range(len(nearest)):
        # Measuring from one of the patch's own points keeps a distant origin from costing digits.
        origin, squares = points[nearest[row, 0]], 0.0
        total.fill(0.0)
        for place in range(1, k):
            point = points[nearest[row, place]]
            for feature in range(width):
                offset[feature] = point[feature] - origin[feature]
                total[feature] += offset[feature]
                squares += offset[feature] * offset[feature]
            for axis in range(partners.shape[2]):
                weight, products = partners[row, place, axis], cross[row, axis]
                for feature in range(width):
                    products[feature] += weight * offset[feature]
        for feature in range(width):
            squares -= total[feature] * total[feature] / k
        spread[row] = squares


class PatchFits(NamedTuple):
    """Sums of squares of the two centred patches, and their largest inner product under rotation."""

    data: Floats
    layout: Floats
    matched: Floats


@dataclass(frozen=True)
class Alignments(Tally[PatchFits]):
    k: int

    def of(self, block: Block) -> PatchFits:
        points = block.data.space.points
        drawn = block.layout.space.points.take(block.layout.nearest(self.k), axis=0)
        drawn = drawn - drawn[:, :1]
        drawn -= np.einsum("rpa->ra", drawn)[:, None] / self.k
        cross, spread = np.zeros((len(drawn), drawn.shape[2], points.shape[1])), np.empty(len(drawn))
        _patch_moments(points, block.data.nearest(self.k), drawn, cross, spread)
        if drawn.shape[2] > points.shape[1]:
            drawn = drawn @ np.linalg.svd(cross, full_matrices=False)[0]
        matched = np.linalg.svd(cross, compute_uv=False).sum(axis=1)
        return PatchFits(spread, np.einsum("rpa,rpa->r", drawn, drawn), matched)

    @property
    def only_neighbours(self) -> dict[Role, int]:
        return {"data": self.k, "layout": self.k}


@measure(
    **FACTS,
    direction="lower",
    range=(0, math.inf),
    scale_dependent=True,
    formula="Per point, the least |A - BR|²/|A|² over rotations and reflections R, where A and B are the "
    "centred coordinates of its k nearest in the data and in the layout.",
    conventions=(
        "As in zadu, the l-th nearest in the data is paired with the l-th nearest in the layout, which need "
        "not be the same point. Goldberg and Ritov use the data's neighbours in both.",
        "A layout with more columns than the data is first projected onto the directions that fit best.",
        TIES,
    ),
    citation=f"After {cite('goldberg2009')}",
    aliases=("proc",),
)
async def procrustes(scene: Scene, k: int) -> Outcome:
    """How far each neighbourhood in the layout is from a rigid copy of the one in the data."""
    # Reading the coordinates now refuses other metrics before the pass.
    _ = scene.data.points, scene.layout.points
    fits = await scene.tally(Alignments(k))
    if collapsed := np.count_nonzero(fits.data <= 0):
        raise UndefinedError(
            f"for {collapsed} of {len(fits.data)} points, the {k} nearest in the data lie at one spot, "
            "which has no shape. Raise k or drop the duplicates."
        )
    ratio = scene.layout.unit / scene.data.unit
    with np.errstate(over="ignore"):
        return Outcome.mean(np.maximum(1 + ratio * (ratio * fits.layout - 2 * fits.matched) / fits.data, 0.0))
