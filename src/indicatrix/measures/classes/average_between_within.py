"""The ratio of the mean distance between classes to the mean distance within them."""

import math

import numpy as np

from indicatrix.measures.classes import RATIO_FACTS, ratio
from indicatrix.measures.classes.distance_sums import Grouping, SumsByClass, count_classmates
from indicatrix.model.bibliography import cite
from indicatrix.model.measure import measure
from indicatrix.model.outcome import Outcome
from indicatrix.sweep.scene import Scene


def _ratio_of_means(between: float, pairs_between: float, within: float, pairs_within: float) -> float:
    return ratio(between / pairs_between, within / pairs_within) if pairs_within else math.nan


@measure(
    **RATIO_FACTS,
    direction="higher",
    sampling="anchors",
    formula="The mean distance over pairs from different classes, over the mean over pairs from one class.",
    citation=cite("lewis2012"),
    aliases=("abw",),
)
async def average_between_within(scene: Scene) -> Outcome:
    """How many times farther apart points of different classes are than classmates."""
    sums = await scene.tally(SumsByClass(scene.shared(Grouping), only_grand_totals=not scene.sampled))
    classmates = count_classmates(scene).astype(np.float64)
    terms = (sums.others, scene.size - 1 - classmates, sums.own, classmates)
    return Outcome.of_averages(terms, _ratio_of_means)
