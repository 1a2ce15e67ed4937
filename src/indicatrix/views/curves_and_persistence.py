"""Figures of whole results: curves over k, and persistence diagrams."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from indicatrix.inputs.matrix import as_numbers
from indicatrix.model.arrays import Floats
from indicatrix.model.curve import Curve
from indicatrix.model.errors import InputError
from indicatrix.results.comparison import Comparison
from indicatrix.results.score import Score
from indicatrix.views.axes import add_legend, axes_for, label_axes, shortened
from indicatrix.views.colours import FAINT, SOFT, distinct

MARKERS = "ox+s^D"


def curves(found: Any, measure: str | None = None, *, ax: Any = None, log: bool = True) -> Any:
    """Draw one measure at every number of neighbours k, with its chance level.

    Parameters
    ----------
    found : Comparison, Curve or dict of Curve
        What `compare` or `curves` returned, one curve, or curves of one measure by layout name.
    measure : str, optional
        The measure to draw if there are several. Default: 'rnx'.
    ax : matplotlib.axes.Axes, optional
        The axes to draw on. By default a new figure is made.
    log : bool, default True
        Whether the axis of k is logarithmic.

    Returns
    -------
    matplotlib.axes.Axes
        The axes that were drawn on.

    Raises
    ------
    InputError
        If there is no curve of that measure.

    Examples
    --------
    >>> import numpy as np
    >>> import indicatrix as ix
    >>> labels = np.repeat([0, 1, 2, 3], 15)
    >>> data = 3 * np.eye(4)[labels] + np.random.default_rng(0).normal(size=(60, 4))
    >>> layout = data[:, :2]
    >>> ix.plot.curves(ix.curves(data, layout), "qnx").get_title(loc="left")
    'qnx at every k'
    """
    named = _curves_by_name(found, measure)
    first = next(iter(named.values()))
    ax = axes_for(ax, (6.4, 4.2))
    lines, names = [], [shortened(name) for name in named]
    for curve, colour in zip(named.values(), distinct(len(named)), strict=True):
        marker = "o" if len(curve.k) < 10 else ""
        lines += ax.plot(curve.k, curve.values, color=colour, lw=1.8, marker=marker, zorder=3, clip_on=False)
    # Ties can give each layout a chance curve of its own.
    for curve in {curve.chance.tobytes(): curve for curve in named.values()}.values():
        chance = ax.plot(curve.k, curve.chance, color=SOFT, linewidth=1.1, linestyle="--")
    estimated = any(curve.chance_is_estimate for curve in named.values())
    add_legend(ax, [*lines, *chance], [*names, "chance, estimated" if estimated else "chance"])

    k_max = max(curve.k_max for curve in named.values())
    sampled = "" if first.sample is None else f", estimated from {first.sample:,} points"
    declared = first.measure
    label_axes(ax, f"{declared.name} at every k{sampled}", "k, the number of neighbours", declared.name)
    if log:
        ax.set_xscale("log")
        ticks = [10**power for power in range(10) if 2 * 10**power <= k_max]
        ax.set_xticks([*ticks, k_max], [f"{tick:,}" for tick in (*ticks, k_max)])
        ax.set_xticks([], minor=True)
    ax.set(xlim=(1 if k_max > 1 else 0.5, k_max), ylim=declared.range)
    ax.grid(color=FAINT, linewidth=0.5)
    return ax


def _curves_by_name(found: Any, measure: str | None) -> dict[Any, Curve]:
    if isinstance(found, Comparison):
        return found.curves_of(measure or "rnx")
    named = {found.measure.name: found} if isinstance(found, Curve) else found
    if not (isinstance(named, Mapping) and named and all(isinstance(c, Curve) for c in named.values())):
        raise InputError(
            f"A {type(found).__name__} holds no curves: give what curves() or compare() returns, or "
            "{name: Curve}."
        )
    held = list(dict.fromkeys(curve.measure.name for curve in named.values()))
    wanted = measure or (held[0] if len(held) == 1 else "rnx")
    if wanted not in held:
        raise InputError(f"There is no curve of {wanted!r} here: choose one of {', '.join(held)}.")
    return {name: curve for name, curve in named.items() if curve.measure.name == wanted}


def persistence(found: Any, *, ax: Any = None) -> Any:
    """Draw persistence diagrams, one over another.

    If every bar is born at 0, as in degree 0, each diagram gets a column of its own.

    Parameters
    ----------
    found : Score, array-like of shape (n_bars, 2) or dict
        A topological measure's score, whose diagrams of the data and the layout are both shown; one
        diagram; or diagrams by name.
    ax : matplotlib.axes.Axes, optional
        The axes to draw on. By default a new figure is made.

    Returns
    -------
    matplotlib.axes.Axes
        The axes that were drawn on.

    Raises
    ------
    InputError
        If the score holds no diagrams, or a bar is not finite.

    Examples
    --------
    >>> import indicatrix as ix
    >>> ix.plot.persistence({"before": [[1, 3]], "after": [[1, 2]]}).get_title(loc="left")
    'Persistence diagram'
    """
    title, unit = "Persistence diagram", ""
    if isinstance(found, Score):
        if "data_diagram" not in found.details:
            raise InputError(f"{found.measure.name} holds no diagrams: give a topological measure's Score.")
        title = found.headline()
        unit = ", as a fraction of the diameter" if found.params.get("normalize") else ""
        found = {role: found.details[f"{role}_diagram"] for role in ("data", "layout")}
    named = found if isinstance(found, Mapping) else {"bars": found}
    diagrams = [_bars(given, name) for name, given in named.items()]
    every = np.concatenate([np.empty((0, 2)), *diagrams])
    top = 1.06 * (every.max(initial=0) or 1)
    in_columns = len(every) > 0 and not every[:, 0].any()

    ax = axes_for(ax, (5.2, 5))
    marks = []
    for place, (bars, colour) in enumerate(zip(diagrams, distinct(len(diagrams)), strict=True)):
        spread = place + np.random.default_rng(0).uniform(-0.25, 0.25, len(bars))
        style = {"marker": MARKERS[place % len(MARKERS)], "mfc": "none", "mew": 0.9, "ms": 4.5, "alpha": 0.8}
        marks += ax.plot(spread if in_columns else bars[:, 0], bars[:, 1], ls="", color=colour, **style)
    names = [f"{shortened(name)} ({len(bars):,})" for name, bars in zip(named, diagrams, strict=True)]
    if in_columns:
        label_axes(ax, title, "every bar is born at 0", f"death{unit}")
        ax.set_xticks(range(len(names)), names, parse_math=False, usetex=False)
        ax.set(xlim=(-0.6, len(names) - 0.4), ylim=(0, top))
        return ax
    bottom = every.min(initial=0)
    ax.fill([bottom, top, top], [bottom, bottom, top], color=FAINT, alpha=0.35, linewidth=0)
    label_axes(ax, title, f"birth{unit}", "death")
    ax.set(xlim=(bottom, top), ylim=(bottom, top), aspect="equal")
    add_legend(ax, marks, names, loc="lower right")
    return ax


def _bars(given: Any, name: Any) -> Floats:
    bars = np.asarray(as_numbers(given, f"diagram {name!r}"), dtype=np.float64)
    if bars.size and (bars.ndim != 2 or bars.shape[1] != 2 or not np.isfinite(bars).all()):
        raise InputError(
            f"The diagram {name!r} has shape {bars.shape} or a bar that is not finite: give a row of "
            "(birth, death) for each finite bar."
        )
    return bars.reshape(-1, 2)
