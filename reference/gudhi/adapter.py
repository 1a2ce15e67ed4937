"""gudhi's Rips persistence in float64, and its distances between diagrams."""

from functools import partial

import gudhi
import numpy as np
from gudhi import hera, wasserstein

from indicatrix_conformance import Answer, Request
from indicatrix_conformance.protocol import Array
from reference.adapting import TableAdapter
from reference.diagrams import compare_diagrams


def _diagram(degree: int, distances: Array) -> Array:
    tree = gudhi.SimplexTree.create_from_array(distances)
    if degree == 1:
        tree.collapse_edges()
        tree.expansion(2)
    tree.compute_persistence(homology_coeff_field=2, persistence_dim_max=tree.dimension() <= degree)
    return tree.persistence_intervals_in_dimension(degree)


def _bottleneck(first: Array, second: Array) -> float:
    return hera.bottleneck_distance(first, second, 0)


def _wasserstein(p: float, first: Array, second: Array) -> float:
    return wasserstein.wasserstein_distance(first, second, order=p, internal_p=np.inf)


def topological_h0(
    request: Request,
    distance: str = "bottleneck",
    p: float = 1,
    normalize: bool = True,
    metric: str = "euclidean",
) -> Answer:
    between = _bottleneck if distance == "bottleneck" else partial(_wasserstein, p)
    return compare_diagrams(request, partial(_diagram, 0), between, metric, normalize)


def topological_h1(request: Request, normalize: bool = True, metric: str = "euclidean") -> Answer:
    return compare_diagrams(request, partial(_diagram, 1), _bottleneck, metric, normalize)


MEASURES = {
    "topological_h0": topological_h0,
    "topological_h1": topological_h1,
    "bottleneck_distance": lambda request: _bottleneck(request.data, request.layout),
    "wasserstein_distance": lambda request, p=1: _wasserstein(p, request.data, request.layout),
}
DEFAULT_BOTTLENECK = {
    "bottleneck_distance": lambda request: gudhi.bottleneck_distance(request.data, request.layout)
}


class Adapter(TableAdapter):
    name = "gudhi"
    measures = MEASURES


class DefaultBottleneck(TableAdapter):
    """gudhi's other bottleneck distance, the one at its top level, which is sometimes wrong."""

    name = "gudhi"
    measures = DEFAULT_BOTTLENECK
