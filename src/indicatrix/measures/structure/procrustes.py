"""The Procrustes measure: how far each point's patch of k nearest neighbours is from a rigid copy."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from indicatrix.kernels.compiled import summing_kernel
from indicatrix.measures.neighbourhood import TIES
from indicatrix.measures.structure import LOCAL_SHAPE_FACTS
from indicatrix.model.arrays import Floats, Integers
from indicatrix.model.bibliography import cite
from indicatrix.model.errors import UndefinedError
from indicatrix.model.measure import measure
from indicatrix.model.outcome import Outcome
from indicatrix.sweep.block import Block
from indicatrix.sweep.scene import Scene
from indicatrix.sweep.tally import Role, Tally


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
    **LOCAL_SHAPE_FACTS,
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
