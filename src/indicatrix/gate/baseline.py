"""The scores of accepted layouts, with all that is needed to score a new one in the same way."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any

import numpy as np

from indicatrix.gate.allowance import LEAST_LAYOUTS
from indicatrix.gate.watched import class_sizes, class_values
from indicatrix.inputs.matrix import Matrix
from indicatrix.model.classes import Classes, as_list
from indicatrix.model.errors import InputError, UndefinedError
from indicatrix.model.options import number as number_option
from indicatrix.model.wording import keyword
from indicatrix.results.score import Score
from indicatrix.scoring.alignment import Inputs, align_layouts
from indicatrix.scoring.dataset import Layout
from indicatrix.scoring.engine import Results, score_layouts
from indicatrix.scoring.requests import Request, Wanted, requests_for
from indicatrix.scoring.settings import Settings
from indicatrix.storage import Location, read_json, stamp, strict, write_json

VERSION = 1
FALSE_ALARM = 0.01
# As a fraction of the layout's scale. Single precision does more only to a layout far from the origin.
HARMLESS_ROUNDING = 1e-5
# The common keywords that can change a score. A check takes them from the baseline.
FIXED_KEYWORDS = ("metric", "order", "sample", "seed", "ignore_labels")


@dataclass(frozen=True)
class Accepted:
    """One measure's options, and its score on each accepted layout.

    `rounding` and `class_rounding` are how far the first layout's scores moved in single precision.
    """

    options: Mapping[str, Any]
    overall: Sequence[float]
    classes: Mapping[str, Sequence[float]]
    rounding: float = 0.0
    class_rounding: Mapping[str, float] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True, repr=False)
class Baseline:
    """`fingerprint` and `class_sizes` identify the inputs. `skipped` measures are not watched."""

    fingerprint: str | None
    n_points: int
    layout_columns: int
    class_sizes: Mapping[str, int]
    keywords: Mapping[str, Any]
    false_alarm: float
    tolerance: float
    measures: Mapping[str, Accepted]
    skipped: Mapping[str, str]

    @property
    def n_layouts(self) -> int:
        return len(next(iter(self.measures.values())).overall)

    def __repr__(self) -> str:
        layouts = f"{self.n_layouts} layout{'s' * (self.n_layouts != 1)}"
        return f"<Baseline of {layouts} of {self.n_points} points: {', '.join(self.measures)}>"

    def save(self, path: Location) -> None:
        write_json(path, stamp("baseline", VERSION) | asdict(self), indent=1)


def baseline(
    data: Any,
    layouts: Iterable[Any],
    labels: Any = None,
    measures: Wanted = None,
    *,
    false_alarm: float = FALSE_ALARM,
    tolerance: float = 0.0,
    **keywords: Any,
) -> Baseline:
    """Score accepted layouts of one data set, such as ten seeds of one method, for `check` to hold others to.

    `false_alarm` is the intended chance that one more layout of the same kind fails anywhere.
    `tolerance` is a shortfall that always passes, as a fraction of the accepted mean. With it, a method
    without randomness needs only one layout. The other keywords are those of `evaluate`.
    """
    if isinstance(layouts, str) or getattr(layouts, "ndim", 3) != 3:
        raise InputError("layouts= is a single layout: give a list of them, one for each seed.")
    if not isinstance(layouts, Iterable):
        raise InputError(f"layouts={layouts!r} is not allowed: give a list of layouts, one for each seed.")
    layouts = list(layouts.values() if isinstance(layouts, Mapping) else layouts)
    _require_rule(len(layouts), false_alarm, tolerance)
    settings, options = Settings.split(keywords)
    requests, skipped = _directed(requests_for(measures, options))
    inputs = align_layouts(data, layouts, labels, settings)
    if len(widths := {each.layout.table.width for each in inputs}) > 1:
        raise InputError(f"The layouts have {sorted(widths)} columns: give layouts of one kind.")

    first, accepted = inputs[0], {}
    tables = score_layouts(inputs, requests, replace(settings, shuffles=None))
    rounded = _scores_in_single_precision(first, requests, settings)
    for request in requests:
        name = request.measure.name
        scores = [result for table in tables if isinstance(result := table[name], Score)]
        reasons = {place: why for place, table in enumerate(tables, 1) if isinstance(why := table[name], str)}
        if scores and reasons:
            place, reason = next(iter(reasons.items()))
            raise UndefinedError(
                f"Layout {place} cannot be accepted, as {name} is undefined on it: " + reason
            )
        if reasons:
            skipped[name] = reasons[1]
        else:
            accepted[name] = _accepted(request, scores, rounded.get(name), first.classes)
    if not accepted:
        name, reason = next(iter(skipped.items()))
        raise UndefinedError(f"No measure is left to watch. For {name}, " + reason)
    return Baseline(
        fingerprint=None if first.data is None else first.data.fingerprint,
        n_points=len(first),
        layout_columns=widths.pop(),
        class_sizes=class_sizes(first.classes),
        keywords=fixed_keywords(first, settings),
        false_alarm=float(false_alarm),
        tolerance=float(tolerance),
        measures=accepted,
        skipped=skipped,
    )


def fixed_keywords(inputs: Inputs, settings: Settings) -> dict[str, Any]:
    """The keywords that a baseline stores. A metric that is a function cannot be, and must be given again."""
    metric = None if inputs.data is None or callable(inputs.data.metric) else inputs.data.metric
    given = {name: getattr(settings, name) for name in FIXED_KEYWORDS}
    return strict(given | {"metric": metric, "ignore_labels": as_list(settings.ignore_labels)})


def load_baseline(path: Location) -> Baseline:
    """The baseline that `Baseline.save` or `indicatrix baseline` wrote."""
    record = read_json(path, "baseline", VERSION)
    try:
        loaded = Baseline(
            fingerprint=record["fingerprint"],
            n_points=int(record["n_points"]),
            layout_columns=int(record["layout_columns"]),
            class_sizes={name: int(size) for name, size in record["class_sizes"].items()},
            keywords={name: record["keywords"][name] for name in FIXED_KEYWORDS},
            false_alarm=record["false_alarm"],
            tolerance=record["tolerance"],
            measures={name: _accepted_from(entry) for name, entry in record["measures"].items()},
            skipped=dict(record["skipped"]),
        )
        series = [row for each in loaded.measures.values() for row in (each.overall, *each.classes.values())]
        if len({len(row) for row in series}) != 1 or any(
            math.isnan(value) for row in series for value in row
        ):
            raise ValueError("each measure needs a score for each layout")
        if any(each.classes.keys() - loaded.class_sizes for each in loaded.measures.values()):
            raise ValueError("a score belongs to an unknown class")
        if not isinstance(loaded.keywords["metric"], str | None):
            raise ValueError("the metric is not a name")
        _require_rule(loaded.n_layouts, loaded.false_alarm, loaded.tolerance)
        Settings(**loaded.keywords)
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        raise InputError(f"{path} is a damaged baseline ({error!r}). Make it again.") from error
    return loaded


def _require_rule(n_layouts: int, false_alarm: float, tolerance: float) -> None:
    number_option("false_alarm", FALSE_ALARM, "", within=(1e-9, 0.5)).resolve(false_alarm, 0)
    number_option("tolerance", 0.0, "", within=(0, 1)).resolve(tolerance, 0)
    if n_layouts < (1 if tolerance else LEAST_LAYOUTS):
        raise InputError(
            f"A baseline needs at least {LEAST_LAYOUTS} layouts to show their spread, and got {n_layouts}. "
            "Give about ten seeds or, for a method without randomness, one layout and "
            + keyword("tolerance", 0.01)
            + "."
        )


def _directed(requests: Sequence[Request]) -> tuple[list[Request], dict[str, str]]:
    reason = "it has no direction, so no value is worse than another."
    undirected = [request for request in requests if request.measure.direction == "none"]
    if named := [request.measure.name for request in undirected if request.named]:
        raise InputError(f"{named[0]} cannot be watched: {reason} Choose a measure with a direction.")
    directed = [request for request in requests if request.measure.direction != "none"]
    return directed, {request.measure.name: reason for request in undirected}


def _scores_in_single_precision(inputs: Inputs, requests: Sequence[Request], settings: Settings) -> Results:
    """The scores of the layout rounded to float32, which show how far rounding alone can move them.

    There are none if rounding changes nothing, or if it damages the layout, which a check must not excuse.
    """
    values = inputs.layout.table.values
    with np.errstate(over="ignore"):
        rounded = values.astype(np.float32).astype(np.float64)
    if not 0 < np.abs(rounded - values).max() <= HARMLESS_ROUNDING * inputs.layout.scale:
        return {}
    in_float32 = replace(inputs, layout=Layout(Matrix.of(rounded)))
    unnamed = [replace(request, named=False) for request in requests]
    return score_layouts([in_float32], unnamed, replace(settings, shuffles=None))[0]


def _shift(value: float, rounded: float) -> float:
    return abs(value - rounded) if math.isfinite(value - rounded) else 0.0


def _accepted(
    request: Request, scores: Sequence[Score], rounded: Score | str | None, classes: Classes | None
) -> Accepted:
    # Defaults are stored, in case they change, except those that the formula fits to each layout.
    options = {
        option.name: scores[0].params[option.name]
        for option in request.measure.options
        if option.name == "k" or request.options.get(option.name, option.default) is not None
    }
    by_layout = [class_values(score, classes) for score in scores]
    by_class = {label: [values[label] for values in by_layout] for label in by_layout[0]}
    defined = {label: values for label, values in by_class.items() if not any(map(math.isnan, values))}
    accepted = Accepted(strict(options), [score.value for score in scores], defined)
    if not isinstance(rounded, Score):
        return accepted
    moved = class_values(rounded, classes)
    shifts = {label: _shift(values[0], moved[label]) for label, values in defined.items()}
    return replace(accepted, rounding=_shift(scores[0].value, rounded.value), class_rounding=shifts)


def _accepted_from(entry: Mapping[str, Any]) -> Accepted:
    classes = {label: list(map(float, values)) for label, values in entry["classes"].items()}
    # Indicatrix 0.1.0 did not store the rounding.
    shifts = {label: float(shift) for label, shift in entry.get("class_rounding", {}).items()}
    overall = list(map(float, entry["overall"]))
    return Accepted(dict(entry["options"]), overall, classes, float(entry.get("rounding", 0)), shifts)
