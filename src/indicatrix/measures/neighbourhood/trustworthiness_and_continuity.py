"""Trustworthiness and continuity: how far false and missing neighbours lie beyond rank k."""

from functools import partial
from typing import Any

from indicatrix.measures.neighbourhood.rank_formula import RankFormula, rank_measure
from indicatrix.model.bibliography import cite


def score_of_excess(excess: Any, k: Any, n: int) -> Any:
    return 1 - 2 * excess / (k * (2 * n - 3 * k - 1))


def half_of(n: int) -> int:
    return n // 2 if n > 2 else 0


_excess_measure = partial(
    rank_measure,
    limit="⌊N/2⌋",
    range=(0, 1),
    chance="1 - (N-k)(N-k-1)/((N-1)(2N-3k-1))",
    citation=cite("venna2006"),
)
trustworthiness = _excess_measure(
    RankFormula("excess", "layout", score_of_excess, half_of),
    name="trustworthiness",
    summary="Are a point's neighbours in the layout also near it in the data?",
    formula="Per point, 1 - 2/(k(2N-3k-1)) Σ_{s≤k} max(r-k, 0).",
    aliases=("tnc", "trustworthiness_continuity", "trust"),
)
continuity = _excess_measure(
    RankFormula("excess", "data", score_of_excess, half_of),
    name="continuity",
    summary="Are a point's neighbours in the data still near it in the layout?",
    formula="Per point, 1 - 2/(k(2N-3k-1)) Σ_{r≤k} max(s-k, 0).",
    aliases=("tnc", "trustworthiness_continuity"),
)
