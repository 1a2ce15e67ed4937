"""Reads a space's rows of distances a stripe at a time, for work that is no tally."""

from collections.abc import Callable
from typing import TypeVar

from indicatrix.kernels.scratch import Scratch
from indicatrix.model.arrays import Floats, Integers
from indicatrix.search.driver import Driver
from indicatrix.spaces.space import Space
from indicatrix.sweep.threads import for_each_thread, stop_if_abandoned
from indicatrix.thresholds import MOST_STRIPE_CELLS, STRIPE_CELLS, STRIPE_TASK_CELLS

Result = TypeVar("Result")


def over_stripes(
    space: Space,
    rows: Integers,
    use: Callable[[Integers, Floats, Scratch], Result],
    driver: Driver,
    exact: bool = True,
) -> list[Result]:
    """`use(rows, distances, scratch)` for consecutive stripes of the rows. The arrays are reused."""
    n, fill, scratch = space.size, space.fill if exact else space.estimate, for_each_thread(Scratch)
    stripe = max(1, STRIPE_CELLS // n, min(space.stripe_rows, MOST_STRIPE_CELLS // n))
    step = stripe * max(2, STRIPE_TASK_CELLS // (stripe * n))

    def read(part: Integers) -> Result:
        stop_if_abandoned()
        distances = scratch().array("stripe", (len(part), n))
        fill(part, distances)
        return use(part, distances, scratch())

    def run(task: Integers) -> list[Result]:
        return [read(task[top : top + stripe]) for top in range(0, len(task), stripe)]

    tasks = [rows[top : top + step] for top in range(0, len(rows), step)]
    return [result for results in driver.run(run, tasks) for result in results]
