"""The two measures on the alpha shape, by the ledger's judges. These take the plot to have no outliers."""

from collections.abc import Callable
from functools import partial
from typing import SupportsFloat

from field.judges.space import Inputs, Undefined
from indicatrix_conformance.catalogue import scagnostic_judges
from indicatrix_conformance.protocol import Request

# They try every triangle against every point.
MOST_POINTS = 12


def _on_a_shape(judge: Callable[[Request], float], x: Inputs) -> float:
    # What an empty alpha shape scores is a convention.
    if x.n > MOST_POINTS or not scagnostic_judges.convex(x.request):
        raise Undefined
    return judge(x.request)


JUDGES: dict[str, Callable[..., SupportsFloat]] = {
    "convex": partial(_on_a_shape, scagnostic_judges.convex),
    "skinny": partial(_on_a_shape, scagnostic_judges.skinny),
}
