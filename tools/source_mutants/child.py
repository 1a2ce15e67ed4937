"""Runs work in a fork of this process, where it may import an edited module, crash or never end."""

import importlib.machinery
import multiprocessing
import os
import resource
import signal
import sys
import time
from collections.abc import Callable, Collection, Iterator
from pathlib import Path
from types import CodeType
from typing import Any, TypeVar

import numba
import numpy as np
from numba.core import caching, event

T = TypeVar("T")

MOST_BYTES = 6 << 30
# The limits are in processor time, which a busy machine does not stretch. A deadlock uses none.
MOST_IDLE_SECONDS = 900


class Died(Exception):
    """The child ended before its work did."""

    def __init__(self, status: int | None) -> None:
        self.timed_out = status in (-signal.SIGPROF, -signal.SIGALRM)
        super().__init__(f"the process ended with status {status}")


def in_child(work: Callable[[], Iterator[T]], quiet: bool = True) -> Iterator[T]:
    """Yield what `work` yields in a forked child. The child is killed once the reader stops."""
    context = multiprocessing.get_context("fork")
    receiver, sender = context.Pipe(duplex=False)

    def run() -> None:
        resource.setrlimit(resource.RLIMIT_DATA, (MOST_BYTES, MOST_BYTES))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        if quiet:
            for descriptor in (1, 2):
                os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)
        for item in work():
            sender.send([item])
        sender.send([])

    child = context.Process(target=run)
    child.start()
    sender.close()
    try:
        while message := receiver.recv():
            yield message[0]
    except EOFError:
        child.join()
        raise Died(child.exitcode) from None
    finally:
        child.kill()
        child.join()
        receiver.close()


def warm_up_numba() -> None:
    """Numba takes a second to load its compiler, which each child would otherwise spend again."""

    @numba.njit
    def kernel(values: Any) -> Any:
        return np.empty(len(values))[: min(1, max(0, len(values)))].sum() + np.zeros((2, 2))[0, 0]

    kernel(np.zeros(1))


class Stopwatch(event.Listener):
    """Kills this process once it has used its processor time. Compiling and loading kernels do not count."""

    def __init__(self) -> None:
        self._depth = 0
        self._used = self._since = self._left = 0.0
        event.register("numba:compiler_lock", self)

    def start(self, seconds: float) -> None:
        self._used, self._since = 0.0, time.process_time()
        signal.alarm(MOST_IDLE_SECONDS)
        signal.setitimer(signal.ITIMER_PROF, seconds)

    def stop(self) -> float:
        """Return the seconds used since the start."""
        self._left = signal.setitimer(signal.ITIMER_PROF, 0)[0]
        self._used += time.process_time() - self._since
        return self._used

    def on_start(self, _: Any) -> None:
        self._depth += 1
        if self._depth == 1:
            self.stop()

    def on_end(self, _: Any) -> None:
        self._depth -= 1
        if self._depth == 0:
            self._since = time.process_time()
            signal.setitimer(signal.ITIMER_PROF, self._left)


def plant(path: Path, text: str, affected: Collection[str]) -> None:
    """Have this process import `text` in place of a file, and compile the `affected` definitions afresh.

    The file on disk stays as it is, so other kernels still come from the cache, and no mutant gets into it.
    """
    if any(getattr(module, "__file__", None) == str(path) for module in list(sys.modules.values())):
        raise RuntimeError(f"{path} has been imported already, so an edit would have no effect.")
    loader: Any = importlib.machinery.SourceFileLoader
    get_code = loader.get_code

    def get_edited_code(self: Any, name: str) -> CodeType:
        return compile(text, path, "exec") if Path(self.path) == path else get_code(self, name)

    def unless_affected(method: Callable[..., Any]) -> Callable[..., Any]:
        def guarded(self: Any, *arguments: Any) -> Any:
            name = f"{self._py_func.__module__}.{self._py_func.__qualname__.partition('.')[0]}"
            return None if name in affected else method(self, *arguments)

        return guarded

    loader.get_code = get_edited_code
    for name in ("load_overload", "save_overload"):
        setattr(caching.Cache, name, unless_affected(getattr(caching.Cache, name)))
