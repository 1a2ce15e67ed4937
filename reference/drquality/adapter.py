"""DRquality's Gabriel classification error and its agreement rates."""

from indicatrix_conformance import Answer, Request
from reference.adapting import at_k, class_numbers
from reference.rbridge import RAdapter, call


def gabriel_classification_error(request: Request) -> Answer:
    result = call(
        "with(DRquality::GabrielClassificationError(data, layout, labels), c(GCE, GCEperPoint))",
        data=request.data,
        layout=request.layout,
        labels=class_numbers(request.labels) + 1,
    )
    return Answer(result[0], result[1:])


def _agreement(request: Request, k: int, field: str) -> Answer:
    """RAAR sorts both matrices again for each k, so its curve is taken only as far as the k asked for."""
    body = f"DRquality::RAAR(data, layout, kmax = k, PlotIt = FALSE)${field}"
    return at_k(call(body, data=request.data, layout=request.layout, k=k), k)


MEASURES = {
    "gabriel_classification_error": gabriel_classification_error,
    "qnx": lambda request, k: _agreement(request, k, "Aar"),
    "rnx": lambda request, k: _agreement(request, k, "Raar"),
}


class Adapter(RAdapter):
    name, package = "drquality", "DRquality"
    measures = MEASURES
