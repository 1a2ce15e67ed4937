"""Does each point sit in as crowded a place? Two comparisons of Gaussian density estimates."""

import math
import sys
from dataclasses import dataclass
from typing import Any

import numpy as np

from indicatrix.kernels.compiled import summing_kernel
from indicatrix.kernels.exponential import decay
from indicatrix.model.arrays import Floats
from indicatrix.model.bibliography import cite
from indicatrix.model.measure import measure
from indicatrix.model.options import number
from indicatrix.model.outcome import Outcome
from indicatrix.sweep.block import Block
from indicatrix.sweep.scene import Scene
from indicatrix.sweep.tally import Role, Tally

FACTS: dict[str, Any] = {
    "family": "structure",
    "direction": "lower",
    "local_kind": "sum",
    "options": (number("sigma", 0.1, "The kernel's squared width, as a fraction of the squared diameter."),),
    "conventions": (
        "A point's density is Σ exp(-(distance/diameter)²/sigma) over all points, itself included. "
        "p in the data and q in the layout are densities scaled to sum to 1.",
        "Densities in many dimensions are nearly even, so evenly spread noise can score better than a real "
        "layout. Read it against chance.",
    ),
}


@dataclass(frozen=True)
class Farthest(Tally[Floats]):
    role: Role

    def of(self, block: Block) -> Floats:
        return block.space(self.role).values.max(axis=1)


@summing_kernel
def _sum_gaussians(distances: Floats, rate: float, out: Floats) -> None:
    for row in range(len(distances)):
        values, total = distances[row], 0.0
        for other in range(len(values)):
            total += decay(values[other] * values[other] * rate)
        out[row] = total


@dataclass(frozen=True)
class GaussianSums(Tally[Floats]):
    role: Role
    width_squared: float

    def of(self, block: Block) -> Floats:
        out = np.empty(len(block.rows))
        _sum_gaussians(block.space(self.role).values, -1 / max(self.width_squared, sys.float_info.min), out)
        return out


async def _densities(scene: Scene, sigma: float) -> tuple[Floats, Floats]:
    """p and q, times N."""
    h, g = (float(reach.max()) for reach in await scene.tallies(Farthest("data"), Farthest("layout")))
    p, q = await scene.tallies(GaussianSums("data", sigma * h * h), GaussianSums("layout", sigma * g * g))
    return p / p.mean(), q / q.mean()


@measure(
    **FACTS,
    range=(0, 2),
    formula="Σ |p - q|.",
    chance="(1/N) Σ_i Σ_j |p_i - q_j|",
    citation=cite("chazal2011"),
    aliases=("dtm",),
)
async def distance_to_measure(scene: Scene, sigma: float) -> Outcome:
    """The total difference between the points' densities in the data and in the layout."""
    p, q = await _densities(scene, sigma)
    n, ascending = scene.size, np.sort(q)
    below, totals = np.searchsorted(ascending, p), np.append(0.0, np.cumsum(ascending))
    chance = np.mean(p * (2 * below - n) + totals[-1] - 2 * totals[below]) / n
    local = np.abs(p - q) / n
    return Outcome(local.sum(), local=local, chance=max(chance, 0.0))


@measure(
    **FACTS,
    range=(0, math.inf),
    formula="Σ p log(p/q). A point's contribution is p log(p/q) - p + q, which is never negative.",
    chance="Σ p log p - mean(log q)",
    citation=f"As in {cite('moor2020')}",
    aliases=("kl_div", "kl"),
)
async def kl_divergence(scene: Scene, sigma: float) -> Outcome:
    """How far the points' densities in the layout diverge from those in the data. Not t-SNE's loss."""
    p, q = await _densities(scene, sigma)
    excess = (q - p) / p
    local = p * (excess - np.log1p(excess)) / scene.size
    return Outcome(local.sum(), local=local, chance=max((p * np.log(p) - np.log(q)).mean(), 0.0))
