"""Persistence diagrams of the Vietoris-Rips filtration, and the distances between them."""

from collections.abc import Callable, Sequence
from itertools import combinations
from typing import TypeAlias

import numpy as np

from .inputs import Array, Inputs, OutOfReach, Result, shares

# An edge is its length and its two ends. A bar is its birth and its death.
Edge: TypeAlias = tuple[float, int, int]
Bar: TypeAlias = tuple[float, float]

# The boundary matrix has a column for each of the N³/6 triangles.
MOST_POINTS_FOR_LOOPS = 64
MOST_BARS_FOR_SUBSETS = 14


def spanning_tree(distances: Array) -> list[Edge]:
    """Kruskal's algorithm: (length, i, j) for each edge, shortest first."""
    n = len(distances)
    pairs = np.column_stack(np.triu_indices(n, 1))
    pairs = pairs[np.argsort(distances[tuple(pairs.T)], kind="stable")]
    part, edges = np.arange(n), []
    for batch in np.array_split(pairs, n):
        for i, j in batch[part[batch[:, 0]] != part[batch[:, 1]]].tolist():
            if part[i] != part[j]:
                edges.append((float(distances[i, j]), i, j))
                part[part == part[j]] = part[i]
    return edges


def loops(distances: Array) -> list[Bar]:
    """The degree-1 bars, by reducing the whole boundary matrix over Z/2. A column is an integer's bits."""
    if len(distances) > MOST_POINTS_FOR_LOOPS:
        raise OutOfReach(f"the boundary matrix is reduced for at most {MOST_POINTS_FOR_LOOPS} points")
    edges = sorted(combinations(range(len(distances)), 2), key=distances.__getitem__)
    row = {edge: place for place, edge in enumerate(edges)}
    columns = sorted(
        sum(1 << row[edge] for edge in combinations(triangle, 2))
        for triangle in combinations(range(len(distances)), 3)
    )
    reduced: dict[int, int] = {}
    bars = []
    for column in columns:
        death = distances[edges[column.bit_length() - 1]]
        while column.bit_length() in reduced:
            column ^= reduced[column.bit_length()]
        if column:
            reduced[column.bit_length()] = column
            birth = distances[edges[column.bit_length() - 1]]
            if birth < death:
                bars.append((float(birth), float(death)))
    return sorted(bars)


def _has_perfect_matching(allowed: Array) -> bool:
    partner: dict[int, int] = {}

    def place(left: int, tried: set[int]) -> bool:
        for right in np.flatnonzero(allowed[left]).tolist():
            if right not in tried:
                tried.add(right)
                if right not in partner or place(partner[right], tried):
                    partner[right] = left
                    return True
        return False

    return all(place(left, set()) for left in range(len(allowed)))


def _pairing_costs(first: Sequence[Bar], second: Sequence[Bar]) -> Array:
    """Each diagram is padded with a place on the diagonal for every bar of the other."""
    left, right = [*first, *[None] * len(second)], [*second, *[None] * len(first)]

    def cost(a: Bar | None, b: Bar | None) -> float:
        if a and b:
            return max(abs(a[0] - b[0]), abs(a[1] - b[1]))
        birth, death = a or b or (0, 0)
        return (death - birth) / 2

    return np.array([[cost(a, b) for b in right] for a in left])


def wasserstein(first: Sequence[Bar], second: Sequence[Bar], p: float = 1) -> float:
    """The cheapest pairing, from the cheapest way to place the first rows in every subset of columns."""
    costs = _pairing_costs(first, second) ** p
    if len(costs) > MOST_BARS_FOR_SUBSETS:
        raise OutOfReach(f"subsets are enumerated for at most {MOST_BARS_FOR_SUBSETS} bars")
    cheapest: dict[tuple[int, ...], float] = {(): 0.0}
    for row, cost in enumerate(costs, 1):
        for taken in combinations(range(len(costs)), row):
            cheapest[taken] = min(cheapest[taken[:i] + taken[i + 1 :]] + cost[j] for i, j in enumerate(taken))
    return float(cheapest[tuple(range(len(costs)))] ** (1 / p))


def bottleneck(first: Sequence[Bar], second: Sequence[Bar]) -> float:
    """The least cost at which every bar pairs with a bar of the other diagram or with the diagonal."""
    costs = _pairing_costs(first, second)
    candidates = sorted({0.0, *costs.ravel().tolist()})
    low, high = 0, len(candidates) - 1
    while low < high:
        middle = (low + high) // 2
        low, high = (
            (low, middle) if _has_perfect_matching(costs <= candidates[middle]) else (middle + 1, high)
        )
    return candidates[low]


def _align(
    first: Sequence[float] | Array, second: Sequence[float] | Array, add: Callable[[Array, Array], Array]
) -> float:
    """The cheapest matching of two sorted lists of deaths. Bars born at 0 lie on a line, where a best
    matching never crosses, so the table of an edit distance finds it."""
    first, second = np.array([0.0, *first]), np.array([0.0, *second])
    # The extra row and column, which the index -1 reaches, stay infinite.
    best = np.full((len(first) + 1, len(second) + 1), np.inf)
    best[0, 0] = 0.0
    for total in range(1, len(first) + len(second) - 1):
        i = np.arange(max(0, total - len(second) + 1), min(total + 1, len(first)))
        j = total - i
        dropped = np.minimum(add(best[i - 1, j], first[i] / 2), add(best[i, j - 1], second[j] / 2))
        best[i, j] = np.minimum(dropped, add(best[i - 1, j - 1], np.abs(first[i] - second[j])))
    return float(best[-2, -2])


def _scaled(x: Inputs, normalize: bool) -> list[Array]:
    return [d / d.max() if normalize else d * x.unit for d in (x.h, x.g)]


def topological_h0(x: Inputs, distance: str = "bottleneck", p: float = 1, normalize: bool = True) -> Result:
    # Renumbering the points in the order in which they win ties settles edges of equal length.
    # Lengths are scaled afterwards, because a division could round two close ones into a tie.
    trees = []
    for d in (x.h, x.g):
        edges, unit = spanning_tree(d[np.ix_(x.scan, x.scan)]), float(d.max()) if normalize else 1 / x.unit
        trees.append([(length / unit, i, j) for length, i, j in edges])
    deaths = [[length for length, _, _ in tree] for tree in trees]
    if distance == "bottleneck":
        value = _align(deaths[0], deaths[1], np.maximum)
    else:
        value = _align(deaths[0], deaths[1], lambda total, cost: total + cost**p) ** (1 / p)

    gaps = np.zeros(x.n)
    for (in_data, *ends), (in_layout, *other_ends) in zip(*trees, strict=True):
        for end in ends + other_ends:
            gaps[x.scan[end]] += abs(in_data - in_layout) / 4
    diagrams = [[(0.0, death) for death in lengths if death > 0] for lengths in deaths]
    return Result(value, shares(gaps), details=_named(diagrams))


def topological_h1(x: Inputs, normalize: bool = True) -> Result:
    diagrams = [loops(d) for d in _scaled(x, normalize)]
    return Result(bottleneck(*diagrams), details=_named(diagrams))


def _named(diagrams: list[list[Bar]]) -> dict[str, Array]:
    return {
        name: np.array(bars).reshape(-1, 2)
        for name, bars in zip(("data_diagram", "layout_diagram"), diagrams, strict=True)
    }
