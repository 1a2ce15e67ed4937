"""Do points keep their neighbours? Each measure is a line through one sum over ranks.

The same line turns one point's sum into its score, the mean sum at every k into a curve,
and the sum expected of a shuffle into chance.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal

import numpy as np

from indicatrix.measures.coranking import (
    AllRanks,
    NeighbourErrors,
    Overlap,
    RankTotals,
    WeightedOverlap,
    rnx_weights,
)
from indicatrix.measures.tied_chance import NOTICEABLE, corrected, independent_totals, tied_ranks
from indicatrix.model.arrays import Floats
from indicatrix.model.bibliography import cite
from indicatrix.model.curve import Curve
from indicatrix.model.errors import UndefinedError
from indicatrix.model.measure import Measure, measure
from indicatrix.model.options import neighbourhood_size
from indicatrix.model.outcome import Chance, Outcome
from indicatrix.sweep.scene import Scene
from indicatrix.sweep.tally import Role

RANKS = "r and s are a point's ranks in the data and the layout, in 1..N-1: no point is its own neighbour."
TIES = "Equal distances are ordered by one priority over rows, the same in both spaces."
FACTS: dict[str, Any] = {
    "family": "neighbourhood",
    "direction": "higher",
    "local_kind": "mean",
    "sampling": "anchors",
    "conventions": (RANKS, TIES),
}


@dataclass(frozen=True)
class RankFormula:
    """`line(sum, k, n)` scores the sum called `over` of the neighbours `chosen_in` one space."""

    over: Literal["overlap", "excess", "relative"]
    chosen_in: Role
    line: Callable[[Any, Any, int], Any]
    k_max: Callable[[int], int]

    async def __call__(self, scene: Scene, k: int) -> Outcome:
        if self.over == "overlap":
            sums = await scene.tally(Overlap(k))
        else:
            sums = getattr(await scene.tally(NeighbourErrors(self.chosen_in, k)), self.over)
        return Outcome.mean(self.line(sums, k, scene.size), chance=self.chance(scene, k))

    def curve(self, totals: RankTotals, n: int, k_max: int) -> Floats:
        sums = (
            totals.overlap() if self.over == "overlap" else getattr(totals.errors(self.chosen_in), self.over)
        )
        return self.line(sums[:k_max], np.arange(1, k_max + 1), n)

    def chance_curves(self, scene: Scene, k_max: int) -> tuple[Floats, Floats]:
        """The closed form, and what the scene's ties make of it."""
        closed_form = self.curve(independent_totals(scene.size, k_max), scene.size, k_max)
        ties = scene.shared(tied_ranks)
        return closed_form, self.curve(ties.totals, scene.size, k_max) if ties else closed_form

    def chance(self, scene: Scene, k: int) -> Chance:
        return corrected(*(curve[-1] for curve in self.chance_curves(scene, k)))


def _rank_measure(compute: RankFormula, limit: str, **facts: Any) -> Measure:
    return Measure(compute=compute, options=(neighbourhood_size(compute.k_max, limit),), **FACTS, **facts)


def excess_line(excess: Any, k: Any, n: int) -> Any:
    return 1 - 2 * excess / (k * (2 * n - 3 * k - 1))


def _relative_line(relative: Any, k: Any, n: int) -> Any:
    ranks = np.arange(1, np.max(k) + 1)
    return 1 - relative / np.cumsum(np.abs(n - 2 * ranks + 1) / ranks)[k - 1]


def _overlap_past_chance(overlap: Any, k: Any, n: int) -> Any:
    return (overlap - k * k / (n - 1)) / k


def half_of(n: int) -> int:
    return n // 2 if n > 2 else 0


_excess_measure = partial(
    _rank_measure,
    limit="⌊N/2⌋",
    range=(0, 1),
    chance="1 - (N-k)(N-k-1)/((N-1)(2N-3k-1))",
    citation=cite("venna2006"),
)
trustworthiness = _excess_measure(
    RankFormula("excess", "layout", excess_line, half_of),
    name="trustworthiness",
    summary="Are a point's neighbours in the layout also near it in the data?",
    formula="Per point, 1 - 2/(k(2N-3k-1)) Σ_{s≤k} max(r-k, 0).",
    aliases=("tnc", "trustworthiness_continuity", "trust"),
)
continuity = _excess_measure(
    RankFormula("excess", "data", excess_line, half_of),
    name="continuity",
    summary="Are a point's neighbours in the data still near it in the layout?",
    formula="Per point, 1 - 2/(k(2N-3k-1)) Σ_{r≤k} max(s-k, 0).",
    aliases=("tnc", "trustworthiness_continuity"),
)

