"""Chance for the rank measures when the layout has ties.

The closed forms take ranks in a shuffled layout to be independent of ranks in the data. Ties are won by
priority in both spaces, which links the two; given a point's priority, they are independent again.
So it is enough to learn, for each space alone, which priorities hold which ranks.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from indicatrix.compiled import kernel
from indicatrix.measures.coranking import RankTotals
from indicatrix.model.arrays import Floats, Integers
from indicatrix.model.outcome import Chance
from indicatrix.spaces.space import Space
from indicatrix.sweep.scene import Scene
from indicatrix.sweep.sorting import stable_order

TIE_STREAM = 103
# A closed form stands unless ties move it by this much.
NOTICEABLE = 1e-3
MOST_ANCHORS = 256
MOST_CELLS = 1 << 22
PRIORITY_BANDS = 24


def independent_totals(n: int, k_max: int) -> RankTotals:
    """The totals up to rank `k_max` when every pairing of r with s occurs once."""
    t = np.arange(1, k_max + 1)
    beyond = (n - 1 - t) * (n - t) // 2
    gap = beyond + t * (t - 1) // 2
    return RankTotals(np.array(n - 1), 2 * t - 1, np.array([beyond, beyond]), np.array([gap, gap]))


def corrected(closed_form: float, with_ties: float) -> Chance:
    moved = abs(with_ties - closed_form) >= NOTICEABLE
    return Chance(float(with_ties), estimated=True) if moved else Chance(float(closed_form))


@dataclass(frozen=True, eq=False)
class TiedRanks:
    """For some anchors of each space, the priority (0..N-2, among the other points) that holds each rank."""

    scene: Scene

    @cached_property
    def in_data(self) -> Integers:
        return _priorities_by_rank(self.scene.data, None)

    @cached_property
    def in_shuffled_layout(self) -> Integers:
        return _priorities_by_rank(self.scene.layout, self.scene.random(TIE_STREAM))

    @cached_property
    def totals(self) -> RankTotals:
        """The totals expected of one anchor."""
        others = self.scene.size - 1
        # Early priorities win the large ties, so their bands are the narrow ones.
        band_of = (PRIORITY_BANDS * np.sqrt(np.arange(others) / others)).astype(np.int32)
        counts = np.zeros((2, PRIORITY_BANDS, others), dtype=np.int16)
        for side, priorities in enumerate((self.in_shuffled_layout, self.in_data)):
            _count_bands(priorities, band_of, counts[side])
        totals = np.zeros((5, others))
        _add_expected(counts, (len(self.in_shuffled_layout), len(self.in_data)), np.bincount(band_of), totals)
        return RankTotals(np.array(1), totals[0], totals[1:3], totals[3:5])  # type: ignore[arg-type]


@kernel
def _count_bands(priorities: Integers, band_of: Integers, counts: Integers) -> None:
    for row in range(len(priorities)):
        for rank in range(priorities.shape[1]):
            counts[np.uintp(band_of[np.uintp(priorities[row, rank])]), rank] += 1


@kernel
def _add_expected(counts: Integers, anchors: tuple[int, int], sizes: Integers, totals: Floats) -> None:
    """Within a band, every rank that it holds in one space meets every rank that it holds in the other."""
    others = counts.shape[2]
    for band in range(len(sizes)):
        for side in range(2 if sizes[band] else 0):
            own, other = counts[side, band], counts[1 - side, band]
            weight = 1 / (anchors[0] * anchors[1] * sizes[band])
            # Of the other space's ranks: how many lie before t, and their summed gaps below and above t.
            before = below = above = 0
            for t in range(others):
                above += other[t] * t
            for t in range(others):
                share = own[t] * weight
                totals[0, t] += share * (before + other[t] * side)
                totals[1 + side, t] += share * above
                totals[3 + side, t] += share * (above + below)
                before += other[t]
                below += before
                above -= anchors[1 - side] * sizes[band] - before


def tied_ranks(scene: Scene) -> TiedRanks | None:
    """None when ties are too rare to move chance."""
    if not scene.wants_chance or (in_layout := _tie_size(scene.layout)) < 0.25:
        return None
    in_data = _tie_size(scene.data) if hasattr(scene, "data") else 0.0
    return TiedRanks(scene) if max(in_layout, in_data) > scene.size * NOTICEABLE / 2 else None


def _tie_size(space: Space) -> float:
    """How many other points a point ties with, on average, seen from a few anchors."""
    distances = np.sort(space.distances(np.arange(min(3, space.size)))).ravel()
    sizes = np.diff(np.flatnonzero(np.concatenate([[True], distances[1:] != distances[:-1], [True]])))
    return float((sizes * (sizes - 1.0)).sum() / len(distances))


def _priorities_by_rank(space: Space, shuffling: np.random.Generator | None) -> Integers:
    n = space.size
    count = max(8, min(MOST_ANCHORS, MOST_CELLS // n)) if n > MOST_ANCHORS else n
    # Even steps outward from one point take from each group of duplicates in proportion to its size.
    outward = np.argsort(space.distances(np.array([0]))[0], kind="stable")
    anchors = outward[((np.arange(count) + 0.5) * n / count).astype(int)]
    others = space.distances(anchors)[anchors[:, None] != np.arange(n)].reshape(count, n - 1)
    if shuffling:
        others = np.tile(others, (max(1, MOST_ANCHORS // n), 1))
        shuffling.permuted(others, axis=1, out=others)
    return stable_order(others)
