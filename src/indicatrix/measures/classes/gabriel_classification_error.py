"""Are points drawn beside points of another class?"""

import math
from functools import partial

import numpy as np

from indicatrix.geometry.delaunay import triangulation
from indicatrix.geometry.gabriel import GabrielGraph, gabriel_graph
from indicatrix.kernels.compiled import kernel
from indicatrix.kernels.sorting import stable_order
from indicatrix.model.arrays import Flags, Floats, Integers
from indicatrix.model.bibliography import cite
from indicatrix.model.errors import UndefinedError
from indicatrix.model.measure import measure
from indicatrix.model.outcome import Outcome
from indicatrix.spaces.space import Space
from indicatrix.sweep.scene import Scene
from indicatrix.thresholds import GABRIEL_BATCH_EDGES, SINGLE_PAIR_SHARE

# Distinct points have under 4N edges. Only coincident points make this many, which take minutes to sort.
MOST_EDGES = 500_000_000


def _graph(layout: Space) -> GabrielGraph:
    return gabriel_graph(layout.shared(triangulation))


def _batches(rows: Integers, degrees: Integers) -> list[Integers]:
    """Split the rows into runs that have about the same number of edges."""
    edges = np.cumsum(degrees[rows])
    if not GABRIEL_BATCH_EDGES.reached_by(edges[-1]):
        return [rows]
    return np.split(rows, np.flatnonzero(np.diff(edges // GABRIEL_BATCH_EDGES.limit)) + 1)


def _errors(scene: Scene, graph: GabrielGraph, max_degree: int, rows: Integers) -> Floats:
    codes, degrees = scene.classes.codes, graph.degrees[rows]
    owners = np.repeat(np.arange(len(rows)), degrees)
    # Neighbours go in order of priority, which a stable sort then keeps among equal distances.
    neighbours = np.sort(owners * scene.size + graph.neighbours(rows)) - owners * scene.size
    if SINGLE_PAIR_SHARE.exceeded_by(len(owners) / (len(rows) * scene.size)):
        distances = scene.data.distances(rows)[owners, neighbours]
    else:
        distances = scene.data.pairs(rows[owners], neighbours)
    is_other_class = codes[neighbours] != codes[rows][owners]
    return _weigh_other_classes(stable_order(distances), owners, is_other_class, degrees, max_degree)


@kernel
def _weigh_other_classes(
    nearest_first: Integers, owners: Integers, is_other_class: Flags, degrees: Integers, max_degree: int
) -> Floats:
    """Sum, for each point, the weights of its edges to other classes.

    Edges are visited from the farthest to the nearest, so that each weight is the last one plus a term.
    """
    errors, weights, places = np.zeros(len(degrees)), np.empty(len(degrees)), degrees.copy()
    for owner, degree in enumerate(degrees):
        weights[owner] = (max_degree - degree + 1) / (degree - 1)
    for edge in nearest_first[::-1]:
        owner = owners[edge]
        places[owner] -= 1
        weights[owner] += 1 / places[owner] if places[owner] else 0.0
        errors[owner] += weights[owner] * is_other_class[edge]
    return errors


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
    citation=cite("thrun2023"),
    aliases=("gce",),
)
def gabriel_classification_error(scene: Scene) -> Outcome:
    """How often a point adjoins another class in the layout, its nearest in the data counting most."""
    graph = scene.layout.shared(_graph)
    max_degree, edges = int(graph.degrees.max()), int(graph.degrees.sum()) // 2
    if edges > MOST_EDGES:
        raise UndefinedError(
            f"the layout's {scene.size:,} points lie at only {len(graph.starts) - 1:,} spots, which makes "
            f"{edges:,} Gabriel edges, past the limit of {MOST_EDGES:,}. Drop duplicates or score fewer rows."
        )
    local = np.where(graph.degrees > 1, 0.0, np.nan)
    # A point whose neighbours are all of its own class scores 0 in any order, so its edges are not sorted.
    if len(rows := np.flatnonzero((graph.degrees > 1) & graph.meets_another(scene.classes.codes))):
        errors = scene.map(partial(_errors, scene, graph, max_degree), _batches(rows, graph.degrees))
        local[rows] = np.concatenate(errors)
    return Outcome.partial_mean(local)
