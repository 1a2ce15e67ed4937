"""The two mean relative rank errors, which weigh a change of rank most for the nearest neighbours."""

from functools import partial
from typing import Any

import numpy as np

from indicatrix.measures.neighbourhood.rank_formula import RankFormula, rank_measure
from indicatrix.model.bibliography import cite


def _score_of_relative_error(relative: Any, k: Any, n: int) -> Any:
    ranks = np.arange(1, np.max(k) + 1)
    return 1 - relative / np.cumsum(np.abs(n - 2 * ranks + 1) / ranks)[k - 1]


_relative_measure = partial(
    rank_measure,
    limit="N-1",
    # The normaliser assumes that reversing the ranks is the worst case. Near k = 0.7N a few
    # orders are worse still: solving the assignment problem finds -0.0263, at about 150 points.
    range=(-0.03, 1),
    chance="1 - (1/C) Σ_{l≤k} (l(l-1) + (N-1-l)(N-l))/(2l(N-1))",
    citation=cite("lee2009"),
    aliases=("mrre", "mean_relative_rank_error"),
)
mrre_false = _relative_measure(
    RankFormula("relative", "layout", _score_of_relative_error, lambda n: n - 1),
    name="mrre_false",
    summary="How well the layout's neighbours keep their order in the data, the nearest counting most.",
    formula="Per point, 1 - (1/C) Σ_{s≤k} |r-s|/s, with C = Σ_{l≤k} |N-2l+1|/l.",
)
mrre_missing = _relative_measure(
    RankFormula("relative", "data", _score_of_relative_error, lambda n: n - 1),
    name="mrre_missing",
    summary="How well the data's neighbours keep their order in the layout, the nearest counting most.",
    formula="Per point, 1 - (1/C) Σ_{r≤k} |r-s|/r, with C = Σ_{l≤k} |N-2l+1|/l.",
)
