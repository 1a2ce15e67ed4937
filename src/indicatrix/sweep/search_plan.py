"""The searches that run before a job's blocks, whose tallies then look the answers up.

The filtered product serves all anchors at once, which a block cannot. It is used when every tally declares
the neighbours and ranks that it reads. Otherwise whole rows of distances are computed anyway, and blocks scan
them.
"""

from collections.abc import Iterable
from typing import Any

import numpy as np

from indicatrix.model.arrays import Integers
from indicatrix.search.driver import Driver
from indicatrix.search.search import Search
from indicatrix.spaces.space import Space
from indicatrix.sweep.blas import single_threaded_blas
from indicatrix.sweep.block import Answers
from indicatrix.sweep.tally import Tally


class SearchPlan:
    """What the tallies of some layouts read, if all of them declare it.

    `nearest[space]` is the greatest k that is read there. `ranked[space][other]` is the greatest k for which
    the ranks in `space` of the k nearest in `other` are read.
    """

    def __init__(
        self, data: Space | None, tallies: Iterable[tuple[Space, Tally[Any]]], n_anchors: int
    ) -> None:
        self.data = data
        self.n_anchors = n_anchors
        self.nearest: dict[Space, int] = {}
        self.ranked: dict[Space, dict[Space, int]] = {}
        for layout, tally in tallies:
            spaces = {"layout": layout, "data": data or layout}
            if tally.only_neighbours is None:
                self.nearest, self.ranked = {}, {}
                break
            for role, k in tally.only_neighbours.items():
                _raise_to(self.nearest, spaces[role], k)
            for role, k in tally.ranked_neighbours.items():
                elsewhere = spaces["data" if role == "layout" else "layout"]
                _raise_to(self.ranked.setdefault(elsewhere, {}), spaces[role], k)

    @property
    def filters(self) -> bool:
        return any(map(self._filters_nearest, self.nearest)) or any(map(self._filters_ranks, self.ranked))

    @property
    def spares_distances(self) -> bool:
        """Whether no block needs whole rows of distances."""
        return all(map(self.spares, [*self.nearest, *self.ranked])) and bool(self.nearest)

    def spares(self, space: Space) -> bool:
        """Whether no block needs whole rows of this space's distances."""
        return (
            bool(self.nearest)
            and (space not in self.nearest or self._tree_finds(space) or self._filters_nearest(space))
            and (space not in self.ranked or self._tree_ranks(space) or self._filters_ranks(space))
        )

    def build_trees(self) -> None:
        """Build them before the threads start, each of which would otherwise build its own."""
        for space in [*filter(self._tree_finds, self.nearest), *filter(self._tree_ranks, self.ranked)]:
            Search(space).tree  # noqa: B018

    def search(self, rows: Integers, driver: Driver) -> dict[Space, Answers]:
        """The answers for some consecutive anchors. Whatever they lack, blocks find for themselves."""
        if not self.filters:
            return {}
        answers = {space: Answers(rows) for space in [*self.nearest, *self.ranked]}
        steps = self._steps()
        products = [step for step in steps if step[1] or self._filters_nearest(step[0])]
        parts = {
            step: driver.part(done / len(products), (done + 1) / len(products))
            for done, step in enumerate(products)
        }
        with single_threaded_blas():
            for space, ranking in steps:
                # Other steps are brief, and reporting them would mislead the forecast of the time left.
                part = parts.get((space, ranking), Driver(driver.in_order))
                if ranking:
                    self._rank(space, answers, part)
                else:
                    answers[space].nearest = Search(space).nearest(rows, self.nearest[space], part)
        return answers

    def _steps(self) -> list[tuple[Space, bool]]:
        """Each space to search, and whether for ranks. Neighbours are found before they are ranked."""
        ranking = sorted(filter(self._filters_ranks, self.ranked), key=lambda space: space is not self.data)
        chosen = {other for space in ranking for other in self.ranked[space]}
        finding = [space for space in self.nearest if space in chosen or self._filters_nearest(space)]
        if self.data in ranking and self.data in finding and self._filters_nearest(self.data):
            # The product that ranks in the data finds its neighbours too.
            finding.remove(self.data)
        return [(space, False) for space in finding] + [(space, True) for space in ranking]

    def _rank(self, space: Space, answers: dict[Space, Answers], driver: Driver) -> None:
        own = answers[space]
        targets = [answers[other].nearest[:, :k] for other, k in self.ranked[space].items()]
        k = self.nearest[space] if not own.nearest.size and self._filters_nearest(space) else 0
        found = Search(space).filtered(own.rows, k, np.hstack(targets), driver)
        ends = np.cumsum([each.shape[1] for each in targets])
        own.ranked = list(zip(targets, np.hsplit(found.ranks, ends[:-1]), strict=True))
        if k:
            own.nearest = found.nearest

    def _tree_finds(self, space: Space) -> bool:
        return Search(space).tree_finds(self.nearest[space])

    def _tree_ranks(self, space: Space) -> bool:
        return Search(space).tree_ranks(max(self.ranked[space].values()))

    def _filters_nearest(self, space: Space) -> bool:
        if space not in self.nearest or self._tree_finds(space):
            return False
        return Search(space).filters(self.n_anchors, self.nearest[space])

    def _filters_ranks(self, space: Space) -> bool:
        k = max(self.ranked[space].values())
        return not self._tree_ranks(space) and Search(space).filters(self.n_anchors, k)


def _raise_to(greatest: dict[Space, int], space: Space, k: int) -> None:
    greatest[space] = max(k, greatest.get(space, 0))