qnx = _rank_measure(
    RankFormula("overlap", "data", lambda overlap, k, n: overlap / k, lambda n: n - 1),
    limit="N-1",
    name="qnx",
    summary="The share of a point's k nearest that the layout keeps. Its chance level rises with k.",
    formula="Per point, #{r≤k and s≤k}/k.",
    range=(0, 1),
    chance="k/(N-1)",
    citation=cite("lee2009"),
    aliases=("knn_recall", "knn_preservation", "neighborhood_preservation"),
)
lcmc = _rank_measure(
    RankFormula("overlap", "data", _overlap_past_chance, lambda n: n - 1),
    limit="N-1",
    name="lcmc",
    summary="The share of neighbours kept, less what luck would keep.",
    formula="qnx - k/(N-1).",
    range=(-0.5, 1),
    chance="0",
    citation=cite("chen2009"),
    aliases=("local_continuity_meta_criteria",),
)
_RNX = RankFormula(
    "overlap",
    "data",
    lambda overlap, k, n: (overlap - k * k / (n - 1)) / (k - k * k / (n - 1)),
    lambda n: n - 2,
)
rnx = _rank_measure(
    _RNX,
    limit="N-2",
    name="rnx",
    summary="The share of neighbours kept, rescaled so that 0 is chance and 1 is perfect at every k.",
    formula="((N-1) qnx - k)/(N-1-k).",
    range=(-1, 1),
    chance="0",
    citation=cite("lee2013"),
    aliases=("raar",),
)


@measure(
    **FACTS,
    range=(-1, 1),
    formula="Σ rnx(k)/k over Σ 1/k, for k = 1..N-2.",
    chance="0",
    citation=cite("lee2015"),
    aliases=("auc_ln_k", "auc"),
)
async def auc_log_rnx(scene: Scene) -> Outcome:
    """rnx averaged over every k, with small neighbourhoods counting most."""
    n = scene.size
    if n < 3:
        raise UndefinedError(f"{n} points leave no k to average over. Give at least 3.")
    k = np.arange(1.0, n - 1)
    by_luck, perfect = np.sum(rnx_weights(n) * k * k / (n - 1)), np.sum(1 / k)
    local = np.minimum((await scene.tally(WeightedOverlap()) - by_luck) / perfect, 1.0)
    return Outcome.mean(
        local, chance=corrected(0.0, np.sum(_RNX.chance_curves(scene, n - 2)[1] / k) / perfect)
    )


_relative_measure = partial(
    _rank_measure,
    limit="N-1",
    # The normaliser assumes that reversing the ranks is the worst case. Near k = 0.7N a few
    # orders are worse still: solving the assignment problem finds -0.0263, at about 150 points.
    range=(-0.03, 1),
    chance="1 - (1/C) Σ_{l≤k} (l(l-1) + (N-1-l)(N-l))/(2l(N-1))",
    citation=cite("lee2009"),
    aliases=("mrre", "mean_relative_rank_error"),
)
mrre_false = _relative_measure(
    RankFormula("relative", "layout", _relative_line, lambda n: n - 1),
    name="mrre_false",
    summary="How well the layout's neighbours keep their order in the data, the nearest counting most.",
    formula="Per point, 1 - (1/C) Σ_{s≤k} |r-s|/s, with C = Σ_{l≤k} |N-2l+1|/l.",
)
mrre_missing = _relative_measure(
    RankFormula("relative", "data", _relative_line, lambda n: n - 1),
    name="mrre_missing",
    summary="How well the data's neighbours keep their order in the layout, the nearest counting most.",
    formula="Per point, 1 - (1/C) Σ_{r≤k} |r-s|/r, with C = Σ_{l≤k} |N-2l+1|/l.",
)


async def neighbourhood_curves(scene: Scene) -> dict[str, Curve]:
    totals, n = await scene.tally(AllRanks()), scene.size
    curves = {}
    for declared in (trustworthiness, continuity, qnx, lcmc, rnx, mrre_false, mrre_missing):
        formula = declared.compute
        assert isinstance(formula, RankFormula)
        if k_max := formula.k_max(n):
            closed_form, with_ties = formula.chance_curves(scene, k_max)
            moved = np.abs(with_ties - closed_form) >= NOTICEABLE
            curves[declared.name] = Curve(
                measure=declared,
                k=np.arange(1, k_max + 1),
                values=formula.curve(totals, n, k_max),
                chance=np.where(moved, with_ties, closed_form),
                chance_is_estimate=bool(moved.any()),
                sample=len(scene.anchors) if scene.sampled else None,
            )
    return curves
