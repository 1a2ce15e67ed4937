"""Stresses that care most about short distances: in the data (Sammon) or in the layout (curvilinear)."""

import math
import sys
from dataclasses import dataclass
from typing import Any

import numpy as np

from indicatrix.kernels.compiled import summing_kernel
from indicatrix.kernels.exponential import decay
from indicatrix.measures.distance import FACTS, PAIRS
from indicatrix.measures.distance.moments import PairMoments
from indicatrix.measures.distance.stress import common_scales
from indicatrix.model.arrays import Floats
from indicatrix.model.bibliography import cite
from indicatrix.model.errors import UndefinedError
from indicatrix.model.measure import measure
from indicatrix.model.options import choice, number
from indicatrix.model.outcome import Chance, Outcome
from indicatrix.spaces.space import typical_distance
from indicatrix.sweep.block import Block
from indicatrix.sweep.scene import Scene
from indicatrix.sweep.tally import Tally

HALVES = "A point's contribution is half of each of its pairs' terms."
WEIGHTED: dict[str, Any] = FACTS | {
    "direction": "lower",
    "range": (0, math.inf),
    "local_kind": "sum",
    "scale_dependent": True,
}


def _ratio_of_sums(errors: Floats, sizes: Floats, factor: float, **rest: Any) -> Outcome:
    """Σ errors over Σ sizes, converted back to the data's unit.

    The errors are divided by `factor` twice, since its square could overflow or vanish.
    """
    with np.errstate(over="ignore", divide="ignore"):
        errors = errors / factor / factor
    return Outcome.of_averages((errors, sizes), np.divide, local=errors / sizes.sum(), **rest)


@summing_kernel
def _sammon_rows(data: Floats, layout: Floats, h_scale: float, g_scale: float, out: Floats) -> None:
    for row in range(len(data)):
        h, g = data[row], layout[row]
        error = inverses = apart = 0.0
        for other in range(len(h)):
            inverse = 1.0 / h[other] if h[other] > 0 else 0.0
            gap = h_scale * h[other] - g_scale * g[other]
            error += gap * gap * inverse
            inverses += inverse
            apart += 1.0 if h[other] > 0 else 0.0
        out[row, 0], out[row, 1], out[row, 2] = error, inverses, apart


@dataclass(frozen=True)
class SammonSums(Tally[Floats]):
    """Over the pairs with h > 0, the means of the weighted error, of 1/h and of 1."""

    scales: tuple[float, float]

    def of(self, block: Block) -> Floats:
        out = np.empty((len(block.rows), 3))
        _sammon_rows(block.data.values, block.layout.values, *self.scales, out)
        return out / (block.layout.space.size - 1)


@measure(
    **WEIGHTED | {"conventions": (PAIRS, "Pairs that coincide in the data are left out.", HALVES)},
    formula="Σ_{h>0} (h-g)²/h over Σh.",
    chance="Σ_{h>0} (h - 2 mean(g) + mean(g²)/h) over Σh",
    citation=cite("sammon1969"),
    aliases=("nlm", "sammon"),
)
async def sammon_stress(scene: Scene) -> Outcome:
    """The error in distances, counting most the pairs that are close in the data."""
    h_scale, g_scale = common_scales(scene)
    sums, moments = await scene.tallies(SammonSums((h_scale, g_scale)), PairMoments())
    errors, inverses, apart = np.ascontiguousarray(sums.T)
    ratio = scene.layout.unit / scene.data.unit
    with np.errstate(over="ignore"):
        moved = ratio * moments.g_squared.mean() * inverses.mean() - 2 * moments.g.mean() * apart.mean()
        chance = Chance(1 + ratio * moved / moments.h.mean(), estimated=scene.sampled)
    return _ratio_of_sums(errors, moments.h, h_scale, chance=chance)


@summing_kernel
def _curvilinear_rows(
    data: Floats,
    layout: Floats,
    scales: tuple[float, float],
    width: float,
    step: bool,
    nearest: Floats,
    out: Floats,
) -> None:
    h_scale, g_scale = scales
    rate = 1.0 / width
    for row in range(len(data)):
        h, g, least = data[row], layout[row], nearest[row]
        error = size = 0.0
        # The anchor itself has h = g = 0, so its weight does not matter as long as it is finite.
        for other in range(len(h)):
            weight = (
                (1.0 if g[other] <= width else 0.0) if step else decay(min((least - g[other]) * rate, 0.0))
            )
            gap = h_scale * h[other] - g_scale * g[other]
            error += gap * gap * weight
            size += h[other] * h[other] * weight
        out[row, 0], out[row, 1], out[row, 2] = error, size, least


@dataclass(frozen=True)
class CurvilinearSums(Tally[Floats]):
    """Weights are relative to the anchor's nearest point's, so that a narrow kernel cannot underflow."""

    scales: tuple[float, float]
    width: float
    step: bool

    def of(self, block: Block) -> Floats:
        out, nearest = np.empty((len(block.rows), 3)), block.layout.nearest_distances(1).ravel()
        _curvilinear_rows(
            block.data.values, block.layout.values, self.scales, self.width, self.step, nearest, out
        )
        return out


@measure(
    **WEIGHTED | {"conventions": (PAIRS, "The step kernel counts the pairs with g ≤ width.", HALVES)},
    options=(
        number(
            "width", None, "The kernel's reach, in the layout's units. Default: half the root mean square g."
        ),
        choice("kernel", ("exponential", "step"), "F(g) is exp(-g/width), or 1 up to width and 0 beyond."),
    ),
    formula="Σ(h-g)²F(g) over Σh²F(g).",
    citation=cite("demartines1997"),
    aliases=("cca", "cca_stress"),
)
async def curvilinear_stress(scene: Scene, width: float | None, kernel: str) -> Outcome:
    """The error in distances, counting most the pairs that are close in the layout."""
    unit, scales = scene.layout.unit, common_scales(scene)
    reach = typical_distance(scene.layout) / 2 if width is None else max(width / unit, sys.float_info.min)
    sums = await scene.tally(CurvilinearSums(scales, reach, kernel == "step"))
    errors, sizes, nearest = np.ascontiguousarray(sums.T)
    if kernel == "exponential":
        weights = np.exp((nearest.min() - nearest) / reach)
        errors, sizes = errors * weights, sizes * weights
    if not sizes.any():
        raise UndefinedError(
            f"no two distinct points lie within reach of width={reach * unit:g}. Raise width."
        )
    return _ratio_of_sums(errors, sizes, scales[0], params={"width": reach * unit})
