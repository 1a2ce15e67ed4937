"""Class measures built from extremes: each point's nearest classmate and stranger, and the widest class."""

import math
from functools import partial

import numpy as np

from indicatrix.compiled import kernel
from indicatrix.measures.centroids import CLASS_FACTS, RATIO_FACTS, ratio, rivalry
from indicatrix.measures.class_centres import centroids
from indicatrix.model.arrays import Floats, Integers
from indicatrix.model.measure import measure
from indicatrix.model.options import choice
from indicatrix.model.outcome import Outcome
from indicatrix.spaces.differences import squared_distance
from indicatrix.spaces.tree import Tree, push_children
from indicatrix.sweep.scene import Scene

ANCHORS_PER_TASK = 1 << 12
MIXED = -1
# Room for rounding in the triangle inequality.
LEEWAY = 1 + 1e-9


@kernel
def _summarise_nodes(codes: Integers, spans: Integers, sole: Integers, present: Integers) -> None:
    """Each node's class if it has just one, and a bit for each class in it, modulo 64."""
    for node in range(len(spans) - 1, 0, -1):
        if 2 * node < len(spans):
            sole[node] = sole[2 * node] if sole[2 * node] == sole[2 * node + 1] else MIXED
            present[node] = present[2 * node] | present[2 * node + 1]
            continue
        sole[node], present[node] = codes[spans[node, 0]], 0
        for place in range(spans[node, 0], spans[node, 1]):
            sole[node] = sole[node] if codes[place] == sole[node] else MIXED
            present[node] |= 1 << (codes[place] & 63)


@kernel
def _search_classes(
    tree: tuple[Floats, Floats, Integers],
    classes: tuple[Integers, Integers, Integers],
    places: Integers,
    classmates: bool,
) -> Floats:
    (points, boxes, spans), (codes, sole, present) = tree, classes
    out, pending, gaps = np.empty(len(places)), np.empty(64, dtype=np.intp), np.empty(64)
    for row in range(len(places)):
        own, code = places[row], codes[places[row]]
        pending[0], gaps[0], depth, least = 1, 0.0, 1, np.inf
        while depth:
            depth -= 1
            node = pending[depth]
            if gaps[depth] >= least or (
                not present[node] >> (code & 63) & 1 if classmates else sole[node] == code
            ):
                continue
            if 2 * node < len(spans):
                depth = push_children(boxes, node, points, own, pending, gaps, depth)
                continue
            for place in range(spans[node, 0], spans[node, 1]):
                if (codes[place] == code) == classmates and place != own:
                    least = min(least, squared_distance(points, own, points, place))
        out[row] = math.sqrt(least)
    return out


def _nearest(scene: Scene, classmates: bool) -> Floats:
    """From each anchor to the nearest point of its own class, or of another. Infinite if there is none."""
    tree = scene.layout.shared(Tree)
    codes, (sole, present) = scene.classes.codes[tree.members], np.empty((2, len(tree.spans)), dtype=np.int64)
    _summarise_nodes(codes, tree.spans, sole, present)
    # In the tree's own order, one search follows much the same path as the last.
    is_anchor, found = np.zeros(scene.size, dtype=bool), np.empty(scene.size)
    is_anchor[scene.anchors] = True
    places = np.flatnonzero(is_anchor[tree.members])
    search = partial(_search_classes, (tree.arranged, tree.boxes, tree.spans), (codes, sole, present))
    tasks = np.array_split(places, -(-len(places) // ANCHORS_PER_TASK))
    found[tree.members[places]] = np.concatenate(scene.map(lambda task: search(task, classmates), tasks))
    return found[scene.anchors]


@kernel
def _widest(points: Floats, to_centre: Floats, sizes: Integers) -> float:
    """Points come class by class, outermost first. No pair is farther apart than by way of the centre."""
    widest, start = 0.0, 0
    for size in sizes:
        for a in range(start, start + size):
            for b in range(start, a):
                if (to_centre[a] + to_centre[b]) * LEEWAY <= widest or to_centre[b] == 0:
                    break
                widest = max(widest, math.sqrt(squared_distance(points, a, points, b)))
        start += size
    return widest


@measure(
    **RATIO_FACTS,
    direction="higher",
    sampling="exact",
    options=(
        choice("separation", ("points", "centroid"), "Measure gaps between nearest points, or centroids."),
    ),
    formula="The least distance between points of different classes, over the largest class diameter.",
    conventions=("It is 0 when two classes touch, and otherwise infinite when every class is one spot.",),
    citation="Dunn, Journal of Cybernetics 4 (1974)",
    aliases=("dunn",),
)
def dunn_index(scene: Scene, separation: str) -> Outcome:
    """The narrowest gap between classes over the width of the widest."""
    gap = _nearest(scene, classmates=False).min() if separation == "points" else scene.shared(rivalry)[1]
    to_centre = scene.shared(centroids, "layout").to_own
    outermost_first = np.lexsort((-to_centre, scene.classes.codes))
    arranged = scene.layout.points[outermost_first], to_centre[outermost_first]
    return Outcome(ratio(gap, _widest(*arranged, scene.classes.sizes)))


@measure(
    **CLASS_FACTS,
    direction="higher",
    range=(-math.inf, math.inf),
    local_kind="partial-mean",
    sampling="anchors",
    scale_dependent=True,
    formula="Per point, the distance to the nearest of another class minus that to the nearest classmate.",
    conventions=("A point alone in its class is excluded.", "Coincident points count, at distance 0."),
    citation="Gilad-Bachrach, Navot and Tishby, ICML (2004), without their factor 1/2",
    aliases=("hm",),
)
def hypothesis_margin(scene: Scene) -> Outcome:
    """How much nearer a point's nearest classmate is than its nearest stranger."""
    margins = (_nearest(scene, classmates=False) - _nearest(scene, classmates=True)) * scene.layout.unit
    return Outcome.partial_mean(np.where(np.isinf(margins), np.nan, margins))
