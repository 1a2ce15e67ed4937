"""The best and the worst that a score can be when distances are equal up to rounding."""

import copy

import numpy as np

from .inputs import Array, Inputs

ROUNDING = 1e-12


def _tie_groups(distances: Array) -> Array:
    order = np.argsort(distances)
    starts = np.diff(distances[order], prepend=-np.inf) > ROUNDING * distances[order]
    groups = np.empty(len(distances), dtype=int)
    groups[order] = np.cumsum(starts)
    return groups


def under_extreme_ties(x: Inputs, sign: int) -> Inputs:
    """The inputs with each space's ties ordered as the other space orders them (+1), or against it (-1).

    These are the extremes of any score that can only rise when two ranks are brought into agreement.
    """
    extreme = copy.copy(x)
    extreme.r, extreme.s = np.zeros((2, x.n, x.n), dtype=int)
    for i in range(x.n):
        others = np.flatnonzero(x.others[i])
        h, g = _tie_groups(x.h[i, others]), _tie_groups(x.g[i, others])
        extreme.r[i, others[np.lexsort((others, sign * g, h))]] = np.arange(1, x.n)
        extreme.s[i, others[np.lexsort((sign * others, sign * h, g))]] = np.arange(1, x.n)
    return extreme
