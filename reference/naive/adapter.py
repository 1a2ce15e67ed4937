"""Offers the naive transcriptions through the conformance protocol."""

from indicatrix_conformance import Answer, Description, Unsupported
from indicatrix_conformance.protocol import input_hash

from . import TRANSCRIPTIONS, Inputs, OutOfReach, Refused, Undefined, topology
from .ambiguity import under_extreme_ties

TOOLS = {"bottleneck_distance": topology.bottleneck, "wasserstein_distance": topology.wasserstein}


MOST_KEPT = 200
_kept = {}


def _inputs(request, needs, settings):
    """Many measures are asked about one fixture, and can share its matrices."""
    key = input_hash(request.data, request.layout, request.labels), needs, tuple(settings.items())
    if key not in _kept:
        if len(_kept) == MOST_KEPT:
            _kept.clear()
        _kept[key] = Inputs(**{name: getattr(request, name) for name in needs}, **settings)
    return _kept[key]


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
    x = _inputs(request, needs, settings)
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
