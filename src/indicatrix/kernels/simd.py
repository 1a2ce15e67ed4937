"""A SIMD vector of eight float64 values, called lanes, as a type that kernels can compute with.

A distance must add its terms in column order, so its sum cannot be vectorised. Eight distances can be
computed side by side, but Numba keeps them in registers only if given a vector type. LLVM maps the type onto
whatever instructions the processor has.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, overload, register_model

LANES = 8
_VECTOR = ir.VectorType(ir.DoubleType(), LANES)


class _LanesType(types.Type):
    def __init__(self) -> None:
        super().__init__(name="lanes")


_lanes = _LanesType()


@register_model(_LanesType)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, _VECTOR)


def _address(context: Any, builder: Any, array_type: Any, array: Any, offset: Any) -> Any:
    start = context.make_array(array_type)(context, builder, array).data
    return builder.bitcast(builder.gep(start, [offset]), _VECTOR.as_pointer())


@intrinsic
def load(typing: Any, array: Any, offset: Any) -> Any:
    """The lanes that start at a flat offset into a C-contiguous array."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_address(context, builder, array, *arguments), align=8)

    return _lanes(array, types.intp), generate


@intrinsic
def store(typing: Any, array: Any, offset: Any, values: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        builder.store(arguments[2], _address(context, builder, array, *arguments[:2]), align=8)

    return types.void(array, types.intp, _lanes), generate


@intrinsic
def repeat(typing: Any, value: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        first = builder.insert_element(ir.Constant(_VECTOR, None), arguments[0], ir.IntType(32)(0))
        return builder.shuffle_vector(first, first, ir.Constant(ir.VectorType(ir.IntType(32), LANES), None))

    return _lanes(types.float64), generate


def _calling(llvm_name: str) -> Callable[..., Any]:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        shape = ir.FunctionType(_VECTOR, [_VECTOR] * len(arguments))
        function = cgutils.get_or_insert_function(builder.module, shape, f"llvm.{llvm_name}.v{LANES}f64")
        return builder.call(function, arguments)

    return generate


root = intrinsic(lambda typing, values: (_lanes(_lanes), _calling("sqrt")))
magnitude = intrinsic(lambda typing, values: (_lanes(_lanes), _calling("fabs")))
multiply_add = intrinsic(lambda typing, a, b, c: (_lanes(_lanes, _lanes, _lanes), _calling("fmuladd")))


@intrinsic
def lesser(typing: Any, first: Any, second: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.select(builder.fcmp_ordered("<", *arguments), *arguments)

    return _lanes(_lanes, _lanes), generate


@intrinsic
def count_less(typing: Any, counts: Any, first: Any, second: Any) -> Any:
    """Add 1 in each lane where `first` is less than `second`.

    The lanes of `counts` hold the bits of integers: start from `repeat(0.0)`, and store them in an int64
    array.
    """

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        whole = ir.VectorType(ir.IntType(64), LANES)
        ones = builder.zext(builder.fcmp_ordered("<", *arguments[1:]), whole)
        return builder.bitcast(builder.add(builder.bitcast(arguments[0], whole), ones), _VECTOR)

    return _lanes(_lanes, _lanes, _lanes), generate


@intrinsic
def at_most(typing: Any, values: Any, bounds: Any) -> Any:
    """A bit for each lane whose value does not exceed its bound."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        bits = builder.bitcast(builder.fcmp_ordered("<=", *arguments), ir.IntType(LANES))
        return builder.zext(bits, ir.IntType(64))

    return types.int64(_lanes, _lanes), generate


@intrinsic
def count_ones(typing: Any, word: Any) -> Any:
    return types.int64(types.int64), lambda context, builder, signature, words: builder.ctpop(words[0])


@intrinsic
def lowest_one(typing: Any, word: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], cgutils.true_bit)

    return types.int64(types.int64), generate


def _define(python_operator: Callable[..., Any], instruction: str) -> None:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return getattr(builder, instruction)(*arguments)

    apply = intrinsic(lambda typing, left, right: (_lanes(_lanes, _lanes), generate))
    overload(python_operator)(
        lambda left, right: (lambda left, right: apply(left, right)) if left == right == _lanes else None
    )


_define(operator.add, "fadd")
_define(operator.sub, "fsub")
_define(operator.mul, "fmul")
