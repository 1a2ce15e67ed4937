"""The decorators that turn a function into machine code.

Kernels often index with `np.uintp(i)`. Numba lets a signed index be negative, as Python does, and so adds a
test to every access, which also stops a loop from being vectorised. An unsigned index needs no such test. The
cast never changes a value.
"""

from collections.abc import Callable
from typing import Any, NoReturn, TypeVar, cast

import numba

from indicatrix.kernels.cache import cache_for
from indicatrix.model.errors import InputError

Function = TypeVar("Function", bound=Callable[..., Any])


def _refuse_to_interpret(*arguments: Any, **keywords: Any) -> NoReturn:
    raise InputError(
        "NUMBA_DISABLE_JIT is set, but scoring uses vector instructions that only compiled code can run. "
        "Unset it, or set it to 0."
    )


def _compile(function: Function, **flags: Any) -> Function:
    if numba.config.DISABLE_JIT:
        # The refusal waits for a call, so that whatever needs no kernel still works.
        return cast(Function, _refuse_to_interpret)
    compiled = numba.njit(nogil=True, error_model="numpy", no_cfunc_wrapper=True, **flags)(function)
    # The cache is set on a private attribute, as Numba's public hooks would affect other people's functions
    # too.
    compiled._cache = cache_for(function)
    return cast(Function, compiled)


def kernel(function: Function) -> Function:
    """Compile on first use and keep the result on disk. Kernels release the GIL and never start threads."""
    return _compile(function, fastmath=False)


def summing_kernel(function: Function) -> Function:
    """A kernel whose sums may be regrouped, which lets them vectorise. Never use it for a distance."""
    return _compile(function, fastmath={"reassoc", "nsz"})


def inlined(function: Function) -> Function:
    """A step of a kernel, compiled into its caller."""
    return cast(Function, numba.njit(inline="always", error_model="numpy")(function))
