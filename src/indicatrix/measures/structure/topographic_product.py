"""The topographic product, which tells a layout that folds the data from one that tears it."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from indicatrix.measures.neighbourhood import TIES
from indicatrix.measures.structure import LOCAL_SHAPE_FACTS
from indicatrix.model.arrays import Floats
from indicatrix.model.bibliography import cite
from indicatrix.model.errors import UndefinedError
from indicatrix.model.measure import measure
from indicatrix.model.outcome import Chance, Outcome
from indicatrix.model.random_streams import Stream, random_pairs
from indicatrix.sweep.block import Block
from indicatrix.sweep.scene import Scene
from indicatrix.sweep.tally import Role, Tally

CHANCE_PAIRS = 1024


class Stretches(NamedTuple):
    """An anchor's topographic product, and the part of it that shuffling the layout would not change."""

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
            crossed = np.log(data.distances_to(layout.nearest(k)) / layout.distances_to(data.nearest(k)))
            return Stretches(((own + crossed) * weights).sum(axis=1), (own * weights).sum(axis=1))

    @property
    def only_neighbours(self) -> dict[Role, int]:
        return {"data": self.k, "layout": self.k}


def _chance(scene: Scene, own: float) -> Chance:
    """Estimate chance from random pairs, since a shuffle makes the other space's neighbours random points.

    The log ratios are halved because their weights sum to 1/2.
    """
    random, count = scene.random(Stream.TOPOGRAPHIC_PRODUCT_CHANCE), min(CHANCE_PAIRS, 4 * scene.size)
    first, second = random_pairs(random, scene.size, count)
    h, g = scene.data.pairs(first, second), scene.layout.pairs(first, second)
    apart = (h > 0) & (g > 0)
    halves = np.log(h[apart] / g[apart]) / 2
    return Chance(own + halves.mean(), estimated=True, stderr=halves.std() / math.sqrt(len(halves)))


@measure(
    **LOCAL_SHAPE_FACTS,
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
