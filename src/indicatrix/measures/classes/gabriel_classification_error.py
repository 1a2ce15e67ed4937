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
from indicatrix.spaces.products import PAIR_COST
from indicatrix.spaces.space import Space
from indicatrix.sweep.scene import Scene

# Distinct points have under 4N edges. Only coincident points make this many, which take minutes to sort.
MOST_EDGES = 500_000_000
EDGES_PER_BATCH = 1 << 16


def _graph(layout: Space) -> GabrielGraph:
    return gabriel_graph(layout.shared(triangulation))


def _batches(rows: Integers, degrees: Integers) -> list[Integers]:
    """Runs of rows with about as many edges."""
    return np.split(rows, np.flatnonzero(np.diff(np.cumsum(degrees[rows]) // EDGES_PER_BATCH)) + 1)


def _errors(scene: Scene, graph: GabrielGraph, widest: int, rows: Integers) -> Floats:
    codes, degrees = scene.classes.codes, graph.degrees[rows]
    owners = np.repeat(np.arange(len(rows)), degrees)
    # Neighbours go in order of priority, which a stable sort then keeps among equal distances.
    neighbours = np.sort(owners * scene.size + graph.neighbours(rows)) - owners * scene.size
    if len(owners) * PAIR_COST > len(rows) * scene.size:
        distances = scene.data.distances(rows)[owners, neighbours]
    else:
        distances = scene.data.pairs(rows[owners], neighbours)
    is_stranger = codes[neighbours] != codes[rows][owners]
    return _weigh_strangers(stable_order(distances), owners, is_stranger, degrees, widest)


@kernel
def _weigh_strangers(
    nearest_first: Integers, owners: Integers, is_stranger: Flags, degrees: Integers, widest: int
) -> Floats:
    """Each owner's edges are met from its last place to its first, whose weights only grow."""
    errors, weights, places = np.zeros(len(degrees)), np.empty(len(degrees)), degrees.copy()
    for owner, degree in enumerate(degrees):
        weights[owner] = (widest - degree + 1) / (degree - 1)
    for edge in nearest_first[::-1]:
        owner = owners[edge]
        places[owner] -= 1
        weights[owner] += 1 / places[owner] if places[owner] else 0.0
        errors[owner] += weights[owner] * is_stranger[edge]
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
    widest, edges = int(graph.degrees.max()), int(graph.degrees.sum()) // 2
    if edges > MOST_EDGES:
        raise UndefinedError(
            f"the layout's {scene.size:,} points lie at only {len(graph.starts) - 1:,} spots, which makes "
            f"{edges:,} Gabriel edges, past the limit of {MOST_EDGES:,}. Drop duplicates or score fewer rows."
        )
    local = np.where(graph.degrees > 1, 0.0, np.nan)
    # A point among classmates alone scores 0 in any order.
    if len(rows := np.flatnonzero((graph.degrees > 1) & graph.meets_another(scene.classes.codes))):
        errors = scene.map(partial(_errors, scene, graph, widest), _batches(rows, graph.degrees))
        local[rows] = np.concatenate(errors)
    return Outcome.partial_mean(local)
