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
FIXED_KEYWORDS = ("metric", "layout_metric", "order", "sample", "seed", "ignore_labels")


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
    """The scores of accepted layouts, against which `check` tests a new one.

    `baseline` and `load_baseline` return one.

    Attributes
    ----------
    fingerprint : str or None
        A hash that identifies the data.
    n_points : int
        The number of points.
    layout_columns : int
        The number of columns of each layout.
    class_sizes : mapping of str to int
        The number of points in each class. It is empty if there were no labels.
    keywords : mapping
        The common keywords that can change a score, which a check uses again.
    false_alarm : float
        The intended probability that one more layout of the same kind fails a check.
    tolerance : float
        The shortfall that always passes, as a fraction of the accepted mean.
    measures : mapping of str to Accepted
        Each measure's options and accepted scores, overall and for each class.
    skipped : mapping of str to str
        For each measure that is not checked, the reason.

    Examples
    --------
    >>> import numpy as np
    >>> import indicatrix as ix
    >>> labels = np.repeat([0, 1, 2, 3], 15)
    >>> data = 3 * np.eye(4)[labels] + np.random.default_rng(0).normal(size=(60, 4))
    >>> layout = data[:, :2]
    >>> noise = np.random.default_rng(1).normal(scale=0.05, size=(10, 60, 2))
    >>> accepted = ix.baseline(data, layout + noise, measures=["trustworthiness"])
    >>> accepted.n_layouts, list(accepted.measures)
    (10, ['trustworthiness'])
    """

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
        """The number of accepted layouts."""
        return len(next(iter(self.measures.values())).overall)

    def __repr__(self) -> str:
        layouts = f"{self.n_layouts} layout{'s' * (self.n_layouts != 1)}"
        return f"<Baseline of {layouts} of {self.n_points} points: {', '.join(self.measures)}>"

    def save(self, path: Location) -> None:
        """Write the baseline as JSON, which `load_baseline` and `indicatrix check` read.

        Parameters
        ----------
        path : str or path
            The file to write. It is written whole or not at all.
        """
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
    """Record the scores of layouts that you accept, so that `check` can test new ones against them.

    Parameters
    ----------
    data : array-like of shape (N, D), sparse matrix, DataFrame, AnnData or Dataset
        The points before the reduction, a row each, or their distances if `metric='precomputed'`.
    layouts : list of array-like
        The accepted layouts, such as ten seeds of one method. At least three are needed, or one with a
        `tolerance`.
    labels : array-like of shape (N,) or str, optional
        Each point's class. If an AnnData is the first argument, this may be the name of an obs column.
    measures : str, Measure, list or dict, optional
        The measures to compute: None or 'core' for the core set, 'all', a name, a list of names, or a
        dict from names to options, such as `{'rnx': {'k': 5}}`. Your own measure can stand wherever a
        name can.
    false_alarm : float, default 0.01
        The intended probability that one more layout of the same kind fails on any score.
    tolerance : float, default 0.0
        A shortfall that always passes, as a fraction of the accepted mean.
    **keywords
        The common keywords below, and any measure's option, which goes to each measure that has it.

    Returns
    -------
    Baseline
        The accepted scores, overall and for each class. Store them with its `save` method.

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
        If there are too few layouts, or an input or option breaks a rule.
    UndefinedError
        If a measure has a value on some of the layouts only, or no measure has any.

    Examples
    --------
    >>> import numpy as np
    >>> import indicatrix as ix
    >>> labels = np.repeat([0, 1, 2, 3], 15)
    >>> data = 3 * np.eye(4)[labels] + np.random.default_rng(0).normal(size=(60, 4))
    >>> layout = data[:, :2]
    >>> noise = np.random.default_rng(1).normal(scale=0.05, size=(10, 60, 2))
    >>> accepted = ix.baseline(data, layout + noise, measures=["trustworthiness"])
    >>> accepted
    <Baseline of 10 layouts of 60 points: trustworthiness>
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
    layout_metric = None if callable(inputs.layout.metric) else inputs.layout.metric
    return strict(
        given
        | {"metric": metric, "layout_metric": layout_metric, "ignore_labels": as_list(settings.ignore_labels)}
    )


def load_baseline(path: Location) -> Baseline:
    """Read a baseline that `Baseline.save` or `indicatrix baseline` wrote.

    Parameters
    ----------
    path : str or path
        The JSON file.

    Returns
    -------
    Baseline
        The accepted scores.

    Raises
    ------
    InputError
        If the file cannot be read, is damaged, or is not a baseline of a known version.

    Examples
    --------
    >>> import numpy as np
    >>> import indicatrix as ix
    >>> labels = np.repeat([0, 1, 2, 3], 15)
    >>> data = 3 * np.eye(4)[labels] + np.random.default_rng(0).normal(size=(60, 4))
    >>> layout = data[:, :2]
    >>> import tempfile
    >>> folder = tempfile.TemporaryDirectory()
    >>> ix.baseline(data, [layout], measures="rnx", tolerance=0.01).save(f"{folder.name}/gate.json")
    >>> ix.load_baseline(f"{folder.name}/gate.json")
    <Baseline of 1 layout of 60 points: rnx>
    >>> folder.cleanup()
    """
    record = read_json(path, "baseline", VERSION)
    try:
        # Indicatrix 0.1.0 had no layout_metric, and measured every layout in this way.
        keywords = {"layout_metric": "euclidean", **record["keywords"]}
        loaded = Baseline(
            fingerprint=record["fingerprint"],
            n_points=int(record["n_points"]),
            layout_columns=int(record["layout_columns"]),
            class_sizes={name: int(size) for name, size in record["class_sizes"].items()},
            keywords={name: keywords[name] for name in FIXED_KEYWORDS},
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
        if not all(isinstance(keywords[name], str | None) for name in ("metric", "layout_metric")):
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
    if not 0 < np.abs(rounded - values).max() <= HARMLESS_ROUNDING * inputs.layout.spread:
        return {}
    in_float32 = replace(inputs, layout=Layout(Matrix.of(rounded), inputs.layout.metric))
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
