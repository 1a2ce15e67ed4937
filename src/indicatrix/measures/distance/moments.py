"""Per-anchor sums of the distances h in the data and g in the layout, each in its own space's unit."""

from dataclasses import dataclass
from typing import NamedTuple

from indicatrix.kernels.compiled import kernel, summing_kernel
from indicatrix.model.arrays import Floats, Integers
from indicatrix.sweep.pair_sum import PairSum, Tile, band_span, spans_around

# A row's totals: its number of pairs, sums, sums of products about the means, and the best slope's residual.
COUNT, SUM_H, SUM_G, SUM_HG, SUM_GG, HH, GG, HG, RESIDUAL = FIELDS = range(9)


class Moments(NamedTuple):
    """Means over the other points. Each row is centred and fitted on its own, so that nothing cancels later.

    `slope` is the multiple of g that best matches h in that row, and `residual` the mean square it leaves.
    """

    h: Floats
    g: Floats
    h_variance: Floats
    g_variance: Floats
    covariance: Floats
    slope: Floats
    residual: Floats

    @property
    def h_squared(self) -> Floats:
        return self.h_variance + self.h**2

    @property
    def g_squared(self) -> Floats:
        return self.g_variance + self.g**2

    def squared_error(self, scale: float, h_scale: float = 1.0) -> Floats:
        """The mean of (h_scale·h - scale·g)²."""
        return h_scale**2 * self.residual + (h_scale * self.slope - scale) ** 2 * self.g_squared


@summing_kernel
def _band_moments(data: Floats, layout: Floats, own_columns: Integers, parts: Floats) -> None:
    for row in range(len(data)):
        for band in range(len(parts)):
            sum_h = sum_g = sum_hg = sum_gg = 0.0
            first, last = band_span(band, data.shape[1])
            for other in range(first, last):
                h, g = data[row, other], layout[row, other]
                sum_h += h
                sum_g += g
                sum_hg += h * g
                sum_gg += g * g
            before, after = spans_around(own_columns[row], band, data.shape[1])
            count = float(before[1] - before[0] + after[1] - after[0])
            mean_h, mean_g, slope = sum_h / count, sum_g / count, sum_hg / sum_gg if sum_gg else 0.0
            hh = gg = hg = residual = 0.0
            for start, stop in (before, after):
                for other in range(start, stop):
                    h, g = data[row, other], layout[row, other]
                    from_h, from_g, error = h - mean_h, g - mean_g, h - slope * g
                    hh += from_h * from_h
                    gg += from_g * from_g
                    hg += from_h * from_g
                    residual += error * error
            for field, value in enumerate((count, sum_h, sum_g, sum_hg, sum_gg, hh, gg, hg, residual)):
                parts[band, row, field] = value


@kernel
def _merge_moments(totals: Floats, parts: Floats) -> None:
    """Chan, Golub and LeVeque's update: squares about two centres, plus a term for the gap between those.

    The residuals of two slopes merge in the same way, with Σg² in place of the count.
    """
    for band in range(len(parts)):
        for row in range(len(totals)):
            old, new = totals[row], parts[band, row]
            if old[COUNT] and new[COUNT]:
                weight = old[COUNT] * new[COUNT] / (old[COUNT] + new[COUNT])
                gap_h = new[SUM_H] / new[COUNT] - old[SUM_H] / old[COUNT]
                gap_g = new[SUM_G] / new[COUNT] - old[SUM_G] / old[COUNT]
                old[HH] += gap_h * gap_h * weight
                old[GG] += gap_g * gap_g * weight
                old[HG] += gap_h * gap_g * weight
            if old[SUM_GG] and new[SUM_GG]:
                gap = new[SUM_HG] / new[SUM_GG] - old[SUM_HG] / old[SUM_GG]
                less, more = min(old[SUM_GG], new[SUM_GG]), max(old[SUM_GG], new[SUM_GG])
                old[RESIDUAL] += gap * less * gap * (more / (less + more))
            for field in range(len(old)):
                old[field] += new[field]


@dataclass(frozen=True)
class PairMoments(PairSum[Moments]):
    initial = (0.0,) * len(FIELDS)

    def fill_parts(self, tile: Tile, parts: Floats) -> None:
        _band_moments(tile.distances("data"), tile.distances("layout"), tile.own_columns, parts)

    def merge(self, totals: Floats, parts: Floats, rows: Integers, columns: slice) -> None:
        _merge_moments(totals, parts)

    def finish(self, totals: Floats, size: int) -> Moments:
        h, g, hh, gg, hg, residual = (
            totals[:, each] / (size - 1) for each in (SUM_H, SUM_G, HH, GG, HG, RESIDUAL)
        )
        return Moments(h, g, hh, gg, hg, totals[:, SUM_HG] / totals[:, SUM_GG], residual)
