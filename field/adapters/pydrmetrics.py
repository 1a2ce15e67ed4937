"""The attributes of pyDRMetrics' `DRMetrics`. It plots its curves against k = 1, 2, ..."""

from functools import partial

from pyDRMetrics.pyDRMetrics import DRMetrics

from indicatrix_conformance import Answer, Request, Unsupported
from reference.adapting import TableAdapter


def _at_k(attribute: str, request: Request, k: int) -> Answer:
    curve = getattr(DRMetrics(request.data, request.layout), attribute)
    return Answer(curve[k - 1]) if k <= len(curve) else Answer(refused=f"its curve ends at k = {len(curve)}")


def _beside_the_peak(attribute: str, request: Request, curve: str = "qnx") -> float:
    if curve != "qnx":
        raise Unsupported("it averages qnx")
    return getattr(DRMetrics(request.data, request.layout), attribute)


MEASURES = {
    "trustworthiness": partial(_at_k, "T"),
    "continuity": partial(_at_k, "C"),
    "qnx": partial(_at_k, "QNN"),
    "lcmc": partial(_at_k, "LCMC"),
    "q_local": partial(_beside_the_peak, "Qlocal"),
    "q_global": partial(_beside_the_peak, "Qglobal"),
    "residual_variance": lambda request: DRMetrics(request.data, request.layout).Vr,
}


class Adapter(TableAdapter):
    name = "pyDRMetrics"
    measures = MEASURES
