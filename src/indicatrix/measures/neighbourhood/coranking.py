"""What the neighbourhood measures ask of the pass: sums over ranks, at one k or at every k.

r and s are the ranks of a point, seen from an anchor, in the data and in the layout.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from indicatrix.kernels.compiled import kernel
from indicatrix.kernels.sorting import invert_rows
from indicatrix.model.arrays import Floats, Integers
from indicatrix.spaces.space import Space
from indicatrix.sweep.block import Block, Distances
from indicatrix.sweep.tally import Result, Role, Tally


class RankErrors(NamedTuple):
    """Two sums over one space's k nearest, with t their rank there and u their rank in the other space.

    `excess` is Σ max(u-k, 0), and `relative` is Σ |u-t|/t.
    """

    excess: Floats
    relative: Floats


def ranks_elsewhere(block: Block, chosen_in: Role, k: int) -> Integers:
    """The ranks, in the other space, of the k nearest in `chosen_in`."""
    # The result is kept on the layout's distances, so that the class-aware measures reuse it.
    return block.layout.shared(_ranks_elsewhere, block.data, chosen_in, k)


def _ranks_elsewhere(layout: Distances, data: Distances, chosen_in: Role, k: int) -> Integers:
    return layout.ranks_of(data.nearest(k)) if chosen_in == "data" else data.ranks_of(layout.nearest(k))


@dataclass(frozen=True)
class RankedNeighbours(Tally[Result]):
    """A tally that reads only `ranks_elsewhere`, and the neighbours that those ranks belong to."""

    chosen_in: Role
    k: int

    @property
    def only_neighbours(self) -> dict[Role, int]:
        return {self.chosen_in: self.k}

    @property
    def ranked_neighbours(self) -> dict[Role, int]:
        return self.only_neighbours


@dataclass(frozen=True)
class NeighbourErrors(RankedNeighbours[RankErrors]):
    def of(self, block: Block) -> RankErrors:
        elsewhere, own = ranks_elsewhere(block, self.chosen_in, self.k), np.arange(1, self.k + 1)
        excess = np.maximum(elsewhere - self.k, 0).sum(axis=1, dtype=np.float64)
        return RankErrors(excess, (np.abs(elsewhere - own) / own).sum(axis=1))


@dataclass(frozen=True)
class Overlap(Tally[Floats]):
    """How many points are among the k nearest in both spaces."""

    k: int

    def of(self, block: Block) -> Floats:
        both = np.sort(np.hstack([block.data.nearest(self.k), block.layout.nearest(self.k)]), axis=1)
        return (both[:, 1:] == both[:, :-1]).sum(axis=1, dtype=np.float64)

    @property
    def only_neighbours(self) -> dict[Role, int]:
        return {"data": self.k, "layout": self.k}


class RankTotals(NamedTuple):
    """Totals over `anchors` anchors, in which entry t-1 belongs to rank t. Every curve follows from them.

    `inside` counts the points with max(r, s) = t. For the point at rank t in one space and u in the other,
    `beyond` adds max(u-t, 0) and `gap` adds |u-t|; their first row is for t in the layout.
    """

    anchors: Integers
    inside: Integers
    beyond: Integers
    gap: Integers

    def overlap(self) -> Floats:
        """The mean of `Overlap` at each k."""
        return np.cumsum(self.inside) / self.anchors

    def errors(self, chosen_in: Role) -> RankErrors:
        """The mean of `NeighbourErrors` at each k."""
        side, k = int(chosen_in == "data"), np.arange(1, len(self.inside) + 1)
        # From k to k+1, the new neighbour adds its own excess, and the excess of each earlier neighbour that
        # is still beyond rank k in the other space falls by one.
        outside = self.anchors * k - np.cumsum(self.inside)
        excess = np.cumsum(self.beyond[side]) - (np.cumsum(outside) - outside)
        return RankErrors(excess / self.anchors, np.cumsum(self.gap[side] / k) / self.anchors)


@kernel
def _add_rank_totals(
    ranks: Integers, ties_count: bool, inside: Integers, beyond: Integers, gap: Integers
) -> None:
    for row in range(len(ranks)):
        elsewhere = ranks[row, 1:]
        for place in range(len(elsewhere)):
            shift = elsewhere[place] - (place + 1)
            inside[place] += shift < ties_count
            beyond[place] += max(shift, 0)
            gap[place] += abs(shift)


@dataclass(frozen=True)
class AllRanks(Tally[RankTotals]):
    summed = True

    def of(self, block: Block) -> RankTotals:
        by_layout = block.coranks
        by_data = block.scratch.array("by_data", by_layout.shape, np.int32)
        invert_rows(by_layout, by_data)
        totals = np.zeros((5, by_layout.shape[1] - 1), dtype=np.int64)
        _add_rank_totals(by_layout, True, totals[0], totals[1], totals[3])
        _add_rank_totals(by_data, False, totals[0], totals[2], totals[4])
        return RankTotals(np.array(len(by_layout)), totals[0], totals[1:3], totals[3:5])


@kernel
def _weigh_larger_ranks(coranks: Integers, weights: Floats, out: Floats) -> None:
    for row in range(len(coranks)):
        total, ranks = 0.0, coranks[row]
        for place in range(1, len(ranks)):
            total += weights[np.uintp(max(ranks[place], place))]
        out[row] = total


def rnx_weights(n: int) -> Floats:
    """What one shared neighbour at each k in 1..N-2 adds to Σ rnx(k)/k."""
    k = np.arange(1.0, n - 1)
    return (n - 1) / (k * k * (n - 1 - k))


@dataclass(frozen=True)
class WeightedOverlap(Tally[Floats]):
    """Σ_k `Overlap` at k, times `rnx_weights`. A point counts at every k from max(r, s) on."""

    def of(self, block: Block) -> Floats:
        out = np.empty(len(block.rows))
        _weigh_larger_ranks(block.coranks, block.layout.space.shared(_weights_from_rank), out)
        return out


def _weights_from_rank(space: Space) -> Floats:
    return np.concatenate([[0.0], np.cumsum(rnx_weights(space.size)[::-1])[::-1], [0.0]])
