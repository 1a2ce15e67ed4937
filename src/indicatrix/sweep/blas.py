"""Keeps the matrix product on one thread while our own threads share out the work."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any


@cache
def _controller() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()


class _Limit:
    """The setting is global, so the first user in sets it and the last one out restores it."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.users = 0
        self.limiter: Any = None

    def forget_parent(self) -> None:
        if self.users:
            self.limiter.restore_original_limits()
        self.lock, self.users = threading.Lock(), 0


_limit = _Limit()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_limit.forget_parent)


@contextmanager
def single_threaded_blas(needed: bool = True) -> Iterator[None]:
    if not needed:
        yield
        return
    with _limit.lock:
        if not _limit.users:
            _limit.limiter = _controller().limit(limits=1, user_api="blas")
        _limit.users += 1
    try:
        yield
    finally:
        with _limit.lock:
            _limit.users -= 1
            if not _limit.users:
                _limit.limiter.restore_original_limits()
