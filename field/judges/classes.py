"""The measures that read labels."""

from collections import Counter
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from itertools import combinations
from statistics import mean
from typing import SupportsFloat

from field.judges.space import (
    Inputs,
    Point,
    Space,
    Undefined,
    average,
    decimal,
    distance,
    squared_distance,
)


def _ratio(above: Decimal, below: Decimal) -> Decimal:
    return Decimal("inf") if above and not below else above / below


def _centroid(space: Space, rows: list[int]) -> Point:
    if len(set(space.points)) < 2:
        raise Undefined
    return tuple(map(mean, zip(*(space.points[i] for i in rows), strict=True)))


def _pairs(x: Inputs, alike: bool) -> list[Decimal]:
    return [x.layout.distances[i][j] for i, j in combinations(x.rows, 2) if x.alike(i, j) == alike]


def silhouette(x: Inputs) -> Decimal:
    def width(i: int, own: list[int]) -> Decimal:
        g = x.layout.distances[i]
        inside = average(g[j] for j in own if j != i)
        outside = min(average(g[j] for j in other) for other in x.classes if other is not own)
        return (outside - inside) / (max(inside, outside) or 1)

    return average(width(i, own) if len(own) > 1 else 0 for own in x.classes for i in own)


def calinski_harabasz(x: Inputs) -> Decimal:
    middle, between, within = _centroid(x.layout, list(x.rows)), Fraction(0), Fraction(0)
    for rows in x.classes:
        centroid = _centroid(x.layout, rows)
        between += len(rows) * squared_distance(centroid, middle)
        within += sum(squared_distance(x.layout.points[i], centroid) for i in rows)
    return _ratio(decimal(between / (len(x.classes) - 1)), decimal(within / (x.n - len(x.classes))))


def davies_bouldin(x: Inputs) -> Decimal:
    centroids = [_centroid(x.layout, rows) for rows in x.classes]
    spreads = [
        average(distance(x.layout.points[i], centroid) for i in rows)
        for rows, centroid in zip(x.classes, centroids, strict=True)
    ]
    every = range(len(centroids))
    return average(
        max(_ratio(spreads[a] + spreads[b], distance(centroids[a], centroids[b])) for b in every if b != a)
        for a in every
    )


def dunn_index(x: Inputs, separation: str = "points") -> Decimal:
    centroids = [_centroid(x.layout, rows) for rows in x.classes]
    gaps = (
        _pairs(x, False) if separation == "points" else [distance(*two) for two in combinations(centroids, 2)]
    )
    return min(gaps) and _ratio(min(gaps), max(_pairs(x, True)))


def _consistency(space: Space, classes: list[list[int]]) -> Fraction:
    centroids, shares = [_centroid(space, rows) for rows in classes], []
    for own, rows in enumerate(classes):
        for i in rows:
            squares = [squared_distance(space.points[i], centroid) for centroid in centroids]
            shares.append(Fraction(squares[own] == min(squares), squares.count(min(squares))))
    return mean(shares)


def _label_reliability(x: Inputs, better: Space, worse: Space) -> Fraction:
    pairs = map(list, combinations(x.classes, 2))
    return 1 - mean(max(_consistency(better, two) - _consistency(worse, two), Fraction(0)) for two in pairs)


def hypothesis_margin(x: Inputs) -> Decimal:
    def nearest(i: int, alike: bool) -> Decimal:
        return min(x.layout.distances[i][j] for j in x.rows if j != i and x.alike(i, j) == alike)

    return average(nearest(i, False) - nearest(i, True) for rows in x.classes if len(rows) > 1 for i in rows)


def classification_error(x: Inputs, k: int) -> Fraction:
    def error(i: int) -> Fraction:
        votes = Counter(x.labels[j] for j in x.layout.nearest(i, k))
        winners = [label for label in votes if votes[label] == max(votes.values())]
        return 1 - Fraction(x.labels[i] in winners, len(winners))

    return mean(error(i) for rows in x.classes for i in rows)


def gabriel_classification_error(x: Inputs) -> Fraction:
    if len(x.layout.points[0]) != 2:
        raise Undefined
    g = x.layout.squares
    graph = [
        [j for j in x.data.neighbours[i] if all(g[i][m] + g[j][m] >= g[i][j] for m in x.rows)] for i in x.rows
    ]
    widest, counted = max(map(len, graph)), [i for i in x.rows if len(graph[i]) > 1]
    costs = (
        Fraction(1, min(u, len(graph[i]) - 1))
        for i in counted
        for place, j in enumerate(graph[i])
        if not x.alike(i, j)
        for u in range(max(1, place), widest + 1)
    )
    return sum(costs, Fraction(0)) / len(counted)


JUDGES: dict[str, Callable[..., SupportsFloat]] = {
    "distance_consistency": lambda x: _consistency(x.layout, x.classes),
    "label_trustworthiness": lambda x: _label_reliability(x, x.data, x.layout),
    "label_continuity": lambda x: _label_reliability(x, x.layout, x.data),
    "average_between_within": lambda x: _ratio(average(_pairs(x, False)), average(_pairs(x, True))),
    "neighborhood_hit": lambda x, k: average(x.alike(i, j) for i in x.rows for j in x.layout.nearest(i, k)),
    "silhouette": silhouette,
    "calinski_harabasz": calinski_harabasz,
    "davies_bouldin": davies_bouldin,
    "dunn_index": dunn_index,
    "hypothesis_margin": hypothesis_margin,
    "classification_error": classification_error,
    "gabriel_classification_error": gabriel_classification_error,
}
