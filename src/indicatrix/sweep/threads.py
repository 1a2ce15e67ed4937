"""Runs work on threads that live for one call, which keeps it safe to fork and quick to interrupt."""

import os
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

AHEAD_PER_WORKER = 4


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_order(work: Callable[[Item], Result], items: Sequence[Item], workers: int) -> Iterator[Result]:
    """`map` on threads, the caller's among them. Only a few results are held ahead of the reader."""
    workers = min(workers, len(items))
    if workers <= 1:
        yield from map(work, items)
        return
    pool = ThreadPoolExecutor(workers - 1, thread_name_prefix="indicatrix")
    pending: deque[tuple[Item, Future[Result]]] = deque()

    def next_result() -> Result:
        # Rather than sleep and be woken, which costs short jobs dearly, take on what no thread has begun.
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
        pool.shutdown(cancel_futures=True)
