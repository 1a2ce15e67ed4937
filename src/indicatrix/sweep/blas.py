"""Keeps the matrix product on one thread while our own threads share out the work."""

import os
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import cache
from typing import Any


@cache
def _libraries() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController().select(user_api="blas")


class _ProcessLimit:
    """In most builds the setting is global, so the first user in sets it and the last one out restores it.

    threadpoolctl lets only the thread that set a limit restore it, so a thread of its own does both.
    """

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.users = 0
        self.limit = ExitStack()

    def __enter__(self) -> None:
        with self.lock:
            if not self.users:
                self.keeper = ThreadPoolExecutor(1, thread_name_prefix="indicatrix")
                self.keeper.submit(lambda: self.limit.enter_context(_libraries().limit(limits=1))).result()
            self.users += 1

    def __exit__(self, *_: object) -> None:
        with self.lock:
            self.users -= 1
            if not self.users:
                self.keeper.submit(self.limit.close)
                self.keeper.shutdown()

    def forget_parent(self) -> None:
        self.limit.close()
        self.lock, self.users = threading.Lock(), 0


_process_limit = _ProcessLimit()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_process_limit.forget_parent)


@contextmanager
def single_threaded_blas(needed: bool = True) -> Iterator[None]:
    if not needed:
        yield
        return
    # The second limit serves the builds, such as MKL, in which each thread has a setting of its own.
    with _process_limit, _libraries().limit(limits=1):
        yield
