"""The right answers on the smallest inputs, in rational arithmetic and by enumeration.

Unless a judge says otherwise, its input is one column, where every distance is a fraction.
"""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import combinations, pairwise, permutations
from statistics import mean
from typing import TypeAlias

import numpy as np

from indicatrix_conformance.protocol import Array, Request

Line: TypeAlias = Sequence[Fraction]
Bar: TypeAlias = tuple[Fraction, Fraction]


def exact_rows(points: Array) -> list[tuple[Fraction, ...]]:
    return [tuple(map(Fraction, row)) for row in points.tolist()]


def _line(points: Array) -> list[Fraction]:
    return [x for (x,) in exact_rows(points)]


def _classes(request: Request) -> list[list[Fraction]]:
    assert request.labels is not None
    return [_line(request.layout[request.labels == label]) for label in sorted(set(request.labels.tolist()))]


def _pairs(request: Request) -> list[tuple[Fraction, Fraction]]:
    h, g = ([abs(a - b) for a, b in combinations(_line(x), 2)] for x in (request.data, request.layout))
    return list(zip(h, g, strict=True))


def _nearest_first(line: Line, i: int) -> list[int]:
    return sorted((j for j in range(len(line)) if j != i), key=lambda j: abs(line[i] - line[j]))


def no_value(request: Request) -> None:
    """Judge an input on which the score is undefined, such as a layout with every point at one spot."""


def trustworthiness(request: Request) -> float:
    data, layout, k = _line(request.data), _line(request.layout), request.options["k"]
    n = len(data)
    penalty = sum(
        max(_nearest_first(data, i).index(j) + 1 - k, 0)
        for i in range(n)
        for j in _nearest_first(layout, i)[:k]
    )
    return float(1 - Fraction(2 * penalty, n * k * (2 * n - 3 * k - 1)))


def trustworthiness_over_ties(request: Request) -> tuple[float, float]:
    """The lowest and the highest score over all orders of ties, for data in tenths with any columns."""
    tenths, layout = np.rint(request.data * 10).astype(int), request.layout
    n, k = len(tenths), request.options["k"]

    def score(sign: int) -> float:
        penalty = 0
        for i in range(n):
            h, g = (np.delete(((x - x[i]) ** 2).sum(axis=1), i) for x in (tenths, layout))
            ranks = np.lexsort((sign * g, h)).argsort() + 1
            penalty += int(np.maximum(ranks[np.lexsort((sign * ranks, g))[:k]] - k, 0).sum())
        return float(1 - Fraction(2 * penalty, n * k * (2 * n - 3 * k - 1)))

    return score(-1), score(1)


def q_global_of_qnx(request: Request) -> float:
    data, layout = _line(request.data), _line(request.layout)
    n = len(data)
    qnx = {
        k: mean(
            Fraction(len({*_nearest_first(data, i)[:k]} & {*_nearest_first(layout, i)[:k]}), k)
            for i in range(n)
        )
        for k in range(1, n)
    }
    peak = max(qnx, key=lambda k: qnx[k] - Fraction(k, n - 1))
    return float(mean(qnx[k] for k in range(peak + 1, n)))


def sammon_stress(request: Request) -> float:
    pairs = _pairs(request)
    return float(sum((h - g) ** 2 / h for h, g in pairs if h) / sum(h for h, _ in pairs))


def non_metric_stress(request: Request) -> float:
    """The isotonic fit by its max-min formula, over every interval of data distances."""
    pairs = _pairs(request)
    levels = {h for h, _ in pairs}

    def fitted(at: Fraction) -> Fraction:
        return max(
            min(mean(g for h, g in pairs if low <= h <= high) for high in levels if high >= at)
            for low in levels
            if low <= at
        )

    return math.sqrt(sum((g - fitted(h)) ** 2 for h, g in pairs) / sum(g * g for _, g in pairs))


def davies_bouldin(request: Request) -> float:
    """The index for exactly two classes."""
    classes = _classes(request)
    spreads = sum(mean(abs(x - mean(members)) for x in members) for members in classes)
    apart = abs(mean(classes[0]) - mean(classes[1]))
    return float(spreads / apart) if apart else math.inf


def calinski_harabasz(request: Request) -> float:
    classes, points = _classes(request), _line(request.layout)
    between = sum(len(members) * (mean(members) - mean(points)) ** 2 for members in classes)
    within = sum((x - mean(members)) ** 2 for members in classes for x in members)
    return float(between / (len(classes) - 1) / within * (len(points) - len(classes))) if within else math.inf


def distance_consistency(request: Request) -> float:
    """The mean over every order in which the classes could be listed, ties going to the first."""
    return float(
        mean(
            Fraction(min(listed, key=lambda other: abs(x - mean(other))) is members)
            for listed in permutations(_classes(request))
            for members in listed
            for x in members
        )
    )


def average_between_within(request: Request) -> float:
    classes = _classes(request)
    between = mean(abs(a - b) for first, second in combinations(classes, 2) for a in first for b in second)
    return float(between / mean(abs(a - b) for members in classes for a, b in combinations(members, 2)))


def hypothesis_margin(request: Request) -> float:
    """The mean margin for exactly two classes."""
    return float(
        mean(
            min(abs(x - y) for y in other) - sorted(abs(x - y) for y in own)[1]
            for own, other in permutations(_classes(request))
            for x in own
        )
    )


def gabriel_classification_error(request: Request) -> float:
    """The layout has two columns here. Every point is tested against every edge's disc."""
    assert request.labels is not None
    points, data = exact_rows(request.layout), _line(request.data)

    def joined(i: int, j: int) -> bool:
        (ax, ay), (bx, by) = points[i], points[j]
        return all((ax - x) * (bx - x) + (ay - y) * (by - y) >= 0 for x, y in points)

    graph = [[j for j in _nearest_first(data, i) if joined(i, j)] for i in range(len(points))]
    widest = max(map(len, graph))
    errors = [
        sum(
            Fraction(1, min(u, len(around) - 1))
            for place, j in enumerate(around)
            if request.labels[j] != request.labels[i]
            for u in range(max(1, place), widest + 1)
        )
        for i, around in enumerate(graph)
        if len(around) > 1
    ]
    return float(sum(errors) / len(errors))


def _best_matching(first: Sequence[Bar], second: Sequence[Bar]) -> Fraction:
    """Try the first bar against the diagonal and against every bar of the other diagram."""
    if not first:
        return max(((death - birth) / 2 for birth, death in second), default=Fraction(0))
    (birth, death), rest = first[0], first[1:]
    options = [max((death - birth) / 2, _best_matching(rest, second))]
    for i, bar in enumerate(second):
        others = [*second[:i], *second[i + 1 :]]
        options.append(max(abs(birth - bar[0]), abs(death - bar[1]), _best_matching(rest, others)))
    return min(options)


def _bottleneck(request: Request, bars_of: Callable[[Array], list[Bar]]) -> float:
    return float(_best_matching(bars_of(request.data), bars_of(request.layout)))


def bottleneck_distance(request: Request) -> float:
    return _bottleneck(request, lambda bars: [(birth, death) for birth, death in exact_rows(bars)])


def topological_h0(request: Request) -> float:
    """On a line, the components die at the gaps between successive points."""

    def bars_of(points: Array) -> list[Bar]:
        line = sorted(_line(points))
        return [(Fraction(0), (b - a) / (line[-1] - line[0])) for a, b in pairwise(line)]

    return _bottleneck(request, bars_of)
