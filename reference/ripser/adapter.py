"""ripser's diagrams, compared by the bottleneck distance of its companion, persim."""

from functools import partial

import persim
from ripser import ripser

from indicatrix_conformance import Answer, Request
from indicatrix_conformance.protocol import Array
from reference.adapting import TableAdapter
from reference.diagrams import compare_diagrams

# persim matches bars in Python, which takes too long for more. Those go to Hera, in gudhi.
MOST_BARS_FOR_PERSIM = 3000


def _bottleneck(first: Array, second: Array) -> float:
    if len(first) + len(second) <= MOST_BARS_FOR_PERSIM:
        return persim.bottleneck(first, second)
    from gudhi import hera

    return hera.bottleneck_distance(first, second, delta=0)


def _topological(degree: int, request: Request, normalize: bool = True, metric: str = "euclidean") -> Answer:
    def diagram_of(distances: Array) -> Array:
        return ripser(distances, maxdim=degree, distance_matrix=True)["dgms"][degree]

    return compare_diagrams(request, diagram_of, _bottleneck, metric, normalize)


MEASURES = {"topological_h0": partial(_topological, 0), "topological_h1": partial(_topological, 1)}


class Adapter(TableAdapter):
    name = "ripser"
    measures = MEASURES
