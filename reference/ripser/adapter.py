"""ripser's diagrams, compared by the bottleneck distance of its companion, persim."""

from functools import partial

import persim
from ripser import ripser

from reference.adapting import TableAdapter
from reference.diagrams import compare_diagrams


def _topological(degree, request, normalize=True, metric="euclidean"):
    def diagram_of(distances):
        return ripser(distances, maxdim=degree, distance_matrix=True)["dgms"][degree]

    return compare_diagrams(request, diagram_of, persim.bottleneck, metric, normalize)


MEASURES = {"topological_h0": partial(_topological, 0), "topological_h1": partial(_topological, 1)}


class Adapter(TableAdapter):
    name = "ripser"
    measures = MEASURES
