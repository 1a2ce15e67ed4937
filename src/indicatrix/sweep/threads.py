"""Runs work on threads that live for one call, which keeps it safe to fork and quick to interrupt."""

import threading
from collections import deque
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

AHEAD_PER_WORKER = 4

_this_thread = threading.local()


def stop_if_abandoned() -> None:
    """Ctrl-C reaches only the main thread. Long work calls this often, so that the others stop too."""
    if hasattr(_this_thread, "abandoned") and _this_thread.abandoned.is_set():
        raise CancelledError


def for_each_thread(make: Callable[[], Result]) -> Callable[[], Result]:
    """A function that gives every thread which calls it an object of its own, always the same one."""
    made: dict[int, Result] = {}

    def own() -> Result:
        if (thread := threading.get_ident()) not in made:
            made[thread] = make()
        return made[thread]

    return own


def in_order(
    work: Callable[[Item], Result], items: Sequence[Item], workers: int
) -> Generator[Result, None, None]:
    """`map` on threads, the caller's among them. Only a few results are held ahead of the reader."""
    workers = min(workers, len(items))
    if workers <= 1:
        yield from map(work, items)
        return
    abandoned = threading.Event()
    pool = ThreadPoolExecutor(workers - 1, "indicatrix", setattr, (_this_thread, "abandoned", abandoned))
    pending: deque[tuple[Item, Future[Result]]] = deque()

    def next_result() -> Result:
        # While it waits, the caller's thread runs items that no other has begun. Sleeping and being woken
        # would slow short jobs.
        for place in range(len(pending)):
            if pending[0][1].done():
                break
            item, future = pending[place]
            if future.cancel():
                finished: Future[Result] = Future()
                pending[place] = item, finished
                finished.set_result(work(item))
        return pending.popleft()[1].result()

    try:
        for item in items:
            pending.append((item, pool.submit(work, item)))
            if len(pending) > AHEAD_PER_WORKER * workers:
                yield next_result()
        while pending:
            yield next_result()
    finally:
        abandoned.set()
        pool.shutdown(cancel_futures=True)
