"""Exact distances between persistence diagrams, given as (n, 2) arrays of finite (birth, death) bars.

Two bars are as far apart as the larger of their gaps in birth and in death. A bar may instead be matched
with the diagonal, at half its length.
"""

import numpy as np

from indicatrix.kernels.compiled import inlined, kernel
from indicatrix.model.arrays import Floats, Integers
from indicatrix.thresholds import STEPS_PER_CALL


def bottleneck(a: Floats, b: Floats) -> float:
    """The least, over matchings, of the largest cost."""
    a, b = _longest_first(a), _longest_first(b)
    if _born_together(a, b):
        # On a line the t-th longest bars are best matched with each other, or both with the diagonal.
        n = min(a.shape[1], b.shape[1])
        paired = np.minimum(np.abs(a[1, :n] - b[1, :n]), np.maximum(a[2, :n], b[2, :n]))
        return float(np.concatenate([paired, a[2, n:], b[2, n:]]).max(initial=0.0))
    # If each side's long bars can be matched, one matching serves both (Mendelsohn and Dulmage).
    return float(_covering_cost(b, a, _covering_cost(a, b, 0.0)))


def wasserstein(a: Floats, b: Floats, p: float) -> float:
    """The least, over matchings, of the p-norm of the costs."""
    # In units of the bottleneck distance the best total lies between 1 and the number of bars, whatever p is.
    unit = bottleneck(a, b)
    if unit == 0 or p == np.inf:
        return unit
    a, b = sorted((_longest_first(a), _longest_first(b)), key=lambda bars: (bars.size, bars.tobytes()))
    ceiling = 2.0 * (a.shape[1] + b.shape[1])
    with np.errstate(over="ignore"):
        alone_a, alone_b = (np.minimum((bars[2] / unit) ** p, ceiling) for bars in (a, b))
    solve = _aligned_total if _born_together(a, b) else _assigned_total
    return float(unit * solve(a, b, alone_a, alone_b, 1 / unit, float(p)) ** (1 / p))


def _longest_first(bars: Floats) -> Floats:
    """Rows of births, deaths and half-lengths, without the bars that lie on the diagonal."""
    bars = bars[bars[:, 1] > bars[:, 0]]
    halves = bars[:, 1] / 2 - bars[:, 0] / 2
    order = np.lexsort((bars[:, 0], -bars[:, 1], -halves))
    return np.array([bars[order, 0], bars[order, 1], halves[order]])


def _born_together(a: Floats, b: Floats) -> bool:
    births = np.concatenate([a[0], b[0]])
    return bool((births == births[:1]).all())


@inlined
def _gap(a: Floats, i: int, b: Floats, j: int) -> float:
    return max(abs(a[0, i] - b[0, j]), abs(a[1, i] - b[1, j]))


@kernel
def _fill_costs(birth: float, death: float, b: Floats, scale: float, p: float, costs: Floats) -> None:
    for j in range(len(costs)):
        costs[j] = max(abs(birth - b[0, j]), abs(death - b[1, j])) * scale
    if p == 2:
        for j in range(len(costs)):
            costs[j] *= costs[j]
    elif p != 1:
        for j in range(len(costs)):
            costs[j] **= p


def _covering_cost(a: Floats, b: Floats, low: float) -> float:
    """The least cost from `low` up at which every bar of a that is too long to drop has its own bar of b."""
    high = float(a[2].max(initial=low))
    rounding = 8 * np.spacing(max(np.abs(bars).max(initial=0.0) for bars in (a, b)))
    trial = low
    while low < high:
        # Bars within a cost of each other have half-lengths within it too, so each looks at one run of b.
        halves = a[2, a[2] > trial]
        first = np.searchsorted(-b[2], -halves - trial - rounding)
        last = np.searchsorted(-b[2], -halves + trial + rounding, side="right")
        bound = _try_cover(a, b, first, last, trial)
        low, high = (low, bound) if bound <= trial else (bound, high)
        middle = low / 2 + high / 2
        trial = middle if low <= middle < high else low
    return low


def _try_cover(a: Floats, b: Floats, first: Integers, last: Integers, cost: float) -> float:
    """The cost of a covering found within `cost`; failing that, a larger cost that none can go below."""
    owner, seen_by = np.full((2, b.shape[1]), -1)
    # A taken bar stays taken, so each search for a free one resumes where it stopped.
    unchecked = first.copy()
    start, bound = 0, -1.0
    while bound < 0:
        start, bound = _cover_from(start, a, b, first, last, cost, owner, seen_by, unchecked, STEPS_PER_CALL)
    return bound


