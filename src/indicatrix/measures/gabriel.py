"""Are points drawn beside points of another class?"""

import math

import numpy as np

from indicatrix.geometry.gabriel import GabrielGraph, gabriel_graph
from indicatrix.measures.gaps import triangulation
from indicatrix.model.arrays import Floats, Integers
from indicatrix.model.errors import UndefinedError
from indicatrix.model.measure import measure
from indicatrix.model.outcome import Outcome
from indicatrix.spaces.products import PAIR_COST
from indicatrix.spaces.space import Space
from indicatrix.sweep.block import along_rows
from indicatrix.sweep.scene import Scene
from indicatrix.sweep.sorting import sort_rows, sort_workspace

# Distinct points have under 4N edges. Only coincident points make this many, which take minutes to sort.
MOST_EDGES = 500_000_000
EDGES_PER_BATCH = 1 << 16
SHORT_ROW = 64


def _graph(layout: Space) -> GabrielGraph:
    return gabriel_graph(layout.shared(triangulation))


def _place_weights(degree: int, widest: int) -> Floats:
    tails = np.cumsum(1 / np.arange(degree - 1, 0, -1))[::-1] + (widest - degree + 1) / (degree - 1)
    return np.append(tails[0], tails)


def _batches(degrees: Integers) -> list[Integers]:
    """Rows of one degree, 2 or more, whose neighbours therefore form a table."""
    batches: list[Integers] = []
    for degree in map(int, np.flatnonzero(np.bincount(degrees)[2:]) + 2):
        rows, step = np.flatnonzero(degrees == degree), max(1, EDGES_PER_BATCH // degree)
        batches += [rows[start : start + step] for start in range(0, len(rows), step)]
    return batches


def _nearest_first(distances: Floats) -> Integers:
    if distances.shape[1] <= SHORT_ROW:
        return np.argsort(distances, kind="stable")
    order = np.empty(distances.shape, dtype=np.int32)
    sort_rows(distances.view(np.int64), order, np.empty(sort_workspace(distances.shape[1]), dtype=np.int64))
    return order


def _errors(scene: Scene, graph: GabrielGraph, rows: Integers, widest: int) -> Floats:
    neighbours = np.sort(graph.neighbours(rows).reshape(len(rows), -1))
    degree = neighbours.shape[1]
    is_stranger = scene.classes.codes[neighbours] != scene.classes.codes[rows, None]
    # The order matters only to a point with both classmates and strangers round it.
    if len(mixed := np.flatnonzero(is_stranger.any(axis=1) & ~is_stranger.all(axis=1))):
        if degree * PAIR_COST > scene.size:
            distances = along_rows(scene.data.distances(rows[mixed]), neighbours[mixed])
        else:
            distances = scene.data.pairs(np.repeat(rows[mixed], degree), neighbours[mixed].ravel())
        is_stranger[mixed] = along_rows(is_stranger[mixed], _nearest_first(distances.reshape(-1, degree)))
    return (is_stranger * _place_weights(degree, widest)).sum(axis=1)


@measure(
    family="class",
    direction="lower",
    range=(0, math.inf),
    local_kind="partial-mean",
    needs=("data", "layout", "labels"),
    layout_dimensions=2,
    sampling="exact",
    formula="A point with m ≥ 2 Gabriel neighbours in the layout orders them by distance in the data. "
    "Place t weighs Σ_{u=max(1,t-1)..W} 1/min(u, m-1), W being the largest degree. The point's value is the "
    "weight of its neighbours from other classes.",
    conventions=(
        "Two points are joined when no third is strictly inside the disc that has them as its diameter. So "
        "both diagonals of a square are edges, and coincident points are joined to each other.",
        "Points with fewer than two neighbours hold NaN.",
        f"m coincident points make m(m-1)/2 edges. The limit is {MOST_EDGES:,} edges in all.",
    ),
    citation="Thrun, Märte and Stier, Machine Learning and Knowledge Extraction 5 (2023)",
    aliases=("gce",),
)
def gabriel_classification_error(scene: Scene) -> Outcome:
    """How often a point adjoins another class in the layout, its nearest in the data counting most."""
    graph = scene.layout.shared(_graph)
    widest, edges = int(graph.degrees.max()), int(graph.degrees.sum()) // 2
    if edges > MOST_EDGES:
        raise UndefinedError(
            f"the layout's {scene.size:,} points lie at only {len(graph.starts) - 1:,} spots, which makes "
            f"{edges:,} Gabriel edges, past the limit of {MOST_EDGES:,}. Drop duplicates or score fewer rows."
        )
    local, batches = np.full(scene.size, np.nan), _batches(graph.degrees)

    def fill(rows: Integers) -> None:
        local[rows] = _errors(scene, graph, rows, widest)

    if edges > EDGES_PER_BATCH:
        scene.map(fill, batches)
    else:
        for rows in batches:
            fill(rows)
    return Outcome.partial_mean(local)
