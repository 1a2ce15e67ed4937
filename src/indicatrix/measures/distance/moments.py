"""Per-anchor sums of the distances h in the data and g in the layout, each in its own space's unit."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from indicatrix.kernels.compiled import summing_kernel
from indicatrix.model.arrays import Floats, Integers
from indicatrix.sweep.block import Block
from indicatrix.sweep.tally import Tally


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
def _row_moments(data: Floats, layout: Floats, rows: Integers, out: Floats) -> None:
    n = data.shape[1]
    for row in range(len(rows)):
        h, g = data[row], layout[row]
        sum_h = sum_g = sum_hg = sum_gg = 0.0
        for other in range(n):
            sum_h += h[other]
            sum_g += g[other]
            sum_hg += h[other] * g[other]
            sum_gg += g[other] * g[other]
        mean_h, mean_g, slope = sum_h / (n - 1), sum_g / (n - 1), sum_hg / sum_gg
        hh = gg = hg = residual = 0.0
        for start, stop in ((0, rows[row]), (rows[row] + 1, n)):
            for other in range(np.uintp(start), np.uintp(stop)):
                from_h, from_g, error = h[other] - mean_h, g[other] - mean_g, h[other] - slope * g[other]
                hh += from_h * from_h
                gg += from_g * from_g
                hg += from_h * from_g
                residual += error * error
        out[0, row], out[1, row], out[5, row] = mean_h, mean_g, slope
        out[2, row], out[3, row] = hh / (n - 1), gg / (n - 1)
        out[4, row], out[6, row] = hg / (n - 1), residual / (n - 1)


@dataclass(frozen=True)
class PairMoments(Tally[Moments]):
    def of(self, block: Block) -> Moments:
        out = np.empty((len(Moments._fields), len(block.rows)))
        _row_moments(block.data.values, block.layout.values, block.rows, out)
        return Moments(*out)
