"""Keeps machine code on disk for as long as the sources that it was made from stay the same.

Numba looks only at a kernel's own file, but it compiles in the steps, intrinsics and constants of other
files too. So each cache file is named by a digest of the kernel's module and of every module of ours that
this imports, directly or not.
"""

import hashlib
import logging
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

from numba.core import caching

# Parsing every module would add a tenth of a second to each start. A test holds this to the parser's answer.
_IMPORT = re.compile(r"from (indicatrix[\w.]*) import (\([^)]*\)|.*)")


@cache
def _source(module: str) -> str:
    """The text of one of our modules, or "" if the name is not one."""
    package, *path = module.split(".")
    if package == "indicatrix":
        for file in ("/".join(path) + ".py", "/".join([*path, "__init__.py"])):
            if (found := files(package).joinpath(file)).is_file():
                return found.read_text(encoding="utf-8")
    return ""


@cache
def imports_of(module: str) -> frozenset[str]:
    """The modules of ours from which this one takes names."""
    return frozenset(
        f"{origin}.{name}" if _source(f"{origin}.{name}") else origin
        for origin, names in _IMPORT.findall(_source(module))
        for name in re.findall(r"\w+", names)
    )


@cache
def _digest(module: str) -> str:
    reached, waiting = set(), {module}
    while waiting:
        reached |= waiting
        waiting = {found for name in waiting for found in imports_of(name)} - reached
    return hashlib.sha256("\0".join(map(_source, sorted(reached))).encode()).hexdigest()[:12]


@cache
def _explain_the_wait(kept: bool) -> None:
    logging.getLogger("indicatrix").warning(
        "Compiling for this processor, which takes some seconds. %s",
        "The result is kept for later runs."
        if kept
        else "To keep the result for later runs, set NUMBA_CACHE_DIR to a folder that can be written.",
    )


@dataclass
class _Compilations:
    """How many kernels this process has compiled. A forecast must not take that time for work."""

    count: int = 0


compilations = _Compilations()


class _NamedBySources(caching.CompileResultCacheImpl):
    def __init__(self, function: Callable[..., Any]) -> None:
        self.digest = _digest(function.__module__)
        super().__init__(function)

    def get_filename_base(self, fullname: str, abiflags: str) -> str:
        self.kernel_name = fullname
        return f"{super().get_filename_base(fullname, abiflags)}.{self.digest}"


class _DiskCache(caching.FunctionCache):
    _impl_class = _NamedBySources

    def load_overload(self, signature: Any, context: Any) -> Any:
        loaded = super().load_overload(signature, context)
        if loaded is None:
            _explain_the_wait(kept=True)
        return loaded

    def save_overload(self, signature: Any, compiled: Any) -> None:
        compilations.count += 1
        # If the disk is full, the next process compiles again, but this one must still return its score.
        with suppress(OSError):
            super().save_overload(signature, compiled)
            for file in Path(self.cache_path).glob(f"{self._impl.kernel_name}-*.nb[ic]"):
                if self._impl.digest not in file.name:
                    file.unlink()


class _NoCache(caching.NullCache):
    def load_overload(self, signature: Any, context: Any) -> None:
        _explain_the_wait(kept=False)

    def save_overload(self, signature: Any, compiled: Any) -> None:
        compilations.count += 1


def cache_for(function: Callable[..., Any]) -> Any:
    """A cache beside the source or, from a read-only install, in the user's cache folder.

    Where neither can be written, each process compiles for itself.
    """
    try:
        return _DiskCache(function)
    except RuntimeError:
        return _NoCache()
