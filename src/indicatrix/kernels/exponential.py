"""An exponential that vectorises. The C library's costs five times as much inside a loop."""

from typing import Any

import numba
import numpy as np
from numba import types
from numba.extending import intrinsic

LOG2_E = 1.4426950408889634
# ln 2 in two parts, the first with enough trailing zeros that its multiples are exact.
LN2_HIGH, LN2_LOW = 0.6931471803691238, 1.9082149292705877e-10
UNDERFLOW = -708.0
TAYLOR = tuple(1 / np.prod(np.arange(1.0, power + 1)) for power in range(12, -1, -1))


@intrinsic
def _power_of_two(typing: Any, exponent: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        wide = context.get_value_type(types.int64)
        biased = builder.add(builder.sext(arguments[0], wide), wide(1023))
        return builder.bitcast(builder.shl(biased, wide(52)), context.get_value_type(types.float64))

    return types.float64(types.int32), generate


@numba.njit(fastmath={"contract"}, error_model="numpy", forceinline=True)
def decay(x: float) -> float:
    """exp(x) for x ≤ 0, to within two units in the last place. Results below 3e-308 are 0."""
    clipped = x if x > UNDERFLOW else UNDERFLOW
    twos = np.rint(clipped * LOG2_E)
    rest = (clipped - twos * LN2_HIGH) - twos * LN2_LOW
    series = TAYLOR[0]
    series = ((series * rest + TAYLOR[1]) * rest + TAYLOR[2]) * rest + TAYLOR[3]
    series = ((series * rest + TAYLOR[4]) * rest + TAYLOR[5]) * rest + TAYLOR[6]
    series = ((series * rest + TAYLOR[7]) * rest + TAYLOR[8]) * rest + TAYLOR[9]
    series = ((series * rest + TAYLOR[10]) * rest + TAYLOR[11]) * rest + TAYLOR[12]
    return series * _power_of_two(np.int32(twos)) if x > UNDERFLOW else 0.0
