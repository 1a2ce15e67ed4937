"""Dot products of rows rounded to 16-bit integers, which x86 multiplies twice as fast as float32.

No BLAS offers this product. Each row is a whole multiple of its own step, and is at most `LONGEST` steps long
before rounding, so a dot product fits in 32 bits and is exact.
"""

from functools import cache
from typing import Any, NamedTuple

import numpy as np
from llvmlite import binding, ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from indicatrix.kernels.compiled import kernel
from indicatrix.kernels.float32_simd import SQUARE, padded, repeated, run_at, shuffled, transpose_square
from indicatrix.model.arrays import Floats, Integers, Singles
from indicatrix.thresholds import INTEGER_RUN_CELLS

LONGEST = 2**15 - 1
# Shorter rows are rounded as if they had this length, so that no step underflows.
SHORTEST = 2.0**-70
# This many rows are multiplied by a panel of this many others in registers.
ROWS, PANEL = 4, 16


class Quantised(NamedTuple):
    """Rows as multiples of their `steps`. Each of `pairs` holds two columns in the bits of one float32.

    Both are padded past the first `n_rows`, and `pairs` has columns of zeros past the first `n_pairs`.
    """

    pairs: Singles
    steps: Singles
    n_rows: int
    n_pairs: int

    def subset(self, rows: Integers) -> "Quantised":
        chosen = np.zeros(padded(len(rows)), dtype=np.intp)
        chosen[: len(rows)] = rows
        return Quantised(self.pairs.take(chosen, axis=0), self.steps[chosen], len(rows), self.n_pairs)


@cache
def is_quicker() -> bool:
    """Whether the processor multiplies and adds pairs of 16-bit integers in wide registers."""
    return bool(binding.get_host_cpu_features().get("avx2"))


def quantise(rows: Singles, lengths: Floats) -> Quantised:
    n_pairs = -(-rows.shape[1] // 2)
    whole = np.zeros((padded(len(rows)), 2 * -(-n_pairs // SQUARE) * SQUARE), dtype=np.int16)
    steps = np.zeros(len(whole), dtype=np.float32)
    steps[: len(rows)] = np.maximum(lengths, SHORTEST) / LONGEST
    multiples = rows / steps[: len(rows), None]
    whole[: len(rows), : rows.shape[1]] = np.rint(multiples, out=multiples)
    return Quantised(whole.view(np.float32), steps, len(rows), n_pairs)


@intrinsic
def _multiply_panel(
    typing: Any, rows: Any, top: Any, panels: Any, panel_at: Any, steps: Any, column: Any, out: Any
) -> Any:
    """Write the products of ROWS rows from `top` with one panel, whose place among all panels is `column`."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        pairs, row_steps, _, n_pairs = cgutils.unpack_tuple(builder, arguments[0])
        pairs_type, row_steps_type = rows.types[:2]
        first, panel_array, panel_start, steps_array, place, out_array = arguments[1:]
        whole = ir.VectorType(ir.IntType(32), PANEL)

        def load(array_type: Any, array: Any, offset: Any, length: int) -> Any:
            return builder.load(run_at(context, builder, array_type, array, offset, length), align=4)

        def offsets(array_type: Any, array: Any, within_row: Any) -> list[Any]:
            width = builder.extract_value(context.make_array(array_type)(context, builder, array).shape, 1)
            numbers = (builder.add(first, first.type(row)) for row in range(ROWS))
            return [builder.add(builder.mul(number, width), within_row) for number in numbers]

        def widened(packed: Any) -> Any:
            halves = builder.bitcast(packed, ir.VectorType(ir.IntType(16), 2 * PANEL))
            return builder.sext(halves, ir.VectorType(ir.IntType(32), 2 * PANEL))

        totals = [cgutils.alloca_once_value(builder, ir.Constant(whole, None)) for _ in range(ROWS)]
        with cgutils.for_range(builder, n_pairs) as loop:
            at = builder.add(panel_start, builder.mul(loop.index, loop.index.type(PANEL)))
            others = widened(load(panels, panel_array, at, PANEL))
            for total, offset in zip(totals, offsets(pairs_type, pairs, loop.index), strict=True):
                # LLVM turns a widened product whose even and odd lanes are added into one instruction.
                terms = builder.mul(
                    widened(repeated(builder, load(pairs_type, pairs, offset, 1), PANEL)), others
                )
                even, odd = (shuffled(builder, terms, terms, range(lane, 2 * PANEL, 2)) for lane in (0, 1))
                builder.store(builder.add(builder.load(total), builder.add(even, odd)), total)
        column_steps = load(steps, steps_array, place, PANEL)
        for row, offset in enumerate(offsets(out, out_array, place)):
            step = load(row_steps_type, row_steps, builder.add(first, first.type(row)), 1)
            dots = builder.sitofp(builder.load(totals[row]), column_steps.type)
            products = builder.fmul(builder.fmul(dots, repeated(builder, step, PANEL)), column_steps)
            builder.store(products, run_at(context, builder, out, out_array, offset, PANEL), align=4)

    return types.void(rows, types.intp, panels, types.intp, steps, types.intp, out), generate


@kernel
def multiply_quantised(rows: Quantised, columns: Quantised, symmetric: bool, out: Singles) -> None:
    """Write the dot products into a padded array. If `symmetric`, the rows are the columns."""
    width = columns.pairs.shape[1]
    run = max(1, INTEGER_RUN_CELLS // (width * PANEL)) * PANEL
    panels = np.empty(run * width, dtype=np.float32)
    for start in range(0, columns.n_rows, run):
        count = min(run, -(-(columns.n_rows - start) // PANEL) * PANEL)
        # A panel is stored pair by pair, and a run of panels stays in cache for all the rows.
        for column in range(0, count, SQUARE):
            panel_at = column // PANEL * PANEL * width + column % PANEL
            for pair in range(0, width, SQUARE):
                source_at = (start + column) * width + pair
                transpose_square(columns.pairs, source_at, width, panels, panel_at + pair * PANEL, PANEL)
        for top in range(0, rows.n_rows, ROWS):
            first = max(0, top // PANEL * PANEL - start) if symmetric else 0
            for column in range(first, count, PANEL):
                _multiply_panel(rows, top, panels, column * width, columns.steps, start + column, out)
    side = out.shape[1]
    for top in range(0, rows.n_rows if symmetric else 0, SQUARE):
        for column in range(0, top, SQUARE):
            transpose_square(out, column * side + top, side, out, top * side + column, side)
