"""The curves that coRanking reads from its co-ranking matrix."""

from functools import partial

from indicatrix_conformance import Request, Unsupported
from indicatrix_conformance.protocol import Array
from reference.adapting import at_k
from reference.rbridge import RAdapter, call


def _read(request: Request, expression: str) -> Array:
    body = f"q <- coRanking::coranking(data, layout); {expression}"
    return call(body, data=request.data, layout=request.layout)


def _either_side_of_the_peak(field: str, request: Request, curve: str) -> float:
    """cm.K_max is the package's own summary of the LCMC curve, though it is not exported."""
    if curve != "lcmc":
        raise Unsupported("coRanking averages LCMC")
    return _read(request, f"coRanking:::cm.K_max(q)${field}")[0]


MEASURES = {
    "q_local": partial(_either_side_of_the_peak, "Q_local"),
    "q_global": partial(_either_side_of_the_peak, "Q_global"),
    "qnx": lambda request, k: at_k(_read(request, "coRanking::Q_NX(q)"), k),
    "rnx": lambda request, k: at_k(_read(request, "coRanking::R_NX(q)"), k),
    "lcmc": lambda request, k: at_k(_read(request, "coRanking::LCMC(q)"), k),
    "auc_log_rnx": lambda request: _read(request, "coRanking::AUC_ln_K(coRanking::R_NX(q))")[0],
}


class Adapter(RAdapter):
    name, package = "coranking", "coRanking"
    measures = MEASURES
