"""Each column's least and greatest value. One of them is not finite if any value in the column is not."""

from typing import Any

import numpy as np

from indicatrix.kernels.compiled import kernel
from indicatrix.kernels.simd import LANES, lesser, load, repeat, store
from indicatrix.model.arrays import Floats

# Rows are laid end to end in lines at least this long, so that narrow tables vectorise too.
LINE_CELLS = 32
LINES_AT_ONCE = 4


def is_plain(values: Any) -> bool:
    """Whether it is float64 in memory, row after row."""
    is_float = type(values) is np.ndarray and values.dtype == np.float64
    return is_float and values.flags.c_contiguous and values.flags.aligned


def column_bounds(values: Any) -> tuple[Floats, Floats]:
    if is_plain(values):
        return _in_one_reading(values.reshape(-1), values.shape[1])
    if not isinstance(values, np.ndarray):
        by_column = values.tocsc()
        return by_column.min(axis=0).toarray().ravel(), by_column.max(axis=0).toarray().ravel()
    # NumPy reduces down the rows of a narrow table slowly.
    columns = np.ascontiguousarray(values.T) if values.shape[1] <= 8 else values.T
    return np.array(columns.min(axis=1), dtype=np.float64), np.array(columns.max(axis=1), dtype=np.float64)


@kernel
def _in_one_reading(cells: Floats, width: int) -> tuple[Floats, Floats]:
    """A value less itself is 0 if it is finite and NaN if not, and a NaN in `low` stays there."""
    length = -(-LINE_CELLS // width) * width
    lines, low, minus_high = len(cells) // length, np.empty(length), np.empty(length)
    low.fill(np.inf)
    minus_high.fill(np.inf)
    for top in range(0, lines, LINES_AT_ONCE):
        for step in range(0, length, LANES):
            first = min(step, length - LANES)
            least, minus_most = load(low, first), load(minus_high, first)
            for line in range(top, min(top + LINES_AT_ONCE, lines)):
                values = load(cells, line * length + first)
                least = lesser(values, least) + (values - values)
                minus_most = lesser(repeat(0.0) - values, minus_most)
            store(low, first, least)
            store(minus_high, first, minus_most)
    for place, value in enumerate(cells[lines * length :]):
        low[place] = np.minimum(value, low[place])
        minus_high[place] = min(-value, minus_high[place])
    high = np.empty(width)
    for column in range(width):
        for place in range(column + width, length, width):
            low[column] = np.minimum(low[column], low[place])
            minus_high[column] = min(minus_high[column], minus_high[place])
        high[column] = -minus_high[column]
    return low[:width], high
