"""dimRed's two summaries of the Q_NX curve."""

from indicatrix_conformance import Unavailable
from reference.rbridge import RAdapter, call


def _quality(request, function):
    body = f"""dimRed::{function}(methods::new(
        "dimRedResult", data = dimRed::dimRedData(layout), org.data = data, has.org.data = TRUE
    ))"""
    return call(body, data=request.data, layout=request.layout)[0]


MEASURES = {
    "q_local": lambda request: _quality(request, "Q_local"),
    "q_global": lambda request: _quality(request, "Q_global"),
}


class Adapter(RAdapter):
    name, package = "dimred", "dimRed"
    measures = MEASURES

    def version(self):
        version = super().version()
        if not call('requireNamespace("coRanking", quietly = TRUE)')[0]:
            raise Unavailable("dimRed needs the R package coRanking for these measures")
        return version
