"""What a measure asks of the pass."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, Literal, NamedTuple, TypeVar

import numpy as np

from indicatrix.model.arrays import Floats, Integers
from indicatrix.sweep.block import Block

Result = TypeVar("Result")
Role = Literal["data", "layout"]


class Tally(ABC, Generic[Result]):
    """A quantity that a formula needs from the pass over all pairs of points, computed block by block.

    Subclass it as a frozen dataclass, so that equal tallies are computed only once, and write `of`.

    Attributes
    ----------
    summed : bool
        Set it to True on the class if `of` returns totals, which are then added in row order. Otherwise
        the blocks' results are concatenated.

    Examples
    --------
    >>> import indicatrix as ix
    >>> from dataclasses import dataclass
    >>> from indicatrix.model.measure import measure
    >>> from indicatrix.model.outcome import Outcome
    >>> from indicatrix.sweep.tally import Tally
    >>> @dataclass(frozen=True)
    ... class Farthest(Tally):
    ...     def of(self, block):
    ...         return block.layout.values.max(axis=1) / block.data.values.max(axis=1)
    >>> @measure(family="own", direction="none", range=(0, float("inf")), local_kind="mean")
    ... async def reach(scene):
    ...     return Outcome.mean(await scene.tally(Farthest()))
    >>> ix.evaluate([0, 1, 4], [0, 2, 4], measures=[reach])["reach"].local.round(2)
    array([1.  , 0.67, 1.  ])
    """

    summed: ClassVar[bool] = False

    @abstractmethod
    def of(self, block: Block) -> Result:
        """Compute the quantity for one block of rows. It must depend on nothing but the block.

        Parameters
        ----------
        block : Block
            Some anchors, with their distances, neighbours and ranks in each space.

        Returns
        -------
        ndarray or NamedTuple of ndarray
            New arrays with a row for each anchor, or totals if the tally is `summed`. The block's own
            arrays are reused, so return no view of them.
        """

    @property
    def only_neighbours(self) -> dict[Role, int] | None:
        """The k for each space, if the tally reads only neighbours. A search can then spare whole rows."""
        return None

    @property
    def ranked_neighbours(self) -> dict[Role, int]:
        """Those of `only_neighbours` whose ranks in the other space are read as well."""
        return {}


class Accumulator:
    """Joins one tally's results from consecutive blocks, by concatenating or, if it is summed, adding."""

    def __init__(self, tally: Tally[Any]) -> None:
        self._join = sum if tally.summed else np.concatenate
        self._summed = tally.summed
        self._parts: list[Any] = []

    def add(self, part: Any) -> None:
        self._parts.append(part)
        if self._summed:
            self._parts = [self.result()]

    def result(self) -> Any:
        first = self._parts[0]
        if len(self._parts) == 1:
            return first
        if isinstance(first, tuple):
            return first._make(map(self._join, zip(*self._parts, strict=True)))  # type: ignore[attr-defined]
        return self._join(self._parts)


class NeighbourTable(NamedTuple):
    points: Integers
    distances: Floats


@dataclass(frozen=True)
class Neighbours(Tally[NeighbourTable]):
    """Each anchor's k nearest other points in one space. It takes N·k memory: reduce per block if you can."""

    role: Role
    k: int

    def of(self, block: Block) -> NeighbourTable:
        space = block.space(self.role)
        return NeighbourTable(space.nearest(self.k).copy(), space.nearest_distances(self.k).copy())

    @property
    def only_neighbours(self) -> dict[Role, int]:
        return {self.role: self.k}
