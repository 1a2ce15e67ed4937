"""Indicatrix as the conformance harness sees it. It uses only the public API, so that is what is checked."""

from typing import Any

import numpy as np

import indicatrix as ix
from indicatrix_conformance import Answer, Description, Request, Unavailable, Unsupported
from indicatrix_conformance.protocol import EVERYTHING, Array

TOOLS = ("bottleneck_distance", "wasserstein_distance")
CHANCE_SHUFFLES = 40


class Subject:
    def describe(self) -> Description:
        measures = {name: _facts(measure) for name, measure in ix.MEASURES.items() if measure.built_in}
        docs = {name: getattr(ix, name).__doc__ for name in TOOLS}
        tools = {name: {"summary": " ".join(doc.split("\n\n")[0].split())} for name, doc in docs.items()}
        return Description("indicatrix", ix.__version__, measures | tools, (EVERYTHING,))

    def compute(self, request: Request) -> Answer:
        try:
            if request.measure in TOOLS:
                return Answer(getattr(ix, request.measure)(request.data, request.layout, **request.options))
            return _score(request)
        except ImportError as error:
            raise Unavailable(str(error)) from error
        except (ix.InputError, ix.UndefinedError) as error:
            # An optional package that is missing is no verdict on the input.
            if error.missing_package:
                raise Unavailable(str(error)) from error
            return Answer(refused=str(error))


def _facts(measure: ix.Measure) -> dict[str, Any]:
    plain = ("family", "summary", "formula", "citation", "conventions", "direction", "bounded", "local_kind")
    more = ("needs", "chance", "scale_dependent", "pairing_blind", "seeded", "tier", "partial_tier")
    return {name: getattr(measure, name) for name in plain + more} | {
        "range": [end if np.isfinite(end) else str(end) for end in measure.range],
        "options": {option.name: repr(option.default) for option in measure.options},
    }


def _score(request: Request) -> Answer:
    measure = ix.MEASURES[request.measure]
    inputs = {
        "data": _in_form(request.data, request.form),
        "layout": request.layout,
        "labels": request.labels,
    }
    arguments = [inputs[need] for need in measure.needs]
    score_of = getattr(ix, request.measure)
    score = score_of(*arguments, **request.options)
    chance = score
    if "chance" in request.want and score.chance is None and measure.has_chance:
        chance = score_of(*arguments, **request.options, shuffles=CHANCE_SHUFFLES)
    extras = {name: score.details[name] for name in request.want if name in score.details}
    return Answer(
        score.value,
        local=score.local if "local" in request.want else None,
        weights=score.weights if "local" in request.want else None,
        curve=_curve(inputs["data"], request) if "curve" in request.want else None,
        chance=chance.chance,
        chance_stderr=chance.chance_stderr,
        stderr=score.stderr,
        extras=extras,
    )


def _curve(data: Any, request: Request) -> Array:
    options = {name: value for name, value in request.options.items() if name != "k"}
    return ix.curves(data, request.layout, **options)[request.measure].values


def _in_form(data: Array, form: str) -> Any:
    """The same numbers in another container."""
    match form:
        case "float64":
            return data
        case "float32" | "uint8" | "int64":
            return data.astype(form)
        case "fortran":
            return np.asfortranarray(data)
        case "strided":
            return np.repeat(data, 2, axis=1)[:, ::2]
        case "list":
            return data.tolist()
        case "sparse":
            from scipy.sparse import csr_array

            return csr_array(data)
        case "condensed":
            return data[np.triu_indices(len(data), 1)]
        case "frame":
            import pandas

            return pandas.DataFrame(data)
    raise Unsupported(f"the form {form!r} is unknown")
