"""The stresses that MASS's two scaling methods report before they have moved a point."""

from indicatrix_conformance import Request
from reference.rbridge import RAdapter, call


def _initial_stress(request: Request, function: str, no_steps: str) -> float:
    body = f"MASS::{function}(dist(data), layout, k = ncol(layout), {no_steps} = 0, trace = FALSE)$stress"
    return call(body, data=request.data, layout=request.layout)[0]


MEASURES = {
    "sammon_stress": lambda request: _initial_stress(request, "sammon", "niter"),
    "non_metric_stress": lambda request: _initial_stress(request, "isoMDS", "maxit") / 100,
}


class Adapter(RAdapter):
    name, package = "mass", "MASS"
    measures = MEASURES
