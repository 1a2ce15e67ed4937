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
    """A pure function of a block, as a frozen dataclass: equal tallies are computed once.

    It returns fresh arrays, alone or in a NamedTuple, with a row per anchor, and these are joined in
    row order. A `summed` tally returns totals instead, which are added in row order.
    """

    summed: ClassVar[bool] = False

    @abstractmethod
    def of(self, block: Block) -> Result: ...

    @property
    def only_neighbours(self) -> dict[Role, int] | None:
        """The k for each space, if the tally reads only neighbours, which a k-d tree can then find."""
        return None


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
