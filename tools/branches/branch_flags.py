"""The flags that instrumented code raises. This file is copied beside the instrumented package.

They live in a mapped file, so that every process of a run shares them and a killed one loses none.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from llvmlite import binding, ir
from numba import types
from numba.extending import lower_builtin, type_callable

_SYMBOL = "branch_flags"
_flags = np.memmap(Path(__file__).with_name("flags"), np.uint8, "r+")
_bytes = _flags.data
# Kernels find the flags by name as they are loaded. An address would make them unfit for the cache.
binding.add_symbol(_SYMBOL, _flags.ctypes.data)


def reach(flag: int) -> int:
    _bytes[flag] = 1
    return flag


@type_callable(reach)
def _type_of_reach(context: Any) -> Callable[[Any], Any]:
    return lambda flag: types.intp


@lower_builtin(reach, types.Integer)
def _compile_reach(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    byte, module = ir.IntType(8), builder.module
    flags = module.globals.get(_SYMBOL) or ir.GlobalVariable(module, byte, _SYMBOL)
    address = builder.gep(flags, arguments)
    # Threads that kept writing to one cache line would stall each other.
    with builder.if_then(builder.icmp_unsigned("==", builder.load(address), byte(0)), likely=False):
        builder.store(byte(1), address)
    return arguments[0]
