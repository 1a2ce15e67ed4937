"""What a formula works on, and the way formulas share one pass.

A formula is a coroutine only so that it can pause. `await scene.tally(...)` names what it needs;
`play` collects every formula's needs, serves them in one pass, and resumes them. There is no event loop.
"""

from collections.abc import Awaitable, Callable, Generator, Hashable, Sequence
from typing import Any, TypeVar

import numpy as np

from indicatrix.model.arrays import Integers
from indicatrix.model.classes import Classes
from indicatrix.model.errors import UndefinedError
from indicatrix.spaces.space import Remembering, Space
from indicatrix.sweep.job import Job, View
from indicatrix.sweep.runner import Runner
from indicatrix.sweep.tally import Tally
from indicatrix.sweep.threads import in_order

Item = TypeVar("Item")
Result = TypeVar("Result")


class Scene(Remembering):
    """The inputs that a measure needs, with points numbered by tie priority. The others are absent.

    Point p is row `order[p]` of the input. `anchors` are the points to score: all, unless sampled.
    A shuffled scene does not want its own chance level, so a formula may spare any work that takes.
    """

    data: Space
    classes: Classes

    def __init__(
        self,
        data: Space | None,
        layout: Space,
        classes: Classes | None,
        order: Integers,
        anchors: Integers,
        seed: int,
        runner: Runner,
        wants_chance: bool,
    ) -> None:
        if data is not None:
            self.data = data
        if classes is not None:
            self.classes = classes
        self.layout = layout
        self.order = order
        self.anchors = anchors
        self.seed = seed
        self.runner = runner
        self.wants_chance = wants_chance
        self.size = layout.size
        self.tallied: dict[Tally[Any], Any] = {}

    @property
    def sampled(self) -> bool:
        return len(self.anchors) < self.size

    @property
    def in_input_order(self) -> bool:
        return bool((np.diff(self.order) > 0).all())

    def space(self, role: str) -> Space:
        return self.data if role == "data" else self.layout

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


class _Request:
    def __init__(self, scene: Scene, tallies: tuple[Tally[Any], ...]) -> None:
        self.scene = scene
        self.tallies = tallies
        self.shortage: str | None = None

    def __await__(self) -> Generator["_Request", None, None]:
        yield self
        if self.shortage is not None:
            raise MemoryError(self.shortage)


def play(formulas: Sequence[Awaitable[Result]]) -> list[Result | UndefinedError]:
    """Run formulas in step. Each ends in its result, or in the reason why it has none."""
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
        passes.setdefault((getattr(scene, "data", scene.layout), id(scene.anchors)), []).append(request)
    for together in passes.values():
        _serve_together(together)


def _serve_together(requests: list[_Request]) -> None:
    """One pass or, if memory runs out, one for each half, until only what cannot fit alone has failed."""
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
        # Only the words are kept, since the error's traceback holds the failed pass's arrays.
        shortage = str(error)
    if len(requests) == 1:
        requests[0].shortage = shortage
    else:
        _serve_together(requests[: len(requests) // 2])
        _serve_together(requests[len(requests) // 2 :])


def _run_pass(wanted: dict[Scene, tuple[Tally[Any], ...]]) -> None:
    first = next(iter(wanted))
    views = (
        View(scene.layout, getattr(scene, "classes", None), tallies) for scene, tallies in wanted.items()
    )
    results = iter(first.runner.run(Job(getattr(first, "data", None), tuple(views), first.anchors)))
    for scene, tallies in wanted.items():
        scene.tallied.update((tally, next(results)) for tally in tallies)
