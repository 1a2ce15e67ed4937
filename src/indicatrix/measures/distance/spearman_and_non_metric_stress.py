"""Spearman's rho and non-metric stress. They rank all pairs at once, so their memory grows as N²."""

import math
from typing import Any

import numpy as np

from indicatrix.kernels.compiled import kernel
from indicatrix.measures.distance import PAIRS
from indicatrix.model.arrays import Floats, Integers
from indicatrix.model.bibliography import cite
from indicatrix.model.errors import UndefinedError
from indicatrix.model.measure import measure
from indicatrix.model.outcome import Outcome, shares
from indicatrix.spaces.space import typical_distance
from indicatrix.sweep.limits import require_memory
from indicatrix.sweep.pair_order import (
    PairOrder,
    distance_of,
    ends,
    pair_distances,
    slot_of,
    sort_pairs,
    tie_end,
)
from indicatrix.sweep.scene import Scene

BYTES_PER_POOL = 12
FACTS: dict[str, Any] = {
    "family": "distance",
    "max_points": 30_000,
    "limit_reason": "It ranks every pair, at 16 to 20 bytes each: 7 to 9 GB at the limit. Use pearson_r, "
    "scale_normalized_stress or triplet_accuracy, which stream.",
}


def _data_order(scene: Scene) -> PairOrder:
    return scene.data.shared(PairOrder.of, scene.runner.workers)


@kernel
def _rank_products(codes: Integers, offset: int, data_ranks: Integers) -> tuple[float, float]:
    """Over pairs sorted by the layout: the sums of its centred rank times the data's, and times itself."""
    # The data's ranks are fetched in a loop of their own, so that the processor overlaps the cache misses.
    fetched = np.empty(len(codes), dtype=np.int32)
    for place in range(len(codes)):
        fetched[place] = data_ranks[slot_of(codes[place])]
    products = squares = 0.0
    start = 0
    while start < len(codes):
        stop = tie_end(codes, start)
        rank, in_data = float(2 * offset + start + stop - len(data_ranks)), 0
        for place in range(np.uintp(start), np.uintp(stop)):
            in_data += fetched[place]
        products += rank * in_data
        squares += rank * rank * (stop - start)
        start = stop
    return products, squares


@measure(
    **FACTS,
    direction="higher",
    range=(-1, 1),
    formula="Pearson's correlation of the ranks of h and of g.",
    conventions=(PAIRS, "Equal distances share their mean rank."),
    chance="0",
    citation=cite("spearman1904"),
    aliases=("srho", "spearman", "shepard_goodness"),
)
def spearman_rho(scene: Scene) -> Outcome:
    """Do pairs that are farther apart in the data lie farther apart in the layout?"""
    order, points = _data_order(scene), scene.layout.points
    _, sums = sort_pairs(
        order.codes,
        lambda codes: pair_distances(codes, points),
        lambda codes, start: _rank_products(codes, start, order.centred_ranks),
        scene.runner.workers,
    )
    products, squares = map(math.fsum, zip(*sums, strict=True))
    for role, spread in (("data", order.rank_squares), ("layout", squares)):
        if not spread:
            raise UndefinedError(
                f"all distances in the {role} are equal, so nothing can correlate with them."
            )
    return Outcome(max(-1.0, min(products / math.sqrt(squares * order.rank_squares), 1.0)), chance=0.0)


@kernel
def _isotonic_errors(codes: Integers, points: Floats, most_pools: int, errors: Floats) -> bool:
    """Pool adjacent violators, then add each pair's squared error to both its ends.

    Returns False, with `errors` untouched, if the fit needs more than `most_pools` pools.
    """
    levels, sizes = np.empty(most_pools), np.empty(most_pools, dtype=np.int32)
    top = start = 0
    while start < len(codes):
        stop = tie_end(codes, start)
        # Means are updated by differences, so that a pool of equal distances keeps their exact value.
        level, size = distance_of(codes[start], points), stop - start
        if size > 1:
            rise = 0.0
            for place in range(start + 1, stop):
                rise += distance_of(codes[place], points) - level
            level += rise / size
        while top and levels[top - 1] >= level:
            top -= 1
            level = levels[top] + (level - levels[top]) * (size / (size + sizes[top]))
            size += sizes[top]
        if top == most_pools:
            return False
        levels[top], sizes[top] = level, size
        top, start = top + 1, stop
    start = 0
    for pool in range(top):
        for code in codes[start : start + sizes[pool]]:
            distance, (later, earlier) = distance_of(code, points), ends(code)
            error = (distance - levels[pool]) ** 2
            errors[later] += error
            errors[earlier] += error
        start += sizes[pool]
    return True


@measure(
    **FACTS,
    direction="lower",
    range=(0, 1),
    local_kind="share",
    formula="√(Σ(g-f(h))²/Σg²), where f is the best fit that never falls. A point's share is its row's part "
    "of the squared error.",
    conventions=(PAIRS, "Pairs with equal h share one fitted value."),
    citation=cite("kruskal1964"),
    aliases=("nm_stress", "kruskal_stress_1"),
)
def non_metric_stress(scene: Scene) -> Outcome:
    """How far the layout's distances are from any rising function of the data's."""
    codes, errors = _data_order(scene).codes, np.zeros(scene.size)
    # The first allowance fits in the memory that sorting took. Only a layout that keeps the order of nearly
    # all distances needs the second, of a pool for each pair.
    for most_pools in (len(codes) * 2 // 3, len(codes)):
        require_memory(BYTES_PER_POOL * most_pools)
        if _isotonic_errors(codes, scene.layout.points, most_pools, errors):
            break
    mean_error = errors.sum() / (2 * len(codes))
    return Outcome(math.sqrt(mean_error) / typical_distance(scene.layout), local=shares(errors))
