"""The curves that coRanking reads from its co-ranking matrix."""

from reference.adapting import at_k
from reference.rbridge import RAdapter, call


def _read(request, expression):
    body = f"q <- coRanking::coranking(data, layout); {expression}"
    return call(body, data=request.data, layout=request.layout)


MEASURES = {
    "qnx": lambda request, k: at_k(_read(request, "coRanking::Q_NX(q)"), k),
    "rnx": lambda request, k: at_k(_read(request, "coRanking::R_NX(q)"), k),
    "lcmc": lambda request, k: at_k(_read(request, "coRanking::LCMC(q)"), k),
    "auc_log_rnx": lambda request: _read(request, "coRanking::AUC_ln_K(coRanking::R_NX(q))")[0],
}


class Adapter(RAdapter):
    name, package = "coranking", "coRanking"
    measures = MEASURES
