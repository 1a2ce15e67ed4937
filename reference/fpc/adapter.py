"""fpc's cluster statistics."""

from functools import partial

from indicatrix_conformance import Request
from reference.adapting import class_numbers
from reference.rbridge import RAdapter, call


def _statistic(expression: str, request: Request) -> float:
    body = f"with(fpc::cluster.stats(dist(layout), labels), {expression})"
    return call(body, layout=request.layout, labels=class_numbers(request.labels) + 1)[0]


MEASURES = {
    "dunn_index": partial(_statistic, "dunn"),
    "calinski_harabasz": partial(_statistic, "ch"),
    "silhouette": partial(_statistic, "avg.silwidth"),
    "average_between_within": partial(_statistic, "1 / wb.ratio"),
}


class Adapter(RAdapter):
    name, package = "fpc", "fpc"
    measures = MEASURES
