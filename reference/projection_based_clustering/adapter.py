"""The costs behind ProjectionBasedClustering's curvilinear component analysis and NeRV."""

from indicatrix_conformance import Answer, Request
from reference.rbridge import RAdapter, call

# cca_error(layout, target, width) sums (target - g)² exp(-g / width), so a target of h + g gives the
# denominator. It is defined inside CCA, and is evaluated from the installed function's own body.
CURVILINEAR = """
    for (step in as.list(body(ProjectionBasedClustering::CCA)))
        if (is.call(step) && length(step) == 3 && identical(step[[2]], quote(cca_error))) eval(step)
    h <- as.matrix(dist(data))
    cca_error(layout, h, width) / cca_error(layout, h + as.matrix(dist(layout)), width)
"""


def curvilinear_stress(request: Request, width: float) -> float:
    return call(CURVILINEAR, data=request.data, layout=request.layout, width=width)[0]


def nerv(request: Request, perplexity: float, weight: float = 0.5) -> Answer:
    sums = call(
        "with(ProjectionBasedClustering::KLMeasure(data, layout, k), c(SmoothedRecall, SmoothedPrecision))",
        data=request.data,
        layout=request.layout,
        k=perplexity,
    )
    recall, precision = sums / len(request.data)
    value = weight * recall + (1 - weight) * precision
    return Answer(value, extras={"recall_cost": recall, "precision_cost": precision})


MEASURES = {"curvilinear_stress": curvilinear_stress, "nerv": nerv}


class Adapter(RAdapter):
    name, package = "projection_based_clustering", "ProjectionBasedClustering"
    measures = MEASURES
