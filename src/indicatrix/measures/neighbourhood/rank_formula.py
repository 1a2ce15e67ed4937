"""What the rank measures share: each is an affine function of one sum over ranks.

The same function turns one point's sum into its score, the mean sum at every k into a curve, and the sum
expected of a shuffled layout into the chance level.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from indicatrix.measures.chance_with_ties import corrected, independent_totals, tied_ranks
from indicatrix.measures.neighbourhood import FACTS
from indicatrix.measures.neighbourhood.coranking import (
    NeighbourErrors,
    Overlap,
    RankTotals,
)
from indicatrix.model.arrays import Floats
from indicatrix.model.measure import Measure
from indicatrix.model.options import neighbourhood_size
from indicatrix.model.outcome import Chance, Outcome
from indicatrix.sweep.scene import Scene
from indicatrix.sweep.tally import Role


@dataclass(frozen=True)
class RankFormula:
    """A rank measure: `score_of(sum, k, n)` scores the sum called `over` of the k nearest in `chosen_in`."""

    over: Literal["overlap", "excess", "relative"]
    chosen_in: Role
    score_of: Callable[[Any, Any, int], Any]
    k_max: Callable[[int], int]

    async def __call__(self, scene: Scene, k: int) -> Outcome:
        if self.over == "overlap":
            sums = await scene.tally(Overlap(k))
        else:
            sums = getattr(await scene.tally(NeighbourErrors(self.chosen_in, k)), self.over)
        return Outcome.mean(self.score_of(sums, k, scene.size), chance=self.chance(scene, k))

    def curve(self, totals: RankTotals, n: int, k_max: int) -> Floats:
        sums = (
            totals.overlap() if self.over == "overlap" else getattr(totals.errors(self.chosen_in), self.over)
        )
        return self.score_of(sums[:k_max], np.arange(1, k_max + 1), n)

    def chance_curves(self, scene: Scene, k_max: int) -> tuple[Floats, Floats]:
        """Chance at every k: by the closed form, and corrected for the scene's ties."""
        closed_form = self.curve(independent_totals(scene.size, k_max), scene.size, k_max)
        ties = scene.shared(tied_ranks)
        return closed_form, self.curve(ties.totals, scene.size, k_max) if ties else closed_form

    def chance(self, scene: Scene, k: int) -> Chance:
        return corrected(*(curve[-1] for curve in self.chance_curves(scene, k)))


def rank_measure(compute: RankFormula, limit: str, **facts: Any) -> Measure:
    return Measure(compute=compute, options=(neighbourhood_size(compute.k_max, limit),), **FACTS, **facts)
