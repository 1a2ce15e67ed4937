"""Transposing a table in squares that fit in vector registers, several times quicker than NumPy's copy."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from indicatrix.kernels.compiled import kernel
from indicatrix.model.arrays import Floats

SIDE = 8
# So many rows are read side by side, which the processor can still fetch ahead.
STRIP = 16
_ROW = ir.VectorType(ir.DoubleType(), SIDE)


@intrinsic
def _transpose_square(typing: Any, source: Any, top: Any, left: Any, target: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        def addresses(array: Any, row: Any, column: Any) -> list[Any]:
            table = context.make_array(source)(context, builder, array)
            width = builder.extract_value(table.shape, 1)
            starts = (builder.mul(builder.add(row, row.type(step)), width) for step in range(SIDE))
            cells = (builder.gep(table.data, [builder.add(start, column)]) for start in starts)
            return [builder.bitcast(cell, _ROW.as_pointer()) for cell in cells]

        def swapped(rows: list[Any], row: int, bit: int) -> Any:
            """A row of the square after one bit of each cell's row number trades places with its column's."""
            picks = [lane & ~bit | row & bit | SIDE * bool(lane & bit) for lane in range(SIDE)]
            mask = ir.Constant(ir.VectorType(ir.IntType(32), SIDE), picks)
            return builder.shuffle_vector(rows[row & ~bit], rows[row | bit], mask)

        rows = [builder.load(address, align=8) for address in addresses(*arguments[:3])]
        for bit in (1, 2, 4):
            rows = [swapped(rows, row, bit) for row in range(SIDE)]
        for row, address in zip(rows, addresses(arguments[3], arguments[2], arguments[1]), strict=True):
            builder.store(row, address, align=8)

    return types.void(source, types.intp, types.intp, source), generate


@kernel
def transpose(source: Floats, target: Floats) -> None:
    """Both tables are C-contiguous."""
    height, width = source.shape
    for first in range(0, height, STRIP):
        for left in range(0, width - SIDE + 1, SIDE):
            for top in range(first, min(first + STRIP, height - SIDE + 1), SIDE):
                _transpose_square(source, top, left, target)
    for row in range(height):
        for column in range(width - width % SIDE if row < height - height % SIDE else 0, width):
            target[column, row] = source[row, column]
