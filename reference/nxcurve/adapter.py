"""nxcurve's quality curves."""

from nxcurve import quality_curve

from indicatrix_conformance import Request
from indicatrix_conformance.protocol import Array
from reference.adapting import TableAdapter, at_k


def _curve(request: Request, letter: str) -> tuple[Array, float]:
    curve, area, _ = quality_curve(request.data, request.layout, 1, letter)
    return curve, area


MEASURES = {
    "qnx": lambda request, k: at_k(_curve(request, "q")[0], k),
    "rnx": lambda request, k: at_k(_curve(request, "r")[0], k),
    "auc_log_rnx": lambda request: _curve(request, "r")[1],
}


class Adapter(TableAdapter):
    name = "nxcurve"
    measures = MEASURES
