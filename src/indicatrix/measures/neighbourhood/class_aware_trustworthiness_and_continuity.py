"""Trustworthiness and continuity that forgive the errors which only make classes clearer."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from indicatrix.measures.chance_with_ties import tied_ranks
from indicatrix.measures.neighbourhood import FACTS
from indicatrix.measures.neighbourhood.coranking import RankedNeighbours, ranks_elsewhere
from indicatrix.measures.neighbourhood.trustworthiness_and_continuity import score_of_excess, trustworthiness
from indicatrix.model.arrays import Floats
from indicatrix.model.bibliography import cite
from indicatrix.model.measure import measure
from indicatrix.model.outcome import Chance, Outcome
from indicatrix.sweep.block import Block
from indicatrix.sweep.scene import Scene

CLASS_AWARE: dict[str, Any] = FACTS | {
    "range": (0, 1),
    "needs": ("data", "layout", "labels"),
    "options": trustworthiness.options,
    "citation": cite("colange2020"),
}
ALIASES = ("ca_tnc", "class_aware_trustworthiness_continuity")


class CountedErrors(NamedTuple):
    excess: Floats
    share_counted: Floats


@dataclass(frozen=True)
class HarmfulErrors(RankedNeighbours[CountedErrors]):
    """The excess ranks of false neighbours from other classes, or of missing ones from the own class."""

    def of(self, block: Block) -> CountedErrors:
        codes = block.classes.codes
        is_classmate = codes[block.space(self.chosen_in).nearest(self.k)] == codes[block.rows, None]
        is_counted = is_classmate if self.chosen_in == "data" else ~is_classmate
        excess = np.maximum(ranks_elsewhere(block, self.chosen_in, self.k) - self.k, 0)
        return CountedErrors((excess * is_counted).sum(axis=1, dtype=np.float64), is_counted.mean(axis=1))


@measure(
    **CLASS_AWARE,
    formula="trustworthiness, summed over the neighbours from other classes only.",
    aliases=(*ALIASES, "ca_trustworthiness"),
)
async def class_aware_trustworthiness(scene: Scene, k: int) -> Outcome:
    """Are a point's layout neighbours from other classes also near it in the data?"""
    errors = await scene.tally(HarmfulErrors("layout", k))
    return Outcome.mean(score_of_excess(errors.excess, k, scene.size))


@measure(
    **CLASS_AWARE,
    formula="continuity, summed over the neighbours from the point's own class only.",
    chance="1 - (the share of data neighbours that are classmates)(1 - continuity's chance); by shuffling "
    "when the layout has many ties",
    aliases=(*ALIASES, "ca_continuity"),
)
async def class_aware_continuity(scene: Scene, k: int) -> Outcome:
    """Are a point's data neighbours from its own class still near it in the layout?"""
    errors = await scene.tally(HarmfulErrors("data", k))
    chance, others = None, scene.size - 1
    if not scene.shared(tied_ranks):
        # A shuffle makes each classmate's rank in the layout uniform.
        excess = k * errors.share_counted.mean() * (others - k) * (others - k + 1) / (2 * others)
        chance = Chance(score_of_excess(excess, k, scene.size), estimated=scene.sampled)
    return Outcome.mean(score_of_excess(errors.excess, k, scene.size), chance=chance)
