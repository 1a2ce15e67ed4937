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
    """Test whether a layout is as good as the accepted ones, overall and for each class.

    Parameters
    ----------
    data : array-like of shape (N, D), sparse matrix, DataFrame, AnnData or Dataset
        The points before the reduction, a row each, or their distances if `metric='precomputed'`.
    layout : array-like of shape (N, d), DataFrame or str
        The same points after the reduction. If an AnnData is the first argument, this may be an obsm
        key.
    labels : array-like of shape (N,) or str, optional
        Each point's class. If an AnnData is the first argument, this may be the name of an obs column.
    baseline : Baseline, str or path
        The accepted scores, or the file that holds them.
    own_measures : list of Measure, optional
        Those of the baseline's measures that you declared yourself.
    **keywords
        The common keywords below.

    Returns
    -------
    Verdict
        True if every score is within its limit. Printing it lists the failures.

    Other Parameters
    ----------------
    metric : str or callable, optional
        The distance between rows of the data: 'euclidean' (the default), 'cosine', 'correlation',
        'manhattan', 'hamming', 'packed_hamming', 'precomputed', another of SciPy's names, or a function
        of two rows.
    layout_metric : str or callable, optional
        The distance between rows of the layout: any `metric` but 'precomputed'. The default is
        'euclidean', except that it must be given when `metric` is an angle and the layout has over
        three columns and rows of differing length.
    order : {'content', 'input'}, default 'content'
        How ties in distance are broken. 'content' gives the same score for any order of the rows. With
        'input', the earlier row counts as nearer, as in zadu.
    workers : int, optional
        The number of threads. Default: the cores available, within any CPU quota and OMP_NUM_THREADS.
        Results do not depend on it.
    sample : int, optional
        Estimate the score from this many random points (at least 10), each of which is still compared
        with all the others. By default every point is scored.
    seed : int, default 0
        The seed of every random choice: samples, shuffles and random walks.
    shuffles : int, optional
        Where the chance level has no closed form, estimate it by scoring this many copies of the layout
        with its rows shuffled.
    executor : dask.distributed.Client, optional
        A Dask client, whose cluster then computes the distances and ranks.
    progress : bool or callable, optional
        True shows a progress bar, and a function is called with (done, total). By default only a long
        run prints a forecast of its time, which False silences.
    align : {'index', 'position'}, optional
        Whether to pair the rows of pandas inputs by name or by position. It is needed only when their
        indexes leave that in doubt.
    ignore_labels : label or list of labels, default ()
        Labels whose points are left out of the measures that read labels, such as [-1] for noise. None
        in the list stands for missing labels.
    use_rep : str, optional
        For AnnData: the obsm key that holds the data. Default: X.
    layer : str, optional
        For AnnData: the layer that holds the data.
    use_raw : bool, default False
        For AnnData: take the data from raw.X.
    n_pcs : int, optional
        For AnnData: take this many leading columns of X_pca, or of use_rep.

    Raises
    ------
    InputError
        If the data, the labels or the layout's number of columns differ from the baseline's.

    Notes
    -----
    The measures and their options come from the baseline. So do `metric`, `layout_metric`, `order`,
    `sample`, `seed` and `ignore_labels`, for which other values are refused. A score that is undefined fails.

    Examples
    --------
    >>> import numpy as np
    >>> import indicatrix as ix
    >>> labels = np.repeat([0, 1, 2, 3], 15)
    >>> data = 3 * np.eye(4)[labels] + np.random.default_rng(0).normal(size=(60, 4))
    >>> layout = data[:, :2]
    >>> noise = np.random.default_rng(1).normal(scale=0.05, size=(10, 60, 2))
    >>> accepted = ix.baseline(data, layout + noise, measures=["trustworthiness"])
    >>> ix.check(data, layout, baseline=accepted)
    PASSED: all 1 scores are within the limits set by 10 accepted layouts.
    >>> ix.check(data, layout[::-1] * [1, 0], baseline=accepted).passed
    False
    """
    accepted = baseline if isinstance(baseline, Baseline) else load_baseline(baseline)
    stored = {name: value for name, value in accepted.keywords.items() if value is not None}
    if isinstance(data, Dataset):
        stored.pop("metric", None)
    settings, options = Settings.split(stored | keywords)
    if settings.layout_metric is None:
        settings = replace(settings, layout_metric=stored.get("layout_metric"))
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
    """Fail the calling test if a layout is worse than the accepted ones.

    Parameters
    ----------
    data : array-like of shape (N, D), sparse matrix, DataFrame, AnnData or Dataset
        The points before the reduction, a row each, or their distances if `metric='precomputed'`.
    layout : array-like of shape (N, d), DataFrame or str
        The same points after the reduction. If an AnnData is the first argument, this may be an obsm
        key.
    labels : array-like of shape (N,) or str, optional
        Each point's class. If an AnnData is the first argument, this may be the name of an obs column.
    baseline : Baseline, str or path
        The accepted scores, or the file that holds them.
    **keywords
        The common keywords below and `own_measures`, which are passed to `check`.

    Other Parameters
    ----------------
    metric : str or callable, optional
        The distance between rows of the data: 'euclidean' (the default), 'cosine', 'correlation',
        'manhattan', 'hamming', 'packed_hamming', 'precomputed', another of SciPy's names, or a function
        of two rows.
    layout_metric : str or callable, optional
        The distance between rows of the layout: any `metric` but 'precomputed'. The default is
        'euclidean', except that it must be given when `metric` is an angle and the layout has over
        three columns and rows of differing length.
    order : {'content', 'input'}, default 'content'
        How ties in distance are broken. 'content' gives the same score for any order of the rows. With
        'input', the earlier row counts as nearer, as in zadu.
    workers : int, optional
        The number of threads. Default: the cores available, within any CPU quota and OMP_NUM_THREADS.
        Results do not depend on it.
    sample : int, optional
        Estimate the score from this many random points (at least 10), each of which is still compared
        with all the others. By default every point is scored.
    seed : int, default 0
        The seed of every random choice: samples, shuffles and random walks.
    shuffles : int, optional
        Where the chance level has no closed form, estimate it by scoring this many copies of the layout
        with its rows shuffled.
    executor : dask.distributed.Client, optional
        A Dask client, whose cluster then computes the distances and ranks.
    progress : bool or callable, optional
        True shows a progress bar, and a function is called with (done, total). By default only a long
        run prints a forecast of its time, which False silences.
    align : {'index', 'position'}, optional
        Whether to pair the rows of pandas inputs by name or by position. It is needed only when their
        indexes leave that in doubt.
    ignore_labels : label or list of labels, default ()
        Labels whose points are left out of the measures that read labels, such as [-1] for noise. None
        in the list stands for missing labels.
    use_rep : str, optional
        For AnnData: the obsm key that holds the data. Default: X.
    layer : str, optional
        For AnnData: the layer that holds the data.
    use_raw : bool, default False
        For AnnData: take the data from raw.X.
    n_pcs : int, optional
        For AnnData: take this many leading columns of X_pca, or of use_rep.

    Raises
    ------
    AssertionError
        If a score is outside its limit. The message names the measures and the classes.
    InputError
        If the data, the labels or the layout's number of columns differ from the baseline's.

    Examples
    --------
    >>> import numpy as np
    >>> import indicatrix as ix
    >>> labels = np.repeat([0, 1, 2, 3], 15)
    >>> data = 3 * np.eye(4)[labels] + np.random.default_rng(0).normal(size=(60, 4))
    >>> layout = data[:, :2]
    >>> noise = np.random.default_rng(1).normal(scale=0.05, size=(10, 60, 2))
    >>> accepted = ix.baseline(data, layout + noise, measures=["trustworthiness"])
    >>> ix.assert_no_regression(data, layout, baseline=accepted)
    >>> ix.assert_no_regression(data, layout[::-1], baseline=accepted)
    Traceback (most recent call last):
    AssertionError: FAILED: 1 of 1 scores are outside the limits set by 10 accepted layouts ...
    """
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
    for name in ("metric", "layout_metric") if accepted.fingerprint else ("layout_metric",):
        if accepted.keywords[name] is None and given[name] is not None:
            raise InputError(
                f"The baseline's {name} is a function, which its file cannot hold. Call check from Python, "
                f"and give that function as its {name}."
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
