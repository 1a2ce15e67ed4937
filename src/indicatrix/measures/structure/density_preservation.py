"""Density preservation: whether the regions that are dense in the data are dense in the layout."""

from dataclasses import dataclass

import numpy as np

from indicatrix.measures.distance.pearson_and_residual_variance import correlation
from indicatrix.model.arrays import Floats
from indicatrix.model.bibliography import cite
from indicatrix.model.errors import UndefinedError
from indicatrix.model.measure import measure
from indicatrix.model.options import choice, neighbourhood_size
from indicatrix.model.outcome import Outcome
from indicatrix.sweep.block import Block
from indicatrix.sweep.scene import Scene
from indicatrix.sweep.tally import Role, Tally


@dataclass(frozen=True)
class Radii(Tally[Floats]):
    """The mean distance to the k nearest."""

    role: Role
    k: int

    def of(self, block: Block) -> Floats:
        return block.space(self.role).nearest_distances(self.k).mean(axis=1)

    @property
    def only_neighbours(self) -> dict[Role, int]:
        return {self.role: self.k}


def mid_ranks(values: Floats) -> Floats:
    """Ranks from 1, equal values sharing their mean rank."""
    _, group, sizes = np.unique(values, return_inverse=True, return_counts=True)
    return (np.cumsum(sizes) - (sizes - 1) / 2)[group]


@measure(
    family="structure",
    direction="higher",
    range=(-1, 1),
    sampling="anchors",
    options=(neighbourhood_size(), choice("method", ("pearson", "spearman"), "The kind of correlation.")),
    formula="The correlation, over points, of the log of the mean distance to the k nearest in each space.",
    conventions=("A point whose radius is 0 in either space is left out; details['excluded'] counts them.",),
    chance="0",
    citation=f"After {cite('narayan2021')}, whose radii are weighted",
)
async def density_preservation(scene: Scene, k: int, method: str) -> Outcome:
    """Do points from dense regions of the data lie in dense regions of the layout?"""
    radii = np.array(await scene.tallies(Radii("data", k), Radii("layout", k)))
    kept = radii.min(axis=0) > 0
    excluded = int((~kept).sum())
    if kept.sum() < 2:
        raise UndefinedError(
            f"{excluded} of {len(kept)} points coincide with all of their {k} nearest. Raise k."
        )
    # Radii that are equal to within rounding have logs near 0. Adding 1 leaves the correlation as it is, and
    # lets its test for constant values, which is relative to their mean, recognise them.
    x, y = (mid_ranks(r) if method == "spearman" else 1 - np.log(r / r.max()) for r in radii[:, kept])
    r = correlation(x, y, "neighbourhood radii")
    return Outcome.of_averages(r.terms, r.combine, chance=0.0, details={"excluded": excluded})
