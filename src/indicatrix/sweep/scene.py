"""What a formula works on, and the way formulas share one pass.

A formula is a coroutine only so that it can pause. `await scene.tally(...)` names what it needs;
`run_formulas` collects every formula's needs, serves them in one pass, and resumes them. There is no event
loop.
"""

from collections.abc import Awaitable, Callable, Generator, Hashable, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

import numpy as np

from indicatrix.model.arrays import Integers
from indicatrix.model.errors import UndefinedError
from indicatrix.spaces.space import Memoised, Space
from indicatrix.sweep.block import MeasureInputs
from indicatrix.sweep.job import Job, LayoutWork
from indicatrix.sweep.runner import Runner
from indicatrix.sweep.tally import Tally
from indicatrix.sweep.threads import in_order

Item = TypeVar("Item")
Result = TypeVar("Result")


@dataclass(eq=False, repr=False)
class Scene(MeasureInputs[Space], Memoised):
    """What a formula is given: the inputs that its measure needs, with the points numbered in tie order.

    Point p is row `order[p]` of the input. `anchors` are the points to score: all, unless sampled.
    `wants_chance` is False for a shuffled scene, so a formula can skip the work for its chance level.
    """

    order: Integers
    anchors: Integers
    seed: int
    runner: Runner
    wants_chance: bool
    tallied: dict[Tally[Any], Any] = field(default_factory=dict)

    @property
    def size(self) -> int:
        return self.layout.size

    @property
    def sampled(self) -> bool:
        return len(self.anchors) < self.size

    @property
    def in_input_order(self) -> bool:
        return bool((np.diff(self.order) > 0).all())

    async def tally(self, tally: Tally[Result]) -> Result:
        return (await self.tallies(tally))[0]

    async def tallies(self, *tallies: Tally[Any]) -> list[Any]:
        """Several at once. Awaiting them one after another would cost a pass each."""
        if any(tally not in self.tallied for tally in tallies):
            await _Request(self, tallies)
        return [self.tallied[tally] for tally in tallies]

    def map(self, work: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
        """Run other work on the caller's number of threads. Results keep the order of `items`."""
        return list(in_order(work, items, self.runner.workers))

    def random(self, *purpose: int) -> np.random.Generator:
        """A stream of its own for each purpose, fixed by the seed."""
        return np.random.default_rng([self.seed, *purpose])


@dataclass
class _Request:
    """What a paused formula waits for. `shortage` holds the reason if memory ran out."""

    scene: Scene
    tallies: tuple[Tally[Any], ...]
    shortage: str | None = None

    def __await__(self) -> Generator["_Request", None, None]:
        yield self
        if self.shortage is not None:
            raise MemoryError(self.shortage)


def run_formulas(formulas: Sequence[Awaitable[Result]]) -> list[Result | UndefinedError]:
    """Run formulas together, sharing passes. Returns each one's result, or its UndefinedError."""
    waiting = dict(enumerate(formula.__await__() for formula in formulas))
    results: dict[int, Result | UndefinedError] = {}
    try:
        while waiting:
            requests = []
            for place, formula in list(waiting.items()):
                try:
                    requests.append(next(formula))
                    continue
                except StopIteration as finished:
                    results[place] = finished.value
                except UndefinedError as error:
                    results[place] = error
                del waiting[place]
            _serve(requests)
    finally:
        for formula in waiting.values():
            formula.close()
    return [results[place] for place in range(len(formulas))]


def _serve(requests: list[_Request]) -> None:
    passes: dict[Hashable, list[_Request]] = {}
    for request in requests:
        scene = request.scene
        passes.setdefault((scene.optional_data or scene.layout, id(scene.anchors)), []).append(request)
    for together in passes.values():
        _serve_together(together)


def _serve_together(requests: list[_Request]) -> None:
    """Serve the requests in one pass or, if memory runs out, in halves, so that as few as possible fail."""
    wanted: dict[Scene, dict[Tally[Any], None]] = {}
    for request in requests:
        for tally in request.tallies:
            if tally not in request.scene.tallied:
                wanted.setdefault(request.scene, {})[tally] = None
    if not wanted:
        return
    try:
        return _run_pass({scene: tuple(tallies) for scene, tallies in wanted.items()})
    except MemoryError as error:
        # Only the message is kept, since the error's traceback holds the failed pass's arrays.
        shortage = str(error)
    if len(requests) == 1:
        requests[0].shortage = shortage
    else:
        _serve_together(requests[: len(requests) // 2])
        _serve_together(requests[len(requests) // 2 :])


def _run_pass(wanted: dict[Scene, tuple[Tally[Any], ...]]) -> None:
    first = next(iter(wanted))
    views = (LayoutWork(scene.layout, scene.optional_classes, tallies) for scene, tallies in wanted.items())
    results = iter(first.runner.run(Job(first.optional_data, tuple(views), first.anchors)))
    for scene, tallies in wanted.items():
        scene.tallied.update((tally, next(results)) for tally in tallies)
