"""Runs a job's tasks on Dask distributed."""

from collections import deque
from collections.abc import Iterator
from concurrent.futures import CancelledError
from typing import Any

from indicatrix.search.driver import Driver
from indicatrix.sweep.job import Job, Workspace, run_task
from indicatrix.thresholds import DASK_BATCH_PAIRS, DASK_FILTER_ROWS

BATCHES_PER_THREAD = 4
# An adaptive cluster grows only while it sees more than some seconds of work waiting for each thread.
WAITING_PER_THREAD = 64
RESENDS = 3


def on_cluster(job: Job, tasks: list[slice], client: Any) -> Iterator[list[Any]]:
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


def _attempt(job: Job, tasks: list[slice], client: Any) -> Iterator[list[Any]]:
    # An adaptive cluster starts its first worker for a task, and not for a client that waits or scatters.
    first_worker = client.submit(int, pure=False)
    first_worker.result()
    threads = _threads(client)
    batch_rows = DASK_FILTER_ROWS if job.plan.filters else DASK_BATCH_PAIRS // job.size
    task_rows = tasks[0].stop - tasks[0].start
    step = max(1, min(batch_rows // task_rows, len(tasks) // (BATCHES_PER_THREAD * threads)))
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


def _run_batch(job: Job, tasks: list[slice]) -> list[list[Any]]:
    workspace = Workspace()
    answers = job.plan.search(job.anchors[tasks[0].start : tasks[-1].stop], Driver())
    return [run_task(job, task, workspace, answers) for task in tasks]
