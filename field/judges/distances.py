"""The measures that compare the two spaces' distances."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable
from decimal import Decimal
from typing import SupportsFloat

from field.judges.space import Inputs, Space, Undefined, average, correlation, dot

# These many halvings leave a bandwidth right to 30 digits.
HALVINGS = 100


def _relative_error(found: list[Decimal], target: list[Decimal]) -> Decimal:
    errors = [a - b for a, b in zip(found, target, strict=True)]
    return (dot(errors, errors) / dot(target, target)).sqrt()


def scale_normalized_stress(x: Inputs) -> Decimal:
    h, g = x.data.pairs, x.layout.pairs
    scale = dot(h, g) / dot(g, g)
    return _relative_error([scale * each for each in g], h)


def non_metric_stress(x: Inputs) -> Decimal:
    levels = defaultdict(list)
    for h, g in zip(x.data.pairs, x.layout.pairs, strict=True):
        levels[h].append(g)
    pools: list[list[Decimal]] = []
    for level in sorted(levels):
        pools.append(levels[level])
        while len(pools) > 1 and average(pools[-2]) > average(pools[-1]):
            pools[-2:] = [pools[-2] + pools[-1]]
    fit = [mean for pool in pools for mean in [average(pool)] * len(pool)]
    return _relative_error(fit, [g for pool in pools for g in pool])


def sammon_stress(x: Inputs) -> Decimal:
    terms = ((h - g) ** 2 / h for h, g in zip(x.data.pairs, x.layout.pairs, strict=True) if h)
    return sum(terms, Decimal(0)) / sum(x.data.pairs)


def _mid_ranks(values: list[Decimal]) -> list[Decimal]:
    ordered = sorted(values)
    return [Decimal(bisect_left(ordered, each) + bisect_right(ordered, each)) / 2 for each in values]


def _densities(space: Space, sigma: float) -> list[Decimal]:
    diameter = max(space.pairs)
    masses = [
        average((-((d / diameter) ** 2) / Decimal(sigma)).exp() for d in row) for row in space.distances
    ]
    return [mass / sum(masses) for mass in masses]


def distance_to_measure(x: Inputs, sigma: float = 0.1) -> Decimal:
    both = zip(_densities(x.data, sigma), _densities(x.layout, sigma), strict=True)
    return sum((abs(p - q) for p, q in both), Decimal(0))


def kl_divergence(x: Inputs, sigma: float = 0.1) -> Decimal:
    both = zip(_densities(x.data, sigma), _densities(x.layout, sigma), strict=True)
    return sum((p * (p / q).ln() for p, q in both), Decimal(0))


def _gaussian(squares: list[Decimal], precision: Decimal) -> tuple[list[Decimal], list[Decimal]]:
    """The probability of each neighbour, and its logarithm."""
    exponents = [-precision * (each - min(squares)) for each in squares]
    weights = [each.exp() for each in exponents]
    total = sum(weights, Decimal(0))
    log_total = total.ln()
    return [each / total for each in weights], [each - log_total for each in exponents]


def nerv(x: Inputs, perplexity: float | None = None, weight: float = 0.5) -> Decimal:
    perplexity = perplexity or (30 if x.n > 31 else x.n / 2)
    entropy, costs = Decimal(perplexity).ln(), []
    for i in x.rows:
        h, g = ([s.distances[i][j] ** 2 for j in x.rows if j != i] for s in (x.data, x.layout))
        if not h.count(min(h)) < perplexity < len(h):
            raise Undefined
        low, high = Decimal(0), 1 / max(h)
        while -dot(*_gaussian(h, high)) > entropy:
            high *= 2
        for _ in range(HALVINGS):
            middle = (low + high) / 2
            low, high = (middle, high) if -dot(*_gaussian(h, middle)) > entropy else (low, middle)
        (p, log_p), (q, log_q) = _gaussian(h, high), _gaussian(g, high)
        missed, false = dot(p, log_p) - dot(p, log_q), dot(q, log_q) - dot(q, log_p)
        costs.append(Decimal(weight) * missed + (1 - Decimal(weight)) * false)
    return average(costs)


def _deaths(space: Space) -> list[Decimal]:
    """The edges of the spanning tree in units of the diameter, longest first."""
    gaps, edges = {j: space.distances[0][j] for j in space.rows[1:]}, []
    while gaps:
        nearest = min(gaps, key=gaps.__getitem__)
        edges.append(gaps.pop(nearest) / max(space.pairs))
        gaps = {j: min(gap, space.distances[nearest][j]) for j, gap in gaps.items()}
    return sorted(edges, reverse=True)


def topological_h0(x: Inputs) -> Decimal:
    """All bars are born at 0, so the best matching pairs the longest few in order and drops the rest."""
    both = list(zip(_deaths(x.data), _deaths(x.layout), strict=True))
    return min(
        max([*(abs(a - b) for a, b in both[:kept]), *(max(pair) / 2 for pair in both[kept:])])
        for kept in range(len(both) + 1)
    )


JUDGES: dict[str, Callable[..., SupportsFloat]] = {
    "stress": lambda x: _relative_error(x.layout.pairs, x.data.pairs),
    "pearson_r": lambda x: correlation(x.data.pairs, x.layout.pairs),
    "residual_variance": lambda x: 1 - correlation(x.data.pairs, x.layout.pairs) ** 2,
    "spearman_rho": lambda x: correlation(_mid_ranks(x.data.pairs), _mid_ranks(x.layout.pairs)),
    "scale_normalized_stress": scale_normalized_stress,
    "non_metric_stress": non_metric_stress,
    "sammon_stress": sammon_stress,
    "distance_to_measure": distance_to_measure,
    "kl_divergence": kl_divergence,
    "nerv": nerv,
    "topological_h0": topological_h0,
}
