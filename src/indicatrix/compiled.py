"""The one way a function becomes machine code."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Compile on first use and keep the result on disk. Kernels release the GIL and never start threads."""
    return cast(Function, numba.njit(nogil=True, cache=True, error_model="numpy")(function))


def inlined(function: Function) -> Function:
    """A step of a kernel, compiled into its caller."""
    return cast(Function, numba.njit(inline="always", error_model="numpy")(function))
