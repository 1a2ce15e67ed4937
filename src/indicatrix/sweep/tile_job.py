"""One pass over the tiles on and above the diagonal, for tallies that are sums over pairs.

As in a `Job`, the cuts and the order of merging depend on the inputs alone.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, NamedTuple

import numpy as np

from indicatrix.kernels.scratch import Scratch
from indicatrix.kernels.transpose import transpose
from indicatrix.model.arrays import Floats, Integers
from indicatrix.search.driver import Driver
from indicatrix.spaces.space import Space
from indicatrix.sweep.pair_sum import PairSum, Tile
from indicatrix.sweep.tally import Role
from indicatrix.sweep.threads import for_each_thread
from indicatrix.thresholds import BAND_POINTS, BAND_TASKS, DASK_BATCH_PAIRS


class TileRun(NamedTuple):
    """A task: the tiles between one band and some consecutive bands."""

    band: int
    others: range


class Parts(NamedTuple):
    """What the tally at `place` in the job's list found in one tile, or in its transpose."""

    place: int
    rows: slice
    columns: slice
    values: Floats


@dataclass(frozen=True)
class TileJob:
    """Each of `sums` is a tally with the layout that it reads. Those of one layout stand together."""

    data: Space | None
    sums: tuple[tuple[Space, PairSum[Any]], ...]

    @property
    def size(self) -> int:
        return self.sums[0][0].size

    @property
    def uses_blas(self) -> bool:
        return any(space.uses_blas for space in (self.data, *(layout for layout, _ in self.sums)) if space)

    @cached_property
    def bands(self) -> list[slice]:
        return [slice(top, min(top + BAND_POINTS, self.size)) for top in range(0, self.size, BAND_POINTS)]

    def tasks(self) -> list[TileRun]:
        count = len(self.bands)
        step = -(-count // BAND_TASKS.affordable(1, 1, count))
        return [
            TileRun(band, range(first, min(first + step, count)))
            for band in range(count)
            for first in range(band, count, step)
        ]

    def tasks_per_batch(self, tasks: Sequence[TileRun]) -> int:
        return DASK_BATCH_PAIRS // (len(tasks[0].others) * BAND_POINTS**2)

    def worker(self, tasks: Sequence[TileRun], driver: Driver) -> Callable[[TileRun], list[Parts]]:
        scratch = for_each_thread(Scratch)
        return lambda task: [
            parts for other in task.others for parts in self._run_tile(task.band, other, scratch())
        ]

    def collect(self, done: Iterator[tuple[TileRun, list[Parts]]], driver: Driver) -> list[Any]:
        tallies = [tally for _, tally in self.sums]
        totals, points = [tally.start(self.size) for tally in tallies], np.arange(self.size)
        n_tiles, tiles_done = len(self.bands) * (len(self.bands) + 1) // 2, 0
        for task, results in done:
            for place, rows, columns, parts in results:
                tallies[place].merge(totals[place][rows], parts, points[rows], columns)
            tiles_done += len(task.others)
            driver.report(tiles_done / n_tiles)
        return [tally.finish(total, self.size) for tally, total in zip(tallies, totals, strict=True)]

    def _run_tile(self, band: int, other: int, scratch: Scratch) -> Iterator[Parts]:
        rows, columns = self.bands[band], self.bands[other]
        points, others = np.arange(rows.start, rows.stop), np.arange(columns.start, columns.stop)
        held = _HeldTiles(points, columns, scratch)
        for place, (layout, tally) in enumerate(self.sums):
            spaces: dict[Role, Space] = {"data": self.data or layout, "layout": layout}
            parts = tally.parts(Tile(points, columns, partial(held.upright, spaces)))
            if band != other and tally.only_grand_totals:
                parts *= 2
            yield Parts(place, rows, columns, parts)
            if band != other and not tally.only_grand_totals:
                mirrored = Tile(others, rows, partial(held.transposed, spaces))
                yield Parts(place, columns, rows, tally.parts(mirrored))


class _HeldTiles:
    """One tile of the data and of the latest layout, each computed and transposed when it is first read."""

    def __init__(self, rows: Integers, columns: slice, scratch: Scratch) -> None:
        self._rows, self._columns, self._scratch = rows, columns, scratch
        self._shape = len(rows), columns.stop - columns.start
        self._sources: dict[str, Space] = {}

    def upright(self, spaces: dict[Role, Space], role: Role) -> Floats:
        values = self._scratch.array(role, self._shape)
        if self._sources.get(role) is not spaces[role]:
            spaces[role].estimate_tile(self._rows, self._columns, values)
            self._sources[role] = spaces[role]
        return values

    def transposed(self, spaces: dict[Role, Space], role: Role) -> Floats:
        values = self._scratch.array(name := f"{role} transposed", self._shape[::-1])
        if self._sources.get(name) is not spaces[role]:
            transpose(self.upright(spaces, role), values)
            self._sources[name] = spaces[role]
        return values
