"""Checks a new layout against a baseline."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from indicatrix.gate.allowance import (
    ROUNDING_MARGIN,
    least_allowed,
    mean_and_spread,
    pooled_spread,
    spread_factor,
)
from indicatrix.gate.baseline import FIXED_KEYWORDS, Baseline, fixed_keywords, load_baseline
from indicatrix.gate.class_matching import as_accepted, leaves_points_out, same_ignored
from indicatrix.gate.verdict import Finding, Verdict
from indicatrix.gate.watched import class_sizes, class_values, single_point_effect
from indicatrix.model.errors import InputError
from indicatrix.model.measure import Measure
from indicatrix.model.wording import keyword
from indicatrix.results.score import Score
from indicatrix.scoring.alignment import Inputs, align_layouts
from indicatrix.scoring.dataset import Dataset
from indicatrix.scoring.engine import score_layouts
from indicatrix.scoring.requests import Request, requests_for
from indicatrix.scoring.settings import Settings
from indicatrix.storage import Location


def check(
    data: Any,
    layout: Any,
    labels: Any = None,
    *,
    baseline: Baseline | Location,
    own_measures: Iterable[Measure] = (),
    **keywords: Any,
) -> Verdict:
    """Whether a layout is as good as the accepted ones, overall and for each class.

    The measures, their options and the keywords that can change a score come from the baseline.
    `own_measures` are those in it that you declared yourself. Other data or labels raise `InputError`.
    """
    accepted = baseline if isinstance(baseline, Baseline) else load_baseline(baseline)
    stored = {name: value for name, value in accepted.keywords.items() if value is not None}
    if isinstance(data, Dataset):
        stored.pop("metric", None)
    settings, options = Settings.split(stored | keywords)
    if options:
        raise InputError(
            f"{next(iter(options))}= is not for a check, which takes its options from the baseline."
        )
    requests = _requests(accepted, own_measures)
    unlabelled = [None] if leaves_points_out(accepted) else []
    (inputs,) = align_layouts(data, [layout], labels, replace(settings, ignore_labels=unlabelled))
    if inputs.classes is not None:
        classes, accepted = as_accepted(inputs.classes, accepted)
        inputs = replace(inputs, classes=classes)
    _require_same_inputs(accepted, inputs, settings)
    (results,) = score_layouts([inputs], requests, replace(settings, shuffles=None))

    # The chance of a false alarm is split evenly among all the scores that are watched.
    watched = sum(1 + len(each.classes) for each in accepted.measures.values())
    factor = spread_factor(accepted.n_layouts, accepted.false_alarm / watched)
    findings = [
        finding
        for request in requests
        for finding in _findings(request.measure, results[request.measure.name], inputs, accepted, factor)
    ]
    return Verdict(findings, accepted.n_layouts)


def assert_no_regression(
    data: Any, layout: Any, labels: Any = None, *, baseline: Baseline | Location, **keywords: Any
) -> None:
    """`check` for a test: raises `AssertionError`, saying where the layout is worse."""
    __tracebackhide__ = True
    verdict = check(data, layout, labels, baseline=baseline, **keywords)
    if not verdict:
        raise AssertionError(repr(verdict))


def _requests(accepted: Baseline, own_measures: Iterable[Measure]) -> list[Request]:
    given = list(own_measures) if isinstance(own_measures, Iterable) else [own_measures]
    if not all(isinstance(measure, Measure) for measure in given):
        raise InputError(f"own_measures={own_measures!r} is not allowed: list what own_measure returned.")
    own = {measure.name: measure for measure in given}
    try:
        requests = requests_for(
            {own.get(name, name): each.options for name, each in accepted.measures.items()}, {}
        )
    except InputError as error:
        raise InputError(
            "The baseline cannot be followed. "
            + error.message
            + " If you declared the measure, pass it in own_measures=."
        ) from None
    # As the requests are not named, an undefined score fails the check with its reason, and does not raise.
    return [replace(request, named=False) for request in requests]


def _require_same_inputs(accepted: Baseline, inputs: Inputs, settings: Settings) -> None:
    given = fixed_keywords(inputs, settings)
    if accepted.fingerprint and accepted.keywords["metric"] is None and given["metric"] is not None:
        raise InputError(
            "The baseline's metric is a function, which its file cannot hold. Call check from Python, and "
            "give that function as its metric."
        )
    if same_ignored(settings.ignore_labels, accepted.keywords["ignore_labels"]):
        given["ignore_labels"] = accepted.keywords["ignore_labels"]
    for name in FIXED_KEYWORDS:
        if given[name] != accepted.keywords[name]:
            raise InputError(
                keyword(name, given[name])
                + f" differs from the baseline's {accepted.keywords[name]!r}, so the "
                "scores would not be comparable. Use the baseline's, or make a new baseline."
            )
    fingerprint = None if inputs.data is None else inputs.data.fingerprint
    if (fingerprint, len(inputs)) != (accepted.fingerprint, accepted.n_points):
        raise InputError(
            f"This is not the baseline's data: it has {len(inputs):,} points and the fingerprint "
            f"{fingerprint}, against {accepted.n_points:,} and {accepted.fingerprint}. Scores compare within "
            "one data set only. Give the same values to the last digit, or make a new baseline."
        )
    if difference := _label_difference(class_sizes(inputs.classes), accepted.class_sizes):
        raise InputError(f"{difference}. Give the labels that the baseline was made with, or make a new one.")
    if (width := inputs.layout.table.width) != accepted.layout_columns:
        raise InputError(
            f"The layout has {width} columns and the accepted ones had {accepted.layout_columns}, so their "
            "scores are not comparable. Give a layout of the same kind, or make a new baseline."
        )


def _label_difference(found: Mapping[str, int], expected: Mapping[str, int]) -> str | None:
    if bool(found) != bool(expected):
        return (
            "The baseline has no labels"
            if found
            else "The baseline watches classes, and no labels were given"
        )
    for label in {**expected, **found}:
        if found.get(label) != expected.get(label):
            now, then = found.get(label, 0), expected.get(label, 0)
            return f"Class {label!r} has {now} points, and {then} in the baseline"
    return None


def _findings(
    measure: Measure, result: Score | str, inputs: Inputs, accepted: Baseline, factor: float
) -> Iterator[Finding]:
    past = accepted.measures[measure.name]
    sign = 1 if measure.direction == "higher" else -1

    def finding(
        label: str | None, value: float, earlier: Sequence[float], floor: float, reason: str
    ) -> Finding:
        mean, spread = mean_and_spread(earlier)
        tolerated = accepted.tolerance * abs(mean) if math.isfinite(mean) else 0.0
        least = least_allowed([sign * each for each in earlier], factor, max(floor, tolerated))
        return Finding(
            measure=measure.name,
            label=label,
            direction=measure.direction,
            value=value,
            limit=sign * least,
            mean=mean,
            spread=spread,
            can_fail=least > min(sign * end for end in measure.range),
            reason=reason if math.isnan(value) else "",
        )

    if isinstance(result, str):
        yield finding(None, math.nan, past.overall, 0.0, result)
        return
    overall_step, class_steps = single_point_effect(result, inputs.classes)
    yield finding(None, result.value, past.overall, max(overall_step, ROUNDING_MARGIN * past.rounding), "")
    values = class_values(result, inputs.classes)
    pooled = factor * pooled_spread(past.classes.values())
    for label, earlier in past.classes.items():
        floor = max(
            pooled, ROUNDING_MARGIN * past.class_rounding.get(label, 0.0), class_steps.get(label, 0.0)
        )
        yield finding(label, values.get(label, math.nan), earlier, floor, "all its points are excluded.")
