"""Chance for the rank measures when the layout has ties.

The closed forms take ranks in a shuffled layout to be independent of ranks in the data. Ties are won by
priority in both spaces, which links the two; given a point's priority, they are independent again.
So it is enough to learn, for each space alone, which priorities hold which ranks.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from indicatrix.measures.coranking import RankTotals
from indicatrix.model.arrays import Floats, Integers
from indicatrix.model.outcome import Chance
from indicatrix.spaces.space import Space
from indicatrix.sweep.scene import Scene
from indicatrix.sweep.sorting import sort_rows, sort_workspace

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
        band_of = np.unique(
            (PRIORITY_BANDS * np.sqrt(np.arange(others) / others)).astype(int), return_inverse=True
        )[1]
        bands = [band_of[priorities] for priorities in (self.in_shuffled_layout, self.in_data)]
        inside, beyond, gap = np.zeros(others), np.zeros((2, others)), np.zeros((2, others))
        for band, members in enumerate(np.bincount(band_of)):
            held = np.array([np.mean(found == band, axis=0) for found in bands])
            up_to = np.cumsum(held, axis=1)
            inside += np.diff(up_to[0] * up_to[1], prepend=0) / members
            above = _sums_from_the_end(members - up_to)
            below = np.cumsum(up_to, axis=1) - up_to
            beyond += held * above[::-1] / members
            gap += held * (above + below)[::-1] / members
        return RankTotals(np.array(1), inside, beyond, gap)  # type: ignore[arg-type]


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
    priorities = np.empty(others.shape, dtype=np.int32)
    sort_rows(others.view(np.int64), priorities, np.empty(sort_workspace(n), dtype=np.int64))
    return priorities


def _sums_from_the_end(values: Floats) -> Floats:
    return np.cumsum(values[:, ::-1], axis=1)[:, ::-1]
