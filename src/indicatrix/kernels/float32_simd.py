"""Vector steps on float32 arrays that LLVM does not find in a plain loop.

Offsets are flat, into C-contiguous arrays, and each step reads its whole run, so the arrays must be padded.
"""

from collections.abc import Sequence
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

# The comparisons take this many values at once.
RUN = 32
# `transpose_square` takes this many rows and columns.
SQUARE = 8


def run_at(context: Any, builder: Any, array_type: Any, array: Any, offset: Any, length: int) -> Any:
    """A pointer to a vector of `length` values."""
    start = context.make_array(array_type)(context, builder, array).data
    return builder.bitcast(builder.gep(start, [offset]), ir.VectorType(ir.FloatType(), length).as_pointer())


def shuffled(builder: Any, first: Any, second: Any, lanes: Sequence[int]) -> Any:
    """The given lanes of two vectors laid end to end."""
    mask = ir.Constant(ir.VectorType(ir.IntType(32), len(lanes)), list(lanes))
    return builder.shuffle_vector(first, second, mask)


def repeated(builder: Any, vector: Any, length: int) -> Any:
    """A vector's first lane, `length` times."""
    return shuffled(builder, vector, vector, [0] * length)


def _bits_at_most(builder: Any, values: Any, bound: Any) -> Any:
    first = builder.insert_element(ir.Constant(values.type, None), bound, ir.IntType(32)(0))
    within = builder.fcmp_ordered("<=", values, repeated(builder, first, RUN))
    return builder.zext(builder.bitcast(within, ir.IntType(RUN)), ir.IntType(64))


@intrinsic
def values_at_most(typing: Any, array: Any, offset: Any, bound: Any) -> Any:
    """A bit for each value of a run that does not exceed the bound. NaN gives no bit."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        values = builder.load(run_at(context, builder, array, arguments[0], arguments[1], RUN), align=4)
        return _bits_at_most(builder, values, arguments[2])

    return types.int64(array, types.intp, types.float32), generate


@intrinsic
def differences_at_most(
    typing: Any, first: Any, first_at: Any, second: Any, second_at: Any, bound: Any
) -> Any:
    """As `values_at_most`, for a run of `first` less a run of `second`."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        left = builder.load(run_at(context, builder, first, arguments[0], arguments[1], RUN), align=4)
        right = builder.load(run_at(context, builder, second, arguments[2], arguments[3], RUN), align=4)
        return _bits_at_most(builder, builder.fsub(left, right), arguments[4])

    return types.int64(first, types.intp, second, types.intp, types.float32), generate


# Three rounds of these shuffles transpose a square. In each, rows this far apart swap as many lanes.
_SWAPS = {
    apart: (
        [lane - apart + SQUARE if lane & apart else lane for lane in range(SQUARE)],
        [lane + SQUARE if lane & apart else lane + apart for lane in range(SQUARE)],
    )
    for apart in (1, 2, 4)
}


@intrinsic
def transpose_square(
    typing: Any, source: Any, source_at: Any, source_step: Any, target: Any, target_at: Any, target_step: Any
) -> Any:
    """Copy a square of values, turning rows into columns. A step is the offset from one row to the next."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        def row_pointers(array_type: Any, array: Any, start: Any, step: Any) -> list[Any]:
            offsets = (builder.add(start, builder.mul(step, step.type(row))) for row in range(SQUARE))
            return [run_at(context, builder, array_type, array, offset, SQUARE) for offset in offsets]

        rows = [builder.load(pointer, align=4) for pointer in row_pointers(source, *arguments[:3])]
        for apart, swap in _SWAPS.items():
            for upper in (row for row in range(SQUARE) if not row & apart):
                pair = rows[upper], rows[upper + apart]
                rows[upper], rows[upper + apart] = (shuffled(builder, *pair, lanes) for lanes in swap)
        for row, pointer in zip(rows, row_pointers(target, *arguments[3:]), strict=True):
            builder.store(row, pointer, align=4)

    return types.void(source, types.intp, types.intp, target, types.intp, types.intp), generate


def padded(count: int) -> int:
    """The least whole number of runs that holds `count` values, in values."""
    return -(-count // RUN) * RUN
