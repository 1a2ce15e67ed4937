"""The ways a function becomes machine code."""

import logging
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

import numba
from numba.core import event

Function = TypeVar("Function", bound=Callable[..., Any])


class _FirstCompilation(event.Listener):
    """Explains the wait, once in a process."""

    announced = False

    def on_start(self, started: Any) -> None:
        if not self.announced and started.data["dispatcher"].py_func.__module__.startswith("indicatrix."):
            self.announced = True
            logging.getLogger("indicatrix").warning(
                "Compiling for this processor, which takes some seconds. The result is kept for later runs."
            )

    def on_end(self, ended: Any) -> None:
        pass


event.register("numba:compile", _FirstCompilation())


def _compile(function: Function, **flags: Any) -> Function:
    compiled = numba.njit(nogil=True, error_model="numpy", **flags)(function)
    # The cache goes beside the source or, from a read-only install, to the user's cache folder.
    # Where neither can be written, each process compiles for itself.
    with suppress(RuntimeError):
        compiled.enable_caching()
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
