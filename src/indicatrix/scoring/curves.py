"""The neighbourhood measures at every k."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, Unpack

import numpy as np

from indicatrix.measures.chance_with_ties import NOTICEABLE
from indicatrix.measures.neighbourhood.coranking import AllRanks
from indicatrix.measures.neighbourhood.mrre import mrre_false, mrre_missing
from indicatrix.measures.neighbourhood.qnx_lcmc_rnx_and_auc import lcmc, qnx, rnx
from indicatrix.measures.neighbourhood.rank_formula import RankFormula
from indicatrix.measures.neighbourhood.trustworthiness_and_continuity import continuity, trustworthiness
from indicatrix.model.curve import Curve
from indicatrix.model.errors import InputError, UndefinedError
from indicatrix.scoring.alignment import align_inputs, as_dataset
from indicatrix.scoring.prepared_inputs import PreparedInputs
from indicatrix.scoring.settings import CommonKeywords, Settings
from indicatrix.sweep.scene import Scene, run_formulas


def curves(data: Any, layout: Any, **keywords: Unpack[CommonKeywords]) -> dict[str, Curve]:
    """Trustworthiness, continuity, qnx, lcmc, rnx and both MRREs at every k, with their chance curves."""
    return curves_for(data, [layout], **keywords)[0]


def curves_for(data: Any, layouts: list[Any], **keywords: Unpack[CommonKeywords]) -> list[dict[str, Curve]]:
    """The curves of each layout of one data set, which is ranked once."""
    scenes = ranking_scenes("curves", data, layouts, keywords)
    return [
        found for found in run_formulas(list(map(neighbourhood_curves, scenes))) if isinstance(found, dict)
    ]


def ranking_scenes(
    purpose: str,
    data: Any,
    layouts: list[Any],
    keywords: CommonKeywords,
    sample_for: Callable[[int, int | None], int | None] = lambda n_points, given: given,
) -> list[Scene]:
    """A scene for each layout, for work that covers every k, such as curves and the co-ranking figure.

    `purpose` names that work in errors, in the plural. `sample_for(n_points, given)` chooses the sample size.
    """
    settings, unknown = Settings.split(keywords)
    if unknown:
        raise InputError(
            f"{next(iter(unknown))}= is not an option of {purpose}, which cover every k. Drop it."
        )
    dataset = as_dataset(data, settings)
    if dataset is None:
        raise InputError(f"The data is None: {purpose} need both the data and the layout.")
    settings = replace(settings, sample=sample_for(len(dataset), settings.sample))
    try:
        return [
            PreparedInputs(align_inputs(dataset, layout, None, settings), settings).scene_for(qnx)
            for layout in layouts
        ]
    except UndefinedError as error:
        raise error.within(f"The {purpose} are undefined here: ") from None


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
