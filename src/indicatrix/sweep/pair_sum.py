"""Tallies that add up a term for each pair, and so need each distance only once.

The points are cut into bands, and a tile holds the distances from one band to another. Read by rows, it gives
the first band's sums over the second. Transposed, it gives the second's over the first. A point's sums are
always taken band by band and merged in that order, so they have the same bits when they come from whole rows.
"""

from abc import abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar, cast

import numpy as np

from indicatrix.kernels.compiled import inlined, kernel
from indicatrix.model.arrays import Floats, Integers
from indicatrix.spaces.space import Space
from indicatrix.sweep.block import Block
from indicatrix.sweep.tally import Result, Role, Tally
from indicatrix.thresholds import BAND_POINTS


@dataclass(frozen=True)
class Tile:
    """The distances from the points `rows` to the points `columns`, which are whole bands."""

    rows: Integers
    columns: slice
    distances: Callable[[Role], Floats]

    @property
    def own_columns(self) -> Integers:
        """The column of each row's own point, which may lie outside the tile."""
        return self.rows - self.columns.start


class PairSum(Tally[Result]):
    """A few running totals for each anchor, which start at `initial`.

    A tally that is `only_grand_totals` is read only as sums over all anchors, so a tile can count twice and
    stand for its transpose.
    """

    initial: ClassVar[tuple[float, ...]]
    only_grand_totals: bool = False

    @abstractmethod
    def fill_parts(self, tile: Tile, parts: Floats) -> None:
        """Write `parts[band, row]`, the row's totals over that one of the tile's bands."""

    def merge(self, totals: Floats, parts: Floats, rows: Integers, columns: slice) -> None:
        """Fold a tile's parts into the `totals` of its rows, which cover all the columns before it."""
        _add_parts(totals, parts)

    def finish(self, totals: Floats, size: int) -> Result:
        """The result for some anchors, from their totals over all `size` points."""
        return cast(Result, totals)

    @property
    def own_layout(self) -> Space | None:
        """The layout in another numbering, if the tally reads that instead of the scene's spaces."""
        return None

    def start(self, n_rows: int) -> Floats:
        return np.tile(np.array(self.initial, dtype=np.float64), (n_rows, 1))

    def parts(self, tile: Tile) -> Floats:
        n_bands = -((tile.columns.start - tile.columns.stop) // BAND_POINTS)
        parts = np.empty((n_bands, len(tile.rows), len(self.initial)))
        self.fill_parts(tile, parts)
        return parts

    def of(self, block: Block) -> Result:
        size = block.layout.space.size
        tile = Tile(block.rows, slice(0, size), lambda role: block.space(role).values)
        return self.finish(self.totals_of(tile), size)

    def totals_of(self, whole_rows: Tile) -> Floats:
        totals = self.start(len(whole_rows.rows))
        self.merge(totals, self.parts(whole_rows), whole_rows.rows, whole_rows.columns)
        return totals


@inlined
def band_span(band: int, width: int) -> tuple[int, int]:
    """The first column of a band in a tile of this width, and the one past its last."""
    return np.uintp(band * BAND_POINTS), np.uintp(min((band + 1) * BAND_POINTS, width))  # type: ignore[return-value]


@inlined
def spans_around(own: int, band: int, width: int) -> tuple[tuple[int, int], tuple[int, int]]:
    """The band's columns before and after the column `own`. Either run may be empty."""
    start, stop = band * BAND_POINTS, min((band + 1) * BAND_POINTS, width)
    before, after = max(start, min(own, stop)), max(start, min(own + 1, stop))
    return (np.uintp(start), np.uintp(before)), (np.uintp(after), np.uintp(stop))  # type: ignore[return-value]


@kernel
def _add_parts(totals: Floats, parts: Floats) -> None:
    for band in range(len(parts)):
        for row in range(len(totals)):
            for field in range(totals.shape[1]):
                totals[row, field] += parts[band, row, field]