@kernel
def _cover_from(
    resume: int,
    a: Floats,
    b: Floats,
    first: Integers,
    last: Integers,
    cost: float,
    owner: Integers,
    seen_by: Integers,
    unchecked: Integers,
    steps: int,
) -> tuple[int, float]:
    """The next bar to cover, and the answer of `_try_cover`, which is -1 if the steps ran out first."""
    n, m = len(first), b.shape[1]
    path = np.empty((n + 1, 2), np.int64)
    for start in range(resume, n):
        if steps < 0:
            return start, -1.0
        depth = 0
        path[0, 0], path[0, 1] = start, last[start]
        while depth >= 0:
            row = path[depth, 0]
            steps -= last[row] - first[row]
            j = unchecked[row]
            while j < last[row] and (owner[j] >= 0 or _gap(a, row, b, j) > cost):
                j += 1
            unchecked[row] = j
            if j < last[row]:
                path[depth, 1] = j
                break
            # The long bars of b are matched first, so an augmenting path is sought from the short end of the
            # run.
            j = path[depth, 1] - 1
            while j >= first[row] and ((seen_by[j] == start) | (_gap(a, row, b, j) > cost)):
                j -= 1
            if j < first[row]:
                depth -= 1
            else:
                seen_by[j], path[depth, 1] = start, j
                depth += 1
                path[depth, 0], path[depth, 1] = owner[j], last[owner[j]]
        if depth < 0:
            # Hall's condition fails: the bars reached outnumber their partners. The cost must rise until one
            # of them can go to the diagonal or reach a new partner.
            bound = a[2, start]
            for column in range(-1, m):
                if column < 0 or seen_by[column] == start:
                    row = start if column < 0 else owner[column]
                    for j in range(m):
                        if (_gap(a, row, b, j) < bound) & (seen_by[j] != start):
                            bound = _gap(a, row, b, j)
            return start, bound
        for step in range(depth + 1):
            owner[path[step, 1]] = path[step, 0]
    bound = a[2, n] if n < a.shape[1] else 0.0
    for j in range(m):
        if owner[j] >= 0:
            bound = max(bound, _gap(a, owner[j], b, j))
    return n, bound


def _aligned_total(a: Floats, b: Floats, alone_a: Floats, alone_b: Floats, scale: float, p: float) -> float:
    """Bars with one birth never cross in a best matching, so it is an alignment of two sorted lists."""
    totals = np.append(0.0, np.cumsum(alone_b))
    rows = max(1, STEPS_PER_CALL // len(totals))
    for start in range(0, a.shape[1], rows):
        _align(start, min(start + rows, a.shape[1]), a, b, alone_a, alone_b, scale, p, totals)
    return float(totals[-1])


@kernel
def _align(
    start: int,
    stop: int,
    a: Floats,
    b: Floats,
    alone_a: Floats,
    alone_b: Floats,
    scale: float,
    p: float,
    totals: Floats,
) -> None:
    m = b.shape[1]
    pair_costs = np.empty(m)
    for i in range(start, stop):
        _fill_costs(a[0, i], a[1, i], b, scale, p, pair_costs)
        corner = totals[0]
        left = totals[0] = corner + alone_a[i]
        for j in range(m):
            above = totals[j + 1]
            matched = corner + pair_costs[j]
            left = min(min(above + alone_a[i], matched), left + alone_b[j])
            totals[j + 1], corner = left, above


def _assigned_total(a: Floats, b: Floats, alone_a: Floats, alone_b: Floats, scale: float, p: float) -> float:
    """Shortest augmenting paths, with costs computed as needed. A path may end by dropping a bar of a."""
    owner = np.full(b.shape[1], -1)
    # Taking a bar of b saves the cost of dropping it.
    price = -alone_b
    start = 0
    while start < a.shape[1]:
        start = _assign_from(start, a, b, alone_a, scale, p, owner, price, STEPS_PER_CALL)
    # The cost is summed afresh from the matching, because deriving it from the dual prices would lose digits.
    taken, costs = owner >= 0, alone_a.copy()
    costs[owner[taken]] = (np.abs(a[:2, owner[taken]] - b[:2, taken]).max(axis=0) * scale) ** p
    return float(np.cumsum(np.append(alone_b[~taken], costs))[-1])


@kernel
def _assign_from(
    resume: int,
    a: Floats,
    b: Floats,
    alone_a: Floats,
    scale: float,
    p: float,
    owner: Integers,
    price: Floats,
    steps: int,
) -> int:
    """Assign bars of a until they or the steps run out. Returns the next one."""
    n, m = a.shape[1], b.shape[1]
    before = np.empty(m, np.int64)
    reach, settled, asking, pair_costs = np.empty(m), np.empty(m), np.empty(m), np.empty(m)
    for start in range(resume, n):
        if steps < 0:
            return start
        for j in range(m):
            reach[j], settled[j], asking[j] = np.inf, np.inf, price[j]
        row, column, offset = start, -1, 0.0
        length, dropped = np.inf, -1
        while True:
            steps -= m
            if offset + alone_a[row] < length:
                length, dropped = offset + alone_a[row], column
            _fill_costs(a[0, row], a[1, row], b, scale, p, pair_costs)
            for j in range(m):
                through = offset + pair_costs[j] + asking[j]
                before[j] = column if through < reach[j] else before[j]
                reach[j] = min(reach[j], through)
            best, least = -1, length
            for j in range(m):
                if reach[j] <= least and (reach[j] < least or owner[j] < 0):
                    best, least = j, reach[j]
            if best < 0:
                column = dropped
                break
            row, column = owner[best], best
            if row < 0:
                length = least
                break
            reach[best], settled[best], asking[best] = np.inf, least, np.inf
            offset = least - (_gap(a, row, b, best) * scale) ** p - price[best]
        for j in range(m):
            price[j] += max(length - settled[j], 0.0)
        while column >= 0:
            owner[column] = owner[before[column]] if before[column] >= 0 else start
            column = before[column]
    return n
