"""How a search uses its caller's threads and reports to it."""

from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from typing import Any, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


def _one_by_one(work: Callable[[Item], Result], items: Sequence[Item]) -> Generator[Result, None, None]:
    yield from map(work, items)


@dataclass(frozen=True)
class Driver:
    """`in_order` is `map`, perhaps on threads. `report` is called with the share of the work that is done."""

    in_order: Callable[[Callable[[Any], Any], Sequence[Any]], Generator[Any, None, None]] = _one_by_one
    report: Callable[[float], None] = lambda share: None

    def map(self, work: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
        """Run work that is too brief to report."""
        return list(self.in_order(work, items))

    def run(self, work: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
        """Run all of this driver's work, and report after each item."""
        done = []
        # If a report raises, as on Ctrl-C, closing the results stops the threads.
        with closing(self.in_order(work, items)) as results:
            for result in results:
                done.append(result)
                self.report(len(done) / len(items))
        return done

    def part(self, start: float, stop: float) -> "Driver":
        """The driver for the part of the work between two shares of it."""
        return replace(self, report=lambda share: self.report(start + share * (stop - start)))
