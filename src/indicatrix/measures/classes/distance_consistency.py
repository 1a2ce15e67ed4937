"""Distance consistency: the accuracy of classifying each point by the nearest class centroid."""

import math

from indicatrix.kernels.compiled import kernel
from indicatrix.measures.classes import CLASS_FACTS
from indicatrix.measures.classes.centroids import centroids, squared_offset
from indicatrix.model.arrays import Floats, Integers
from indicatrix.model.bibliography import cite
from indicatrix.model.measure import measure
from indicatrix.model.outcome import Outcome
from indicatrix.spaces.kdtree import ROOT_TIES
from indicatrix.sweep.scene import Scene


@kernel
def _credit_own_centre(
    points: Floats, at: Integers, codes: Integers, origin: Floats, centres: Floats, credit: Floats
) -> None:
    for row in range(len(at)):
        own = squared_offset(points, at[row], origin, centres, codes[row])
        nearer = level = 0
        for code in range(len(centres)):
            squared = squared_offset(points, at[row], origin, centres, code)
            if squared <= own * ROOT_TIES:
                nearer += math.sqrt(squared) < math.sqrt(own)
                level += math.sqrt(squared) == math.sqrt(own)
        credit[row] = 0.0 if nearer else 1.0 / level


@measure(
    **CLASS_FACTS,
    direction="higher",
    range=(0, 1),
    local_kind="mean",
    sampling="exact",
    formula="Per point, 1 if the nearest class centroid is its own, else 0.",
    conventions=("When t centroids are equally near and the point's own is among them, it scores 1/t.",),
    citation=cite("sips2009"),
    aliases=("dsc",),
)
def distance_consistency(scene: Scene) -> Outcome:
    """The share of points that lie nearest to their own class's centre."""
    return Outcome.mean(scene.shared(centroids, "layout").for_each_point(_credit_own_centre))
