"""The measures on ranks."""

from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from itertools import combinations, permutations
from statistics import mean
from typing import SupportsFloat

from field.judges.space import Inputs, Space, Undefined, average, correlation


def _intrusions(near: Space, ranked: Space, k: int, counts: Callable[[int, int], bool]) -> Fraction:
    n = len(near.points)
    if 2 * k > n:
        raise Undefined
    excess = sum(max(ranked.rank(i, j) - k, 0) for i in near.rows for j in near.nearest(i, k) if counts(i, j))
    return 1 - Fraction(2 * excess, n * k * (2 * n - 3 * k - 1))


def _relative_rank_error(near: Space, ranked: Space, k: int) -> Fraction:
    n = len(near.points)
    errors = (
        Fraction(abs(ranked.rank(i, j) - place), place)
        for i in near.rows
        for place, j in enumerate(near.nearest(i, k), 1)
    )
    return 1 - sum(errors, Fraction(0)) / sum(Fraction(n * abs(n - 2 * u + 1), u) for u in range(1, k + 1))


def qnx(x: Inputs, k: int) -> Fraction:
    return mean(Fraction(len({*x.data.nearest(i, k)} & {*x.layout.nearest(i, k)}), k) for i in x.rows)


def lcmc(x: Inputs, k: int) -> Fraction:
    return qnx(x, k) - Fraction(k, x.n - 1)


def rnx(x: Inputs, k: int) -> Fraction:
    return lcmc(x, k) / (1 - Fraction(k, x.n - 1))


def auc_log_rnx(x: Inputs) -> Fraction:
    sizes = range(1, x.n - 1)
    return sum((rnx(x, k) / k for k in sizes), Fraction(0)) / sum(Fraction(1, k) for k in sizes)


def _beside_the_peak(x: Inputs, curve: str, past: bool) -> Fraction:
    peak = max(range(1, x.n), key=lambda k: lcmc(x, k))
    sizes = range(peak + 1, x.n) if past else range(1, peak + 1)
    return sum(({"qnx": qnx, "lcmc": lcmc}[curve](x, k) for k in sizes), Fraction(0)) / len(sizes)


def triplet_accuracy(x: Inputs) -> Decimal:
    return average(
        x.layout.rank(i, near) < x.layout.rank(i, far)
        for i in x.rows
        for near, far in combinations(x.data.neighbours[i], 2)
    )


def density_preservation(x: Inputs, k: int) -> Decimal:
    spaces = x.data, x.layout
    radii = [[average(s.distances[i][j] for j in s.nearest(i, k)) for s in spaces] for i in x.rows]
    kept = [both for both in radii if all(both)]
    return correlation([radius.ln() for radius, _ in kept], [radius.ln() for _, radius in kept])


def neighbor_dissimilarity(x: Inputs, k: int) -> Decimal:
    def joined(s: Space) -> list[set[int]]:
        return [{j for j in x.rows if j in s.nearest(i, k) or i in s.nearest(j, k)} for i in x.rows]

    before, after = joined(x.data), joined(x.layout)
    changes = [len(before[i] & before[j]) - len(after[i] & after[j]) for i, j in permutations(x.rows, 2)]
    lost, gained = sum(c * c for c in changes if c > 0), sum(c * c for c in changes if c < 0)
    return Decimal(max(lost, gained)).sqrt() / k


def topographic_product(x: Inputs, k: int) -> Decimal:
    h, g, terms = x.data.distances, x.layout.distances, []
    for i in x.rows:
        product = Decimal(1)
        for size, (a, b) in enumerate(zip(x.data.nearest(i, k), x.layout.nearest(i, k), strict=True), 1):
            product *= h[i][b] / h[i][a] * g[i][b] / g[i][a]
            terms.append(product.ln() / (2 * size))
    return average(terms)


JUDGES: dict[str, Callable[..., SupportsFloat]] = {
    "trustworthiness": lambda x, k: _intrusions(x.layout, x.data, k, lambda i, j: True),
    "continuity": lambda x, k: _intrusions(x.data, x.layout, k, lambda i, j: True),
    "class_aware_trustworthiness": lambda x, k: _intrusions(
        x.layout, x.data, k, lambda *ij: not x.alike(*ij)
    ),
    "class_aware_continuity": lambda x, k: _intrusions(x.data, x.layout, k, x.alike),
    "mrre_false": lambda x, k: _relative_rank_error(x.layout, x.data, k),
    "mrre_missing": lambda x, k: _relative_rank_error(x.data, x.layout, k),
    "q_local": lambda x, curve="qnx": _beside_the_peak(x, curve, past=False),
    "q_global": lambda x, curve="qnx": _beside_the_peak(x, curve, past=True),
    "qnx": qnx,
    "lcmc": lcmc,
    "rnx": rnx,
    "auc_log_rnx": auc_log_rnx,
    "triplet_accuracy": triplet_accuracy,
    "density_preservation": density_preservation,
    "neighbor_dissimilarity": neighbor_dissimilarity,
    "topographic_product": topographic_product,
}
