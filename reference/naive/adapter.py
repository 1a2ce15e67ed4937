"""The transcriptions behind the protocol."""

from functools import lru_cache

from indicatrix_conformance import Answer, Description, Unsupported

from . import TRANSCRIPTIONS, Inputs, OutOfReach, Refused, Undefined, topology
from .ambiguity import under_extreme_ties

TOOLS = {"bottleneck_distance": topology.bottleneck, "wasserstein_distance": topology.wasserstein}


class _Key:
    """The arguments of `Inputs`, compared by content."""

    def __init__(self, arrays, settings):
        self.arguments = arrays | settings
        self.content = (*((name, a.shape, a.tobytes()) for name, a in arrays.items()), *settings.items())

    def __hash__(self):
        return hash(self.content)

    def __eq__(self, other):
        return self.content == other.content


@lru_cache(maxsize=64)
def _inputs(key):
    """Many measures are asked about one fixture, and can share its matrices."""
    return Inputs(**key.arguments)


def _curve(function, x):
    values = []
    try:
        while True:
            values.append(function(x, k=len(values) + 1).value)
    except Refused:
        return values


def _answer(request):
    options = dict(request.options)
    if request.measure in TOOLS:
        return Answer(TOOLS[request.measure](request.data.tolist(), request.layout.tolist(), **options))
    function, needs = TRANSCRIPTIONS[request.measure]
    settings = {name: options.pop(name) for name in ("metric", "order") if name in options}
    x = _inputs(_Key({name: getattr(request, name) for name in needs}, settings))
    result = function(x, **options)
    bounds = {}
    if "bounds" in request.want:
        worst, best = (function(under_extreme_ties(x, sign), **options) for sign in (-1, 1))
        bounds = {"value": (worst.value, best.value), "local": (worst.local, best.local)}
    return Answer(
        result.value,
        result.local,
        curve=_curve(function, x) if "curve" in request.want else None,
        chance=result.chance,
        extras=result.details,
        bounds=bounds,
    )


class Adapter:
    def describe(self):
        return Description("naive", "1", [*TRANSCRIPTIONS, *TOOLS])

    def compute(self, request):
        try:
            return _answer(request)
        except (Undefined, Refused) as error:
            return Answer(refused=str(error))
        except OutOfReach as error:
            raise Unsupported(str(error)) from error
