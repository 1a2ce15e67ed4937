"""scib-metrics' `silhouette_label`, without its rescaling to the unit interval."""

from scib_metrics import silhouette_label

from indicatrix_conformance import Request
from reference.adapting import TableAdapter


def silhouette(request: Request) -> float:
    return silhouette_label(request.layout, request.labels, rescale=False)


MEASURES = {"silhouette": silhouette}


class Adapter(TableAdapter):
    name = "scib-metrics"
    measures = MEASURES
    refusals = (ValueError,)
