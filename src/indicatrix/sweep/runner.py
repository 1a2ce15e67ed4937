"""Runs a job to its end."""

import threading
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from typing import Any

from indicatrix.search.driver import Driver
from indicatrix.sweep.blas import single_threaded_blas
from indicatrix.sweep.dask_cluster import on_cluster
from indicatrix.sweep.job import Job, Workspace, run_task
from indicatrix.sweep.progress import Progress, reporting
from indicatrix.sweep.threads import in_order


@dataclass(frozen=True)
class Runner:
    """The threads or Dask client that do the work, and how progress is shown. None can change a result."""

    workers: int = 1
    executor: Any = None
    progress: Progress = None

    def run(self, job: Job) -> list[Any]:
        """Each tally's result, view by view."""
        tasks, accumulators, total = job.tasks(), job.accumulators(), len(job.anchors)
        with reporting(self.progress, total) as report:
            if self.executor is None:
                # A search ahead of the blocks takes nearly all the time, and reports all but the last row.
                source = self._on_threads(job, tasks, lambda share: report(int(share * (total - 1))))
            else:
                source = on_cluster(job, tasks, self.executor)
            with closing(source):  # type: ignore[type-var]
                for task, results in zip(tasks, source, strict=True):
                    for accumulator, result in zip(accumulators, results, strict=True):
                        accumulator.add(result)
                    report(min(task.stop, total))
        return [accumulator.result() for accumulator in accumulators]

    def _on_threads(
        self, job: Job, tasks: list[slice], report: Callable[[float], None]
    ) -> Iterator[list[Any]]:
        answers = job.plan.search(job.anchors, Driver(partial(in_order, workers=self.workers), report))
        workspaces: dict[int, Workspace] = {}

        def work(task: slice) -> list[Any]:
            return run_task(job, task, workspaces.setdefault(threading.get_ident(), Workspace()), answers)

        # Held for the whole pass, so that it is not set and restored between tasks.
        with single_threaded_blas(job.uses_blas):
            yield from in_order(work, tasks, self.workers)
