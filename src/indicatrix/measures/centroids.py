"""Class measures that need only each class's centre, and so take linear time."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from indicatrix.compiled import inlined, kernel
from indicatrix.model.arrays import Floats, Integers
from indicatrix.model.classes import Classes
from indicatrix.model.measure import measure
from indicatrix.model.outcome import Outcome
from indicatrix.spaces.differences import squared_distance
from indicatrix.sweep.scene import Scene

CLASS_FACTS: dict[str, Any] = {"family": "class", "needs": ("layout", "labels")}
RATIO_FACTS: dict[str, Any] = CLASS_FACTS | {
    "range": (0, math.inf),
    "heavy_tailed": True,
    "chance": "estimated as the median over shuffles",
}
ORIGIN_SAMPLE = 9


@dataclass(frozen=True, eq=False)
class Centroids:
    """`points` and `centres` share an origin inside the cloud, so that a large offset costs no digits."""

    points: Floats
    centres: Floats
    to_own: Floats

    @classmethod
    def of(cls, points: Floats, classes: Classes) -> "Centroids":
        # The origin is made of the points' own values, so whole numbers stay whole and their ties exact.
        sample = points[:: max(1, len(points) // ORIGIN_SAMPLE)]
        points = points - np.sort(sample, axis=0)[len(sample) // 2]
        centres, to_own = np.zeros((len(classes), points.shape[1])), np.zeros(len(points))
        _locate(points, classes.codes, classes.sizes, centres, to_own)
        return cls(points, centres, to_own)


def centroids(scene: Scene, role: str) -> Centroids:
    return Centroids.of(scene.space(role).points, scene.classes)


@kernel
def _locate(points: Floats, codes: Integers, sizes: Integers, centres: Floats, to_own: Floats) -> None:
    n, width = points.shape
    member, spread = np.full(len(sizes), -1), np.zeros(len(sizes), dtype=np.int64)
    for point in range(n):
        code = codes[point]
        if member[code] < 0:
            member[code] = point
        for feature in range(width):
            centres[code, feature] += points[point, feature]
            spread[code] += points[point, feature] != points[member[code], feature]
    for code in range(len(sizes)):
        for feature in range(width):
            # A class at one spot is exactly there, however its sum was rounded.
            centres[code, feature] = (
                centres[code, feature] / sizes[code] if spread[code] else points[member[code], feature]
            )
    for point in range(n):
        to_own[point] = _distance(points, point, centres, codes[point])


@inlined
def _distance(first: Floats, a: int, second: Floats, b: int) -> float:
    return math.sqrt(squared_distance(first, a, second, b))


def ratio(top: float, bottom: float) -> float:
    """Separation over spread. No separation is the worst score even when there is no spread."""
    return 0.0 if top == 0 else math.inf if bottom == 0 else float(top) / float(bottom)


@measure(
    **RATIO_FACTS,
    direction="higher",
    sampling="exact",
    formula="(between/(K-1))/(within/(N-K)), with the sums of squares between and within the K classes.",
    conventions=("It is infinite when only the within-class sum is 0.",),
    citation="Caliński and Harabasz, Communications in Statistics 3 (1974)",
    aliases=("calinski_harabasz_score", "ivm"),
)
def calinski_harabasz(scene: Scene) -> Outcome:
    """The variance between classes over the variance within them."""
    found, sizes = scene.shared(centroids, "layout"), scene.classes.sizes
    middle = (sizes[:, None] * found.centres).sum(axis=0) / scene.size
    between = (sizes[:, None] * np.square(found.centres - middle)).sum()
    return Outcome(
        ratio(between / (len(sizes) - 1), np.square(found.to_own).sum() / (scene.size - len(sizes)))
    )


@kernel
def _closest_rivals(centres: Floats, scatters: Floats, likeness: Floats) -> float:
    """Fill in each class's greatest likeness to another, and return the least distance between centres."""
    least = np.inf
    for a in range(len(centres)):
        for b in range(a):
            gap = _distance(centres, a, centres, b)
            alike = (scatters[a] + scatters[b]) / gap if gap else np.inf
            likeness[a], likeness[b], least = (
                max(likeness[a], alike),
                max(likeness[b], alike),
                min(least, gap),
            )
    return least


def rivalry(scene: Scene) -> tuple[Floats, float]:
    found, classes = scene.shared(centroids, "layout"), scene.classes
    likeness = np.zeros(len(classes))
    return likeness, _closest_rivals(
        found.centres, np.bincount(classes.codes, found.to_own) / classes.sizes, likeness
    )


@measure(
    **RATIO_FACTS,
    direction="lower",
    sampling="exact",
    formula="The mean over classes of the largest (S_a + S_b)/d(c_a, c_b), where S is the mean distance to "
    "the class's centroid c.",
    conventions=("It is infinite when two centroids coincide.",),
    citation="Davies and Bouldin, IEEE Transactions on Pattern Analysis and Machine Intelligence 1 (1979)",
    aliases=("davies_bouldin_score", "ivm"),
)
def davies_bouldin(scene: Scene) -> Outcome:
    """How much each class overlaps the one most like it."""
    return Outcome(scene.shared(rivalry)[0].mean())


@kernel
def _credit_own_centre(points: Floats, centres: Floats, to_own: Floats, credit: Floats) -> None:
    for point in range(len(points)):
        nearer = level = 0
        for code in range(len(centres)):
            distance = _distance(points, point, centres, code)
            nearer += distance < to_own[point]
            level += distance == to_own[point]
        credit[point] = 0.0 if nearer else 1.0 / level


def nearest_is_own(found: Centroids) -> Floats:
    credit = np.empty(len(found.points))
    _credit_own_centre(found.points, found.centres, found.to_own, credit)
    return credit


@measure(
    **CLASS_FACTS,
    direction="higher",
    range=(0, 1),
    local_kind="mean",
    sampling="exact",
    formula="Per point, 1 if the nearest class centroid is its own, else 0.",
    conventions=("When t centroids are equally near and the point's own is among them, it scores 1/t.",),
    citation="Sips, Neubert, Lewis and Hanrahan, Computer Graphics Forum 28 (2009)",
    aliases=("dsc",),
)
def distance_consistency(scene: Scene) -> Outcome:
    """The share of points that lie nearest to their own class's centre."""
    return Outcome.mean(nearest_is_own(scene.shared(centroids, "layout")))
