"""Measures that compare the two spaces' distances."""

import math

import numpy as np

from .inputs import Array, Inputs, Refused, Result, Undefined, correlation, mean_of, mid_ranks, shares


def stress(x: Inputs) -> Result:
    errors = ((x.h - x.g) ** 2).sum(axis=1)
    return Result(math.sqrt(errors.sum() / (x.h**2).sum()), shares(errors))


def scale_normalized_stress(x: Inputs) -> Result:
    h, g = x.pairs
    scale = (h * g).sum() / (g * g).sum()
    return Result(math.sqrt(((h - scale * g) ** 2).sum() / (h * h).sum()))


def _isotonic_fit(h: Array, g: Array) -> Array:
    """Pool adjacent violators, starting from one block for each distinct h."""
    _, level = np.unique(h, return_inverse=True)
    blocks: list[tuple[float, int, int]] = []
    for total, count in zip(np.bincount(level, g).tolist(), np.bincount(level).tolist(), strict=True):
        levels = 1
        while blocks and blocks[-1][0] / blocks[-1][1] > total / count:
            earlier = blocks.pop()
            total, count, levels = total + earlier[0], count + earlier[1], levels + earlier[2]
        blocks.append((total, count, levels))
    return np.repeat([total / count for total, count, _ in blocks], [block[2] for block in blocks])[level]


def non_metric_stress(x: Inputs) -> Result:
    h, g = x.pairs
    errors = np.zeros((x.n, x.n))
    errors[np.triu_indices(x.n, 1)] = (g - _isotonic_fit(h, g)) ** 2
    return Result(math.sqrt(errors.sum() / (g * g).sum()), shares((errors + errors.T).sum(axis=1)))


def pearson_r(x: Inputs) -> Result:
    return Result(correlation(*x.pairs), chance=0.0)


def spearman_rho(x: Inputs) -> Result:
    return Result(correlation(*map(mid_ranks, x.pairs)), chance=0.0)


def residual_variance(x: Inputs) -> Result:
    return Result(1 - correlation(*x.pairs) ** 2)


def _sum_of_halves(terms: Array, denominator: float, chance: float | None = None) -> Result:
    local = terms.sum(axis=1) / 2 / denominator
    return Result(float(local.sum()), local, chance)


def sammon_stress(x: Inputs) -> Result:
    h, g = x.pairs
    terms = np.divide((x.h - x.g) ** 2, x.h, out=np.zeros_like(x.h), where=x.h > 0)
    apart = h[h > 0]
    chance = (apart - 2 * g.mean() + (g * g).mean() / apart).sum() / h.sum()
    return _sum_of_halves(terms, h.sum(), float(chance))


def curvilinear_stress(x: Inputs, width: float | None = None, kernel: str = "exponential") -> Result:
    width = math.sqrt((x.pairs[1] ** 2).mean()) / 2 if width is None else width / x.unit
    # A common factor cancels in the ratio, so the nearest pair gets weight 1 and not all can underflow.
    decay = np.exp(-np.maximum(x.g - x.pairs[1].min(), 0) / width)
    weights = {"exponential": decay, "step": x.g <= width}[kernel]
    denominator = (x.h**2 * weights).sum() / 2
    if denominator == 0:
        raise Undefined("no pair has weight")
    return _sum_of_halves((x.h - x.g) ** 2 * weights, denominator)


def _log_softmax(scores: Array) -> Array:
    scores = scores - scores.max()
    return scores - math.log(np.exp(scores).sum())


def _precision_for(squares: Array, perplexity: float) -> float:
    """The b at which exp(-b h²) has the wanted perplexity, by bisection down to the last bit."""
    if (squares == squares.min()).sum() >= perplexity:
        raise Undefined("the nearest neighbours tie, so no bandwidth is narrow enough")

    def too_flat(b: float) -> bool:
        log_p = _log_softmax(-b * squares)
        return -(np.exp(log_p) * log_p).sum() > math.log(perplexity)

    low, high = 0.0, 1 / squares.mean()
    while too_flat(high):
        low, high = high, 2 * high
    while low < (middle := (low + high) / 2) < high:
        low, high = (middle, high) if too_flat(middle) else (low, middle)
    return middle


def nerv(x: Inputs, perplexity: float | None = None, weight: float = 0.5) -> Result:
    if perplexity is None:
        perplexity = 30 if x.n > 31 else x.n / 2
    if not 1 < perplexity < x.n - 1:
        raise Refused(f"perplexity {perplexity} needs more than {x.n} points")
    recall, precision = np.zeros((2, len(x.anchors)))
    for i in range(len(x.anchors)):
        h, g = x.h[i, x.others[i]], x.g[i, x.others[i]]
        b = _precision_for(h**2, perplexity)
        log_p, log_q = _log_softmax(-b * h**2), _log_softmax(-b * g**2)
        recall[i] = (np.exp(log_p) * (log_p - log_q)).sum()
        precision[i] = (np.exp(log_q) * (log_q - log_p)).sum()
    local = weight * recall + (1 - weight) * precision
    return mean_of(local, recall_cost=recall.mean(), precision_cost=precision.mean())


def _densities(x: Inputs, sigma: float) -> list[Array]:
    """A Gaussian kernel estimate in each space, the point itself included, in units of the diameter."""
    sums = [np.exp(-((d / d.max()) ** 2) / sigma).sum(axis=1) for d in (x.h, x.g)]
    return [density / density.sum() for density in sums]


def distance_to_measure(x: Inputs, sigma: float = 0.1) -> Result:
    p, q = _densities(x, sigma)
    chance = np.abs(p[:, None] - q[None, :]).mean(axis=1).sum()
    return Result(float(np.abs(p - q).sum()), np.abs(p - q), float(chance))


def kl_divergence(x: Inputs, sigma: float = 0.1) -> Result:
    p, q = _densities(x, sigma)
    chance = (p[:, None] * np.log(p[:, None] / q[None, :])).mean(axis=1).sum()
    return Result(float((p * np.log(p / q)).sum()), p * np.log(p / q) - p + q, float(chance))
