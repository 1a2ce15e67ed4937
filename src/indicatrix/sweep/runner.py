"""The one driver of all work over pairs: it shares out tasks, reports progress and stops on Ctrl-C."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from itertools import pairwise, starmap
from typing import Any

from indicatrix.search.driver import Driver
from indicatrix.sweep.blas import single_threaded_blas
from indicatrix.sweep.dask_cluster import on_cluster
from indicatrix.sweep.job import Job
from indicatrix.sweep.passes import Pass, Passes
from indicatrix.sweep.progress import Progress, reporting
from indicatrix.sweep.threads import in_order


@dataclass(frozen=True)
class Runner:
    """The threads or Dask client that do the work, and how progress is shown. None can change a result."""

    workers: int = 1
    executor: Any = None
    progress: Progress = None

    @contextmanager
    def driving(self, n_points: int, uses_blas: bool, can_sample: bool = False) -> Iterator[Driver]:
        """A driver for some work on this machine's threads, whose progress is shown as a count of points."""

        def on_threads(work: Callable[[Any], Any], items: Sequence[Any]) -> Any:
            return in_order(single_threaded_blas()(work) if uses_blas else work, items, self.workers)

        # The limit on BLAS is also held throughout, so that it is not set and restored between tasks.
        with reporting(self.progress, n_points, can_sample) as report, single_threaded_blas(uses_blas):
            # The last point waits until all is done.
            yield Driver(on_threads, lambda share: report(min(int(share * n_points), n_points - 1)))
            report(n_points)

    def run(self, job: Job) -> list[Any]:
        """Each tally's result, view by view."""
        passes = Passes(job)
        with self.driving(
            len(job.anchors), job.uses_blas and self.executor is None, can_sample=True
        ) as driver:
            parts = starmap(driver.part, pairwise(passes.shares))
            return passes.in_job_order(list(map(self._run_pass, passes.jobs, parts)))

    def _run_pass(self, job: Pass, driver: Driver) -> list[Any]:
        tasks = job.tasks()
        if self.executor is None:
            source = driver.in_order(job.worker(tasks, driver), tasks)
        else:
            source = on_cluster(job, tasks, self.executor)
        with closing(source):
            return job.collect(zip(tasks, source, strict=True), driver)
