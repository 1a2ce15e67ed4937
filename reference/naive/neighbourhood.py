"""Measures on ranks and nearest neighbours."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

import numpy as np

from .inputs import Array, Inputs, Result, Undefined, correlation, mean_of, mid_ranks, shares


def _rank_penalty(x: Inputs, near_ranks: Array, judged_ranks: Array, k: int, counted: Array) -> Array:
    n = x.n
    excess = np.maximum(judged_ranks - k, 0) * (near_ranks <= k) * counted
    return 1 - 2 / (k * (2 * n - 3 * k - 1)) * excess.sum(axis=1)


def _trust(x: Inputs, near_ranks: Array, judged_ranks: Array, k: int | None) -> Result:
    n, k = x.n, x.checked_k(k, x.n // 2)
    if n < 3:
        raise Undefined("two points have one ranking")
    chance = 1 - (n - k) * (n - k - 1) / ((n - 1) * (2 * n - 3 * k - 1))
    return mean_of(_rank_penalty(x, near_ranks, judged_ranks, k, x.others), x.closed_form(chance))


def trustworthiness(x: Inputs, k: int | None = None) -> Result:
    return _trust(x, x.s, x.r, k)


def continuity(x: Inputs, k: int | None = None) -> Result:
    return _trust(x, x.r, x.s, k)


def class_aware_trustworthiness(x: Inputs, k: int | None = None) -> Result:
    return mean_of(_rank_penalty(x, x.s, x.r, x.checked_k(k, x.n // 2), ~x.same_class))


def class_aware_continuity(x: Inputs, k: int | None = None) -> Result:
    return mean_of(_rank_penalty(x, x.r, x.s, x.checked_k(k, x.n // 2), x.same_class))


def _kept(x: Inputs, k: int) -> Array:
    return ((x.r <= k) & (x.s <= k) & x.others).sum(axis=1)


def qnx(x: Inputs, k: int | None = None) -> Result:
    k = x.checked_k(k, x.n - 1)
    return mean_of(_kept(x, k) / k, x.closed_form(k / (x.n - 1)))


def lcmc(x: Inputs, k: int | None = None) -> Result:
    k = x.checked_k(k, x.n - 1)
    return mean_of(_kept(x, k) / k - k / (x.n - 1), x.closed_form(0.0))


def rnx(x: Inputs, k: int | None = None) -> Result:
    k = x.checked_k(k, x.n - 2)
    return mean_of(((x.n - 1) * _kept(x, k) / k - k) / (x.n - 1 - k), x.closed_form(0.0))


def _kept_at_every_k(x: Inputs) -> Array:
    """A column for each k from 1. A point is in both neighbourhoods from the larger of its two ranks on."""
    return np.array([np.bincount(row, minlength=x.n)[1:].cumsum() for row in np.maximum(x.r, x.s)])


def auc_log_rnx(x: Inputs) -> Result:
    k = np.arange(1, x.n - 1)
    if not len(k):
        raise Undefined("two points have one ranking")
    curves = ((x.n - 1) * _kept_at_every_k(x)[:, :-1] / k - k) / (x.n - 1 - k)
    return mean_of((curves / k).sum(axis=1) / (1 / k).sum(), x.closed_form(0.0))


def _split_at_best_lcmc(x: Inputs, curve: str) -> tuple[list[Fraction], list[Fraction]]:
    """A curve up to, and past, the first k at which LCMC peaks. Fractions make the peak exact."""
    if x.n < 3:
        raise Undefined("two points have one ranking")
    kept = [Fraction(total, k * x.n) for k, total in enumerate(_kept_at_every_k(x).sum(axis=0).tolist(), 1)]
    gains = [q - Fraction(k, x.n - 1) for k, q in enumerate(kept, 1)]
    peak = gains.index(max(gains)) + 1
    values = {"lcmc": gains, "qnx": kept}[curve]
    return values[:peak], values[peak:]


def q_local(x: Inputs, curve: str = "qnx") -> Result:
    head, _ = _split_at_best_lcmc(x, curve)
    return Result(float(sum(head) / len(head)))


def q_global(x: Inputs, curve: str = "qnx") -> Result:
    _, tail = _split_at_best_lcmc(x, curve)
    if not tail:
        raise Undefined("LCMC peaks at the last k")
    return Result(float(sum(tail) / len(tail)))


def _mrre(x: Inputs, near_ranks: Array, judged_ranks: Array, k: int | None) -> Result:
    n, k = x.n, x.checked_k(k, x.n - 1)
    places = range(1, k + 1)
    worst = sum(abs(n - 2 * place + 1) / place for place in places)
    near = (near_ranks <= k) & x.others
    errors = np.abs(judged_ranks - near_ranks) / np.maximum(near_ranks, 1) * near
    # Under a shuffle the other rank is uniform on 1..N-1.
    expected = sum(np.abs(np.arange(1, n) - place).mean() / place for place in places)
    return mean_of(1 - errors.sum(axis=1) / worst, x.closed_form(1 - expected / worst))


def mrre_false(x: Inputs, k: int | None = None) -> Result:
    return _mrre(x, x.s, x.r, k)


def mrre_missing(x: Inputs, k: int | None = None) -> Result:
    return _mrre(x, x.r, x.s, k)


def triplet_accuracy(x: Inputs) -> Result:
    if x.n < 3:
        raise Undefined("no triplet")
    local = []
    for i in range(len(x.anchors)):
        r, s = x.r[i, x.others[i]], x.s[i, x.others[i]]
        alike = (r[:, None] < r[None, :]) & (s[:, None] < s[None, :])
        local.append(alike.sum() / ((x.n - 1) * (x.n - 2) / 2))
    return mean_of(local, x.closed_form(0.5))


def transformed_radii(x: Inputs, k: int | None = None, method: str = "pearson") -> tuple[Array, Array]:
    k = x.checked_k(k, x.n - 1)
    radii = np.array([np.sort(d)[:, 1 : k + 1].mean(axis=1) for d in (x.h, x.g)])
    kept = radii[:, (radii > 0).all(axis=0)]
    if kept.shape[1] < 2:
        raise Undefined("fewer than two points have a radius")
    transforms: dict[str, Callable[[Array], Array]] = {"pearson": np.log, "spearman": mid_ranks}
    return transforms[method](kept[0]), transforms[method](kept[1])


def density_preservation(x: Inputs, **options: Any) -> Result:
    return Result(correlation(*transformed_radii(x, **options)), chance=0.0)


def neighbor_dissimilarity(x: Inputs, k: int | None = None) -> Result:
    k = x.checked_k(k, x.n - 1)

    def shared_neighbours(ranks: Array) -> Array:
        joined = (((ranks <= k) | (k >= ranks.T)) & x.others).astype(float)
        return (joined @ joined) * x.others

    # The sums stay integers until the end, so that equal sums cannot differ through rounding.
    change = shared_neighbours(x.r) - shared_neighbours(x.s)
    lost, gained = ((np.maximum(sign * change, 0) ** 2).sum(axis=1) for sign in (1, -1))
    larger = max(lost, gained, key=np.sum)
    return Result(float(np.sqrt(larger.sum())) / k, shares(larger))


def topographic_product(x: Inputs, k: int | None = None) -> Result:
    k = x.checked_k(k, x.n - 1)
    local = []
    for i in range(len(x.anchors)):
        in_data, in_layout = x.data_neighbours[i, :k], x.layout_neighbours[i, :k]
        if x.h[i, in_data[0]] == 0 or x.g[i, in_layout[0]] == 0:
            raise Undefined("two points coincide")
        logs = np.log(x.h[i, in_layout] / x.h[i, in_data] * x.g[i, in_layout] / x.g[i, in_data])
        local.append(np.mean([logs[:size].sum() / (2 * size) for size in range(1, k + 1)]))
    return mean_of(local)


def procrustes(x: Inputs, k: int | None = None) -> Result:
    """Each space's own k neighbours, paired by rank, and the best rotation of one patch onto the other."""
    k = x.checked_k(k, x.n - 1)
    x.require_coordinates()
    local = []
    for i in range(len(x.anchors)):
        target, patch = x.data[x.data_neighbours[i, :k]], x.layout[x.layout_neighbours[i, :k]]
        if not np.ptp(target, axis=0).any():
            raise Undefined("a neighbourhood of the data has no extent")
        target, patch = target - target.mean(axis=0), patch - patch.mean(axis=0)
        left, _, right = np.linalg.svd(patch.T @ target, full_matrices=False)
        local.append(((target - patch @ left @ right) ** 2).sum() / (target**2).sum())
    return mean_of(local)
