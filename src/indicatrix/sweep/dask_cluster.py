"""Runs a job's tasks on Dask distributed."""

from collections import deque
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import CancelledError
from typing import Any

from indicatrix.search.driver import Driver
from indicatrix.sweep.blas import single_threaded_blas
from indicatrix.sweep.passes import Pass

BATCHES_PER_THREAD = 4
# An adaptive cluster grows only while it sees more than some seconds of work waiting for each thread.
WAITING_PER_THREAD = 64
RESENDS = 3


def on_cluster(job: Pass, tasks: Sequence[Any], client: Any) -> Generator[Any, None, None]:
    """Each task's results, in order. The inputs travel once, and again only if every copy is lost."""
    done = 0
    for resends_left in range(RESENDS, -1, -1):
        try:
            for results in _attempt(job, tasks[done:], client):
                done += 1
                yield results
            return
        except CancelledError:
            if not resends_left:
                raise


def _attempt(job: Pass, tasks: Sequence[Any], client: Any) -> Iterator[list[Any]]:
    # An adaptive cluster starts its first worker for a task, and not for a client that waits or scatters.
    first_worker = client.submit(int, pure=False)
    first_worker.result()
    threads = _threads(client)
    step = max(1, min(job.tasks_per_batch(tasks), len(tasks) // (BATCHES_PER_THREAD * threads)))
    # Workers fetch their copies from each other. Dask's default memory policy does not allow a broadcast.
    sent = client.scatter(job, hash=False)
    pending: deque[Any] = deque()
    try:
        for start in range(0, len(tasks), step):
            pending.append(client.submit(_run_batch, sent, tasks[start : start + step], pure=False))
            if len(pending) > WAITING_PER_THREAD * threads:
                yield from pending.popleft().result()
                threads = _threads(client)
        while pending:
            yield from pending.popleft().result()
    finally:
        client.cancel([*pending, sent])


def _threads(client: Any) -> int:
    return max(1, sum(client.nthreads().values()))


def _run_batch(job: Pass, tasks: Sequence[Any]) -> list[list[Any]]:
    with single_threaded_blas(job.uses_blas):
        return list(map(job.worker(tasks, Driver()), tasks))
