"""The two bounds that make the filtered product exact: on its rounding, and on the gap between two cells.

Let x and y lie in cells whose centres are Δ apart, along the unit vector w from x's centre to y's. Their
residuals are u and v, of lengths U and V, and there are d columns. The half square of their distance is

    H = |u - v - Δw|²/2 = α + β - u·v,   with α = U²/2 - Δ(u·w) + Δ²/4 and β = V²/2 + Δ(v·w) + Δ²/4.

**Rounding.** Let ε = 2⁻²⁴, γ(n) = (1 + ε)ⁿ - 1, S = (U + Δ)²/2 and T = (V + Δ)²/2.

1. u·v, u·w and v·w are computed in float32. In any order of addition, fused or not, each term is rounded at
   most d + 2 times, its two factors included. By Cauchy-Schwarz the three errors add up to at most
   γ(d + 2)(UV + UΔ + VΔ), which is at most γ(d + 2)(S + T).
2. α and β are rounded to float32, and two float32 operations combine them with u·v. Since |α| ≤ S, |β| ≤ T
   and |u·v| ≤ S + T, those four roundings add at most 5ε(S + T).
3. All else is float64, as is the space's own distance, and errs by a small multiple of d·2⁻⁵³(S + T). Even
   at a million columns, that is far below one more ε(S + T).

So the computed H is within γ(d + 8)(S + T) of the half square of the distance that the space computes. Each
point carries its own share, γ(d + 8)·S or γ(d + 8)·T, and so an outlier loosens only its own pairs.

Two errors do not shrink with S + T, and a floor covers them. Results below 2⁻¹²⁶ underflow in float32, and
scaled coordinates differ by at most 2, so each column loses less than 2⁻¹²⁰. A cosine distance is computed as
1 - x·y from vectors whose lengths are 1 only to within rounding, which moves it by less than (d + 8)·2⁻⁴⁸.

**Integers.** When u·v comes from 16-bit integers, each coordinate is first rounded to a step of U/L, where L
is 32,767. That moves u by at most ρU, with ρ = √d/(2L), and so moves u·v by at most ((1 + ρ)² - 1)UV. The sum
of integers is exact, and seven float32 roundings surround it. So each point adds (exp(2ρ + 8ε) - 1)·U²/2 to
its error.

**Pruning.** A distance is at least its projection on w, which is Δ - u·w + v·w. Call u·w and -v·w the points'
advances toward the other cell. Each is computed to within γ(d + 2) of its residual's length, and is raised by
γ(d + 8) of that length and Δ. So the distance from x to every point of the other cell is at least Δ, less x's
advance, less that cell's greatest.
"""

import math
from typing import NamedTuple

import numpy as np

from indicatrix.kernels.compiled import inlined, kernel, summing_kernel
from indicatrix.kernels.float32_simd import RUN
from indicatrix.kernels.int16_product import LONGEST
from indicatrix.model.arrays import Floats, Integers, Singles
from indicatrix.search.cells import Cell
from indicatrix.search.embedding import Embedding

FLOAT32_ROUNDOFF = 2.0**-24
UNDERFLOW_PER_COLUMN = 2.0**-120
ANGLE_ERROR_PER_COLUMN = 2.0**-48
# Centres nearer than this count as coincident, which moves a half square by less than the floor.
LEAST_SEPARATION = 2.0**-200


class ErrorBound(NamedTuple):
    """A half square is computed to within `relative`·(S + T) + `quantisation`·(U² + V²)/2 + `floor`."""

    relative: float
    quantisation: float
    floor: float

    @classmethod
    def of(cls, embedding: Embedding, quantised: bool) -> "ErrorBound":
        roundings = embedding.coordinates.width + 8
        floor = roundings * (ANGLE_ERROR_PER_COLUMN if embedding.angular else UNDERFLOW_PER_COLUMN)
        shift = math.sqrt(embedding.coordinates.width) / (2 * LONGEST)
        quantisation = math.expm1(2 * shift + 8 * FLOAT32_ROUNDOFF) if quantised else 0.0
        return cls(math.expm1(roundings * FLOAT32_ROUNDOFF), quantisation, floor)


class Terms(NamedTuple):
    """What each point of a cell adds to its half squares with another cell, less and plus its error.

    Both are padded with NaN, which fails every comparison. `clearances` are Δ less each point's advance, and
    `advance` is the greatest advance.
    """

    low: Singles
    high: Singles
    clearances: Floats
    advance: float


@kernel
def lines_to(centres: Floats, origin: Floats, scale: float) -> tuple[Singles, Floats]:
    """The unit vector w and the separation Δ from one centre to each of some others."""
    directions, separations = np.empty(centres.shape, dtype=np.float32), np.empty(len(centres))
    for line in range(len(centres)):
        squared = 0.0
        for feature in range(len(origin)):
            gap = centres[line, feature] - origin[feature]
            squared += gap * gap
        length = math.sqrt(squared)
        apart = length * scale > LEAST_SEPARATION
        separations[line], inverse = length * scale if apart else 0.0, 1 / length if apart else 0.0
        for feature in range(len(origin)):
            directions[line, feature] = (centres[line, feature] - origin[feature]) * inverse
    return directions, separations


@summing_kernel
def _terms(
    residuals: Singles, lengths: Floats, direction: Singles, separation: float, bound: ErrorBound
) -> tuple[Singles, Singles, Floats, float]:
    low = np.empty(-(-len(lengths) // RUN) * RUN, dtype=np.float32)
    high, clearances, greatest = np.empty(len(low), dtype=np.float32), np.empty(len(lengths)), -np.inf
    for row in range(len(lengths)):
        along, length = np.float32(0), lengths[row]
        for feature in range(len(direction)):
            along += residuals[row, feature] * direction[feature]
        span = length + separation
        term = length * length / 2 - separation * along + separation * separation / 4
        error = (bound.relative * span * span + bound.quantisation * length * length) / 2 + bound.floor
        low[row], high[row] = term - error, term + error
        advance = along + bound.relative * span
        clearances[row], greatest = separation - advance, max(greatest, advance)
    for row in range(len(lengths), len(low)):
        low[row] = high[row] = np.nan
    return low, high, clearances, greatest


def terms_toward(cell: Cell, direction: Singles, separation: float, bound: ErrorBound) -> Terms:
    return Terms(*_terms(cell.residuals, cell.lengths, direction, separation, bound))


@inlined
def _least_half_square(gap: float, floor: float) -> float:
    return gap * max(gap, 0.0) / 2 - floor


@kernel
def within_reach(clearances: Floats, advance: float, floor: float, reaches: Singles) -> Integers:
    """The rows that may have a point within their reach, a half square, in a cell of the given advance."""
    rows, count = np.empty(len(clearances), dtype=np.intp), 0
    for row in range(len(rows)):
        rows[count] = row
        count += _least_half_square(clearances[row] - advance, floor) <= reaches[row]
    return rows[:count]


def greatest_advances(cell: Cell, centres: Floats, scale: float, bound: ErrorBound) -> tuple[Floats, Floats]:
    """A cell's greatest advance toward each of some centres, and their separations from its own."""
    directions, separations = lines_to(centres, cell.centre, scale)
    along = (cell.residuals @ directions.T).max(axis=0)
    return along + bound.relative * (cell.lengths.max() + separations), separations


def least_half_squares(gaps: Floats, bound: ErrorBound) -> Floats:
    """For pairs of cells, where a gap is the separation less both of the greatest advances."""
    return np.square(np.maximum(gaps, 0.0)) / 2 - bound.floor
