"""qnx, lcmc, rnx and auc_log_rnx: how many of the k nearest neighbours the two spaces share."""

from typing import Any

import numpy as np

from indicatrix.measures.chance_with_ties import corrected
from indicatrix.measures.neighbourhood import FACTS
from indicatrix.measures.neighbourhood.coranking import WeightedOverlap, rnx_weights
from indicatrix.measures.neighbourhood.rank_formula import RankFormula, rank_measure
from indicatrix.model.bibliography import cite
from indicatrix.model.errors import UndefinedError
from indicatrix.model.measure import measure
from indicatrix.model.outcome import Outcome
from indicatrix.sweep.scene import Scene


def _overlap_past_chance(overlap: Any, k: Any, n: int) -> Any:
    return (overlap - k * k / (n - 1)) / k


qnx = rank_measure(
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
lcmc = rank_measure(
    RankFormula("overlap", "data", _overlap_past_chance, lambda n: n - 1),
    limit="N-1",
    name="lcmc",
    summary="The share of neighbours kept, less the share expected by chance.",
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
rnx = rank_measure(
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
    by_chance, perfect = np.sum(rnx_weights(n) * k * k / (n - 1)), np.sum(1 / k)
    local = np.minimum((await scene.tally(WeightedOverlap()) - by_chance) / perfect, 1.0)
    return Outcome.mean(
        local, chance=corrected(0.0, np.sum(_RNX.chance_curves(scene, n - 2)[1] / k) / perfect)
    )
