"""Persistence diagrams, spanning trees and the distances between diagrams, as plain functions."""

import math
from numbers import Integral, Real
from typing import Any

import numpy as np

from indicatrix.geometry.diagram_distances import wasserstein
from indicatrix.geometry.persistence import loops_of
from indicatrix.geometry.spanning_tree import tree_of
from indicatrix.inputs.matrix import as_numbers
from indicatrix.model.arrays import Floats, Integers
from indicatrix.model.errors import InputError
from indicatrix.scoring.alignment import as_dataset
from indicatrix.scoring.settings import Settings
from indicatrix.spaces.metrics import Metric
from indicatrix.spaces.space import Space


def persistence_diagram(
    points: Any, degree: int, *, metric: Metric | None = None, workers: int | None = None
) -> Floats:
    """Compute the persistence diagram of the points' Vietoris-Rips filtration, over Z/2.

    Parameters
    ----------
    points : array-like of shape (N, D), sparse matrix, DataFrame, AnnData or Dataset
        The points, in any form that a measure takes as its data.
    degree : {0, 1}
        The degree of homology: 0 for connected components, or 1 for loops.
    metric : str or callable, optional
        The distance between points, as for a measure. Default: 'euclidean'.
    workers : int, optional
        The number of threads. Default: the cores available.

    Returns
    -------
    ndarray of shape (n_bars, 2)
        The finite bars as sorted rows of (birth, death). Degree 0 has N-1 bars, of length 0 where points
        coincide. Degree 1 has only bars of positive length.

    Raises
    ------
    InputError
        If the points or the degree are not valid, or degree 1 is asked of more than 10,000 points.

    References
    ----------
    Edelsbrunner and Harer (2010). Computational Topology: An Introduction. American Mathematical Society.

    Examples
    --------
    >>> import indicatrix as ix
    >>> ix.persistence_diagram([[0, 0], [0, 1], [1, 0], [1, 1]], degree=1).round(3)
    array([[1.   , 1.414]])
    """
    if isinstance(degree, bool) or not isinstance(degree, Integral) or int(degree) not in (0, 1):
        raise InputError(f"degree={degree!r} is not allowed: give 0 for components or 1 for loops.")
    if degree == 0:
        deaths = spanning_tree(points, metric=metric, workers=workers)[1]
        return np.column_stack([np.zeros_like(deaths), deaths])
    settings = Settings(metric=metric, workers=workers)
    space = _space(points, settings)
    with settings.runner().driving(space.size, space.uses_blas) as driver:
        return loops_of(space, driver)[0] * space.unit


def spanning_tree(
    points: Any, *, metric: Metric | None = None, workers: int | None = None
) -> tuple[Integers, Floats]:
    """Compute the points' minimum spanning tree.

    Parameters
    ----------
    points : array-like of shape (N, D), sparse matrix, DataFrame, AnnData or Dataset
        The points, in any form that a measure takes as its data.
    metric : str or callable, optional
        The distance between points, as for a measure. Default: 'euclidean'.
    workers : int, optional
        The number of threads. Default: the cores available.

    Returns
    -------
    edges : ndarray of shape (N-1, 2)
        Each edge as (lower row, higher row), shortest first. Ties go to the lower rows.
    lengths : ndarray of shape (N-1,)
        The edges' lengths. Points that coincide are joined by edges of length 0.

    Raises
    ------
    InputError
        If the points or the metric are not valid.

    Examples
    --------
    >>> import indicatrix as ix
    >>> edges, lengths = ix.spanning_tree([0, 1, 4])
    >>> edges.tolist(), lengths.tolist()
    ([[0, 1], [1, 2]], [1.0, 3.0])
    """
    settings = Settings(metric=metric, workers=workers)
    space = _space(points, settings)
    with settings.runner().driving(space.size, space.uses_blas) as driver:
        tree = tree_of(space, driver)
    return tree.edges, tree.lengths * space.unit


def bottleneck_distance(a: Any, b: Any) -> float:
    """The exact bottleneck distance between two diagrams of (birth, death) bars, in the maximum norm.

    Parameters
    ----------
    a, b : array-like of shape (n_bars, 2)
        The two diagrams, with a row of (birth, death) for each bar. A death may be infinite.

    Returns
    -------
    float
        The largest cost in the best matching of bars. An unmatched bar costs half its length.

    Raises
    ------
    InputError
        If a diagram does not have two columns, or a bar dies before it is born.

    References
    ----------
    Edelsbrunner and Harer (2010). Computational Topology: An Introduction. American Mathematical Society.

    Examples
    --------
    >>> import indicatrix as ix
    >>> ix.bottleneck_distance([[0, 4]], [[0, 5], [1, 2]])
    1.0
    """
    return wasserstein_distance(a, b, math.inf)


def wasserstein_distance(a: Any, b: Any, p: float = 1) -> float:
    """The exact Wasserstein distance of order p between two diagrams, with bars compared in the maximum
    norm.

    Parameters
    ----------
    a, b : array-like of shape (n_bars, 2)
        The two diagrams, with a row of (birth, death) for each bar. A death may be infinite.
    p : float, default 1
        The order, at least 1. Infinity gives the bottleneck distance.

    Returns
    -------
    float
        The p-norm of the costs in the best matching of bars. An unmatched bar costs half its length.

    Raises
    ------
    InputError
        If p is below 1, a diagram does not have two columns, or a bar dies before it is born.

    Notes
    -----
    Bars that never die are matched among themselves, so the distance is infinite unless both diagrams
    have equally many.

    References
    ----------
    Edelsbrunner and Harer (2010). Computational Topology: An Introduction. American Mathematical Society.

    Examples
    --------
    >>> import indicatrix as ix
    >>> ix.wasserstein_distance([[0, 4]], [[0, 5], [1, 2]])
    1.5
    """
    if isinstance(p, bool) or not isinstance(p, Real) or not float(p) >= 1:
        raise InputError(f"p={p!r} is not allowed: give a number of at least 1.")
    first, second = _as_bars(a, "first diagram"), _as_bars(b, "second diagram")
    births = [np.sort(bars[np.isinf(bars[:, 1]), 0]) for bars in (first, second)]
    if len(births[0]) != len(births[1]):
        return math.inf
    finite = wasserstein(first[np.isfinite(first[:, 1])], second[np.isfinite(second[:, 1])], p)
    costs = np.append(np.abs(births[0] - births[1]), finite)
    largest = costs.max()
    return float(largest * np.linalg.norm(costs / largest, p)) if largest else 0.0


def _space(points: Any, settings: Settings) -> Space:
    dataset = as_dataset(points, settings)
    if dataset is None:
        raise InputError("points=None is not allowed: give an array with a row per point.")
    return dataset.space(np.arange(len(dataset)))


def _as_bars(given: Any, role: str) -> Floats:
    bars = np.asarray(as_numbers(given, role), dtype=np.float64)
    if bars.shape == (0,):
        return bars.reshape(0, 2)
    if bars.ndim != 2 or bars.shape[1] != 2:
        raise InputError(f"The {role} has shape {bars.shape}: give a row of (birth, death) for each bar.")
    valid = np.isfinite(bars[:, 0]) & (bars[:, 1] >= bars[:, 0])
    if not valid.all():
        row = int(valid.argmin())
        raise InputError(
            f"The {role} holds the bar {tuple(bars[row].tolist())} at row {row}: a birth is finite and a "
            "death comes no earlier. Give the columns as (birth, death), or drop that bar."
        )
    return bars
