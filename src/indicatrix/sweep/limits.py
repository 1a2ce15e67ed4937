"""The cores and the memory that this process may really use, which in a container are not the machine's."""

import math
import os
import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

ROOT = Path("/")
# Smaller allocations are not checked, as asking the system takes about a millisecond.
LEAST_CHECKED_BYTES = 1 << 26


def available_cores() -> int:
    """The least of the cores allowed, the CPU quota rounded up, and `OMP_NUM_THREADS`."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    # OpenMP takes a list, with a number for each level of nesting.
    outermost = os.environ.get("OMP_NUM_THREADS", "").split(",")[0].strip()
    asked = int(outermost) if outermost.isdecimal() else 0
    return math.ceil(min(cores, asked or cores, _cpu_quota(ROOT)))


def available_memory() -> float:
    """The bytes that can still be allocated and used. Only Linux tells; elsewhere it is infinite."""
    machine, limits, used = (
        _text(ROOT / "proc" / name) for name in ("meminfo", "self/limits", "self/status")
    )
    room = [
        1024 * (_number(machine, "MemAvailable:") + _number(machine, "SwapFree:", 0)),
        _number(limits, "Max address space") - 1024 * _number(used, "VmSize:", 0),
        _number(limits, "Max data size") - 1024 * _number(used, "VmData:", 0),
    ]
    for group in _control_groups(ROOT, "memory"):
        stat = _text(group / "memory.stat")
        for limit, usage, prefix in (("max", "current", ""), ("limit_in_bytes", "usage_in_bytes", "total_")):
            # Cached files count as used, but the kernel drops them before it kills anything.
            cached = sum(_number(stat, f"{prefix}{age}_file", 0) for age in ("active", "inactive"))
            held = _number(_text(group / f"memory.{usage}"), missing=0) - cached
            room.append(_number(_text(group / f"memory.{limit}")) - held)
    return max(0, min(room))


def require_memory(n_bytes: int) -> None:
    """Refuse before allocating. Linux grants more than it has, and kills the process that then uses it."""
    if n_bytes >= LEAST_CHECKED_BYTES and n_bytes > (available := available_memory()):
        raise MemoryError(
            f"it needs {n_bytes / 1e6:,.0f} MB more, and {available / 1e6:,.0f} MB are available"
        )


class _Reservations:
    """What threads are about to allocate, which the system cannot know yet."""

    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        self.changed = threading.Condition()
        self.total = 0


_reservations = _Reservations()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_reservations.reset)


@contextmanager
def reserved_memory(n_bytes: int) -> Iterator[None]:
    """As `require_memory`, but threads whose needs do not fit together take turns. Do not nest it."""
    if n_bytes < LEAST_CHECKED_BYTES:
        yield
        return
    with _reservations.changed:
        while _reservations.total and _reservations.total + n_bytes > available_memory():
            _reservations.changed.wait()
        require_memory(n_bytes)
        _reservations.total += n_bytes
    try:
        yield
    finally:
        with _reservations.changed:
            _reservations.total -= n_bytes
            _reservations.changed.notify_all()


@cache
def _cpu_quota(root: Path) -> float:
    quotas = [math.inf]
    for group in _control_groups(root, "cpu"):
        version_1 = _text(group / "cpu.cfs_quota_us") + _text(group / "cpu.cfs_period_us")
        # No quota is written as "max" or as -1.
        if found := re.match(r"(\d+)\s+(\d+)", _text(group / "cpu.max") or version_1):
            quotas.append(int(found[1]) / int(found[2]))
    return min(quotas)


def _control_groups(root: Path, controller: str) -> Iterator[Path]:
    """The folders of this process's cgroup and of those above it, whose limits also bind it."""
    for line in _text(root / "proc/self/cgroup").splitlines():
        _, controllers, path = line.split(":", 2)
        # Version 2 has one tree, and names no controller.
        if not controllers or controller in controllers.split(","):
            mount, group = root / "sys/fs/cgroup" / (controllers and controller), Path(path.lstrip("/"))
            yield from (mount / folder for folder in (group, *group.parents))


def _text(path: Path) -> str:
    try:
        return path.read_text(errors="replace")
    except OSError:
        return ""


def _number(text: str, label: str = "", missing: float = math.inf) -> float:
    found = re.search(rf"^{label}[ \t]*(\d+)", text, re.MULTILINE)
    return int(found[1]) if found else missing
