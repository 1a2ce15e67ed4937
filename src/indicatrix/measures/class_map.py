"""Do the classes stand to each other as they do in the data? These compare centroids, in both spaces."""

from typing import Any

import numpy as np

from indicatrix.compiled import kernel
from indicatrix.measures.class_centres import centroids
from indicatrix.measures.triplets import ordered_share
from indicatrix.model.arrays import Floats
from indicatrix.model.bibliography import cite
from indicatrix.model.errors import InputError, UndefinedError
from indicatrix.model.measure import measure
from indicatrix.model.options import count
from indicatrix.model.outcome import Outcome
from indicatrix.spaces.differences import squared_distance
from indicatrix.sweep.scene import Scene

# Tables over pairs of classes take up to 50 bytes a cell.
MOST_CLASSES = 5000
FACTS: dict[str, Any] = {
    "family": "class",
    "direction": "higher",
    "range": (0, 1),
    "needs": ("data", "layout", "labels"),
    "sampling": "exact",
}
CENTROIDS = f"It reads Euclidean centroids in the data, for at most {MOST_CLASSES:,} classes."
CLASS_TIES = "Equal distances between centroids are ordered by the classes' sorted labels."


def require_few_classes(scene: Scene) -> None:
    if len(scene.classes) > MOST_CLASSES:
        raise UndefinedError(
            f"it compares every pair of classes, and {len(scene.classes):,} classes are past the limit of "
            f"{MOST_CLASSES:,}. Merge classes."
        )


@kernel
def _squared_gaps(centres: Floats) -> Floats:
    squares = np.zeros((len(centres), len(centres)))
    for a in range(len(centres)):
        for b in range(a):
            squares[a, b] = squares[b, a] = squared_distance(centres, a, centres, b)
    return squares


def _centroid_distances(scene: Scene, role: str) -> Floats:
    if len(scene.classes) < 3:
        raise UndefinedError("two centroids can be arranged in only one way. Give at least 3 classes.")
    require_few_classes(scene)
    squares = _squared_gaps(scene.shared(centroids, role).centres)
    if not np.count_nonzero(squares):
        raise UndefinedError(f"every class has the same centroid in the {role}. Check the labels.")
    return squares


def _chance_if_balanced(scene: Scene, level: float) -> float | None:
    """Shuffling draws large classes' centroids to the middle: only equal classes are interchangeable."""
    return level if scene.classes.sizes.max() * len(scene.classes) == scene.size else None


@measure(
    **FACTS,
    local_kind="weighted-mean",
    options=(count("class_k", None, "Nearest classes to compare. Default: min(10, max(1, ⌊K/4⌋)) of K."),),
    formula="Per class, the share of its class_k nearest centroids in the data that are so in the layout.",
    conventions=("A point holds its class's value, and weighs 1/(class size).", CENTROIDS, CLASS_TIES),
    chance="class_k/(K-1) for classes of one size; otherwise estimated by shuffling",
    citation=cite("kobak2019"),
    aliases=("knc", "centroid_knn"),
)
def class_neighbor_preservation(scene: Scene, class_k: int | None) -> Outcome:
    """Does each class keep its nearest classes?"""
    codes, sizes, others = scene.classes.codes, scene.classes.sizes, len(scene.classes) - 1
    k = class_k or min(10, max(1, len(sizes) // 4))
    if k > others:
        raise InputError(f"class_k={k} is too large: {len(sizes)} classes allow {others}. Lower class_k.")
    nearest = [
        np.argsort(scene.shared(_centroid_distances, role) - np.eye(len(sizes)), kind="stable")[:, 1 : k + 1]
        for role in ("data", "layout")
    ]
    both = np.sort(np.hstack(nearest))
    kept = (both[:, 1:] == both[:, :-1]).sum(axis=1) / k
    chance = _chance_if_balanced(scene, k / others)
    return Outcome(kept.mean(), kept[codes], 1 / sizes[codes], chance, params={"class_k": k})


@measure(
    **FACTS,
    formula="Of all pairs of distances between class centroids, the share that both spaces order alike.",
    conventions=(
        "As in PaCMAP's evaluation code, the two distances need not share a centroid.",
        CENTROIDS,
        CLASS_TIES,
    ),
    chance="1/2 for classes of one size; otherwise estimated by shuffling",
    citation=cite("wang2021"),
    aliases=("centroid_triplet_eval",),
)
def centroid_triplet_accuracy(scene: Scene) -> Outcome:
    """How often the nearer of two pairs of classes in the data is also the nearer in the layout."""
    h, g = (scene.shared(_centroid_distances, role) for role in ("data", "layout"))
    pairs = np.tri(len(h), k=-1, dtype=bool)
    ranks = np.empty(np.count_nonzero(pairs), dtype=np.int32)
    ranks[np.argsort(h[pairs], kind="stable")] = np.arange(len(ranks))
    share = ordered_share(ranks[None, np.argsort(g[pairs], kind="stable")], len(ranks))[0]
    return Outcome(share, chance=_chance_if_balanced(scene, 0.5))
