"""dimRed's two summaries of the Q_NX curve."""

from functools import partial

from indicatrix_conformance import Request, Unavailable, Unsupported
from reference.rbridge import RAdapter, call


def _quality(function: str, request: Request, curve: str) -> float:
    if curve != "qnx":
        raise Unsupported("dimRed averages Q_NX")
    body = f"""dimRed::{function}(methods::new(
        "dimRedResult", data = dimRed::dimRedData(layout), org.data = data, has.org.data = TRUE
    ))"""
    return call(body, data=request.data, layout=request.layout)[0]


MEASURES = {"q_local": partial(_quality, "Q_local"), "q_global": partial(_quality, "Q_global")}


class Adapter(RAdapter):
    name, package = "dimred", "dimRed"
    measures = MEASURES

    def version(self) -> str:
        version = super().version()
        if not call('requireNamespace("coRanking", quietly = TRUE)')[0]:
            raise Unavailable("dimRed needs the R package coRanking for these measures")
        return version
