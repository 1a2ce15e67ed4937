"""The ways a function becomes machine code."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])


def _compile(function: Function, **flags: Any) -> Function:
    return cast(Function, numba.njit(nogil=True, cache=True, error_model="numpy", **flags)(function))


def kernel(function: Function) -> Function:
    """Compile on first use and keep the result on disk. Kernels release the GIL and never start threads."""
    return _compile(function, fastmath=False)


def summing_kernel(function: Function) -> Function:
    """A kernel whose sums may be regrouped, which lets them vectorise. Never use it for a distance."""
    return _compile(function, fastmath={"reassoc", "nsz"})


def inlined(function: Function) -> Function:
    """A step of a kernel, compiled into its caller."""
    return cast(Function, numba.njit(inline="always", error_model="numpy")(function))
