"""What every transcription starts from: whole distance and rank matrices, built the slow way."""

import math
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np


class Undefined(ValueError):
    """The definition gives no value for these inputs."""


class Refused(ValueError):
    """An option or an input lies outside what the measure accepts."""


class OutOfReach(Exception):
    """The measure has a value, but the transcription is too slow or too plain to find it."""


@dataclass
class Result:
    value: float
    local: np.ndarray | None = None
    chance: float | None = None
    details: dict = field(default_factory=dict)


def mean_of(local, chance=None, **details):
    """The result whose value is the mean of the per-point scores that are not NaN."""
    local = np.asarray(local, dtype=float)
    if np.isnan(local).all():
        raise Undefined("no point has a score")
    return Result(float(np.nanmean(local)), local, chance, details)


def shares(errors):
    total = errors.sum()
    return errors / total if total > 0 else np.full(len(errors), 1 / len(errors))


def euclidean(points):
    squares = np.zeros((len(points), len(points)))
    for column in points.T:
        squares += (column[:, None] - column[None, :]) ** 2
    return np.sqrt(squares)


def cosine(points):
    lengths = np.sqrt((points**2).sum(axis=1))
    if (lengths == 0).any():
        raise Refused("a row has no direction")
    # 1 - cos is half the squared chord, which loses nothing to cancellation at small angles.
    return euclidean(points / lengths[:, None]) ** 2 / 2


def precomputed(distances):
    if distances.ndim == 2:
        upper = np.triu(distances, 1)
    else:
        n = (1 + math.isqrt(1 + 8 * len(distances))) // 2
        upper = np.zeros((n, n))
        upper[np.triu_indices(n, 1)] = distances
    return upper + upper.T


METRICS = {
    "euclidean": euclidean,
    "cosine": cosine,
    "correlation": lambda points: cosine(points - points.mean(axis=1, keepdims=True)),
    "manhattan": lambda points: sum(np.abs(column[:, None] - column) for column in points.T),
    "chebyshev": lambda points: np.array([np.abs(points - row).max(axis=1) for row in points]),
    "precomputed": precomputed,
}


def splitmix64(position):
    z = (position + 1) * 0x9E3779B97F4A7C15 % 2**64
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 % 2**64
    z = (z ^ z >> 27) * 0x94D049BB133111EB % 2**64
    return z ^ z >> 31


def mid_ranks(values):
    _, group, sizes = np.unique(values, return_inverse=True, return_counts=True)
    return (np.cumsum(sizes) - (sizes - 1) / 2)[group]


def correlation(a, b):
    if a.min() == a.max() or b.min() == b.max():
        raise Undefined("a constant has no correlation")
    a, b = a - a.mean(), b - b.mean()
    return float((a * b).sum() / math.sqrt((a * a).sum()) / math.sqrt((b * b).sum()))


class Inputs:
    """The inputs that one measure reads. `h` and `g` are distances in the data and the layout; `r` and `s`
    are the ranks of the column seen from the row, 0 on the diagonal."""

    def __init__(self, data=None, layout=None, labels=None, metric="euclidean", order="content"):
        if metric not in METRICS:
            raise OutOfReach(f"the {metric} metric is not transcribed")
        self.metric, self.order = metric, order
        self.layout = np.asarray(layout, dtype=float).reshape(len(layout), -1)
        self.n = len(self.layout)
        self.data = None if data is None else np.asarray(data, dtype=float)
        if self.data is not None and metric != "precomputed":
            self.data = self.data.reshape(self.n, -1)
        self.labels = None if labels is None else np.unique(labels, return_inverse=True)[1]

        # Lengths are in this unit. Dividing by a power of two is exact, and keeps squares within range.
        self.unit = 2.0 ** math.frexp(np.abs(self.layout).max())[1] if metric == "euclidean" else 1.0
        self.layout = self.layout / self.unit
        self.data = None if data is None else self.data / self.unit

        if (self.layout == self.layout[0]).all() or (self.data is not None and not self.h.any()):
            raise Undefined("all the points of one space coincide")
        if self.labels is not None and len(self.classes) in (1, self.n):
            raise Undefined("there is one class, or no class has two points")

    @cached_property
    def classes(self):
        return [np.flatnonzero(self.labels == label) for label in range(self.labels.max() + 1)]

    @cached_property
    def same_class(self):
        return self.labels[:, None] == self.labels[None, :]

    @cached_property
    def others(self):
        return ~np.eye(self.n, dtype=bool)

    @cached_property
    def scan(self):
        """The rows in tie order: of two points at the same distance, the earlier one counts as nearer."""
        if self.order == "input":
            return np.arange(self.n)
        parts = [None if self.metric == "precomputed" else self.data, self.layout, self.labels]
        rows = np.column_stack([part for part in parts if part is not None]).tolist()
        by_content = sorted(range(self.n), key=lambda i: rows[i])
        return np.array([by_content[position] for position in sorted(range(self.n), key=splitmix64)])

    @cached_property
    def h(self):
        return METRICS[self.metric](self.data)

    @cached_property
    def g(self):
        return euclidean(self.layout)

    def _nearest_first(self, distances):
        rows = []
        for i in range(self.n):
            candidates = self.scan[self.scan != i]
            rows.append(candidates[np.argsort(distances[i, candidates], kind="stable")])
        return np.array(rows)

    def _ranks(self, nearest_first):
        ranks = np.zeros((self.n, self.n), dtype=int)
        for i, row in enumerate(nearest_first):
            ranks[i, row] = np.arange(1, self.n)
        return ranks

    @cached_property
    def data_neighbours(self):
        return self._nearest_first(self.h)

    @cached_property
    def layout_neighbours(self):
        return self._nearest_first(self.g)

    @cached_property
    def r(self):
        return self._ranks(self.data_neighbours)

    @cached_property
    def s(self):
        return self._ranks(self.layout_neighbours)

    @cached_property
    def pairs(self):
        """h and g over the distinct pairs."""
        upper = np.triu_indices(self.n, 1)
        return self.h[upper], self.g[upper]

    @cached_property
    def layout_ties(self):
        return any(len(set(row)) < self.n for row in self.g.tolist())

    def closed_form(self, chance):
        """Closed-form chance levels assume that shuffling randomises the ranks, which fails for tied ones."""
        return None if self.layout_ties else chance

    def checked_k(self, k, limit):
        if limit < 1:
            raise Undefined("too few points")
        if k is None:
            return min(20, max(1, self.n // 4))
        if not 1 <= k <= limit:
            raise Refused(f"k={k} is outside 1..{limit}")
        return k

    def require_coordinates(self):
        if self.metric != "euclidean":
            raise Undefined("centroids and rotations need Euclidean coordinates")
