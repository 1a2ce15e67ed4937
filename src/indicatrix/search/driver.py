"""How a search uses its caller's threads and reports to it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


@dataclass(frozen=True)
class Driver:
    """`in_order` is `map`, perhaps on threads. `report` is called with the share of the work that is done."""

    in_order: Callable[[Callable[[Any], Any], Sequence[Any]], Iterator[Any]] = map
    report: Callable[[float], None] = lambda share: None

    def map(self, work: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
        """Run work that is too brief to report."""
        return list(self.in_order(work, items))

    def run(self, work: Callable[[Item], object], items: Sequence[Item]) -> None:
        """Run all of this driver's work, and report after each item."""
        for done, _ in enumerate(self.in_order(work, items), 1):
            self.report(done / len(items))

    def part(self, start: float, stop: float) -> "Driver":
        """The driver for the part of the work between two shares of it."""
        return replace(self, report=lambda share: self.report(start + share * (stop - start)))
