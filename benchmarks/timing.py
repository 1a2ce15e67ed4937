"""Times one call in a child process, so that its memory can be read and a slow peer stopped. Linux only."""

import multiprocessing
import os
import re
import resource
import time
import warnings
from dataclasses import dataclass, field
from pathlib import Path

from benchmarks.workloads import build

WARM_UP_POINTS = 200
REPEAT_SECONDS = 1.5
QUICK_SECONDS = 0.15
LEAST_QUICK_REPEATS = 3
MEMORY_SHARE = 0.9


@dataclass(frozen=True)
class Timing:
    """`added_mb` is what the call added to its process at its peak, and `peak_mb` the whole process.

    `failure` says why there is no result. If time or memory ran out, `seconds` is a lower bound.
    """

    seconds: float | None = None
    added_mb: float | None = None
    peak_mb: float | None = None
    values: dict = field(default_factory=dict)
    failure: str | None = None

    @property
    def stopped(self):
        return (self.failure or "").startswith("stopped")


def timed(call, workload, limit=600.0, fresh=False):
    """The best time of `call(data, layout, labels)`, warm. A `fresh` child inherits nothing from this one.

    The call returns its values by measure, or a function that gives them and is left out of the time.
    """
    if not fresh:
        build(workload)
    context = multiprocessing.get_context("spawn" if fresh else "fork")
    receiver, sender = context.Pipe(duplex=False)
    child = context.Process(target=_measure, args=(call, workload, sender))
    child.start()
    sender.close()
    try:
        while isinstance(message := receiver.recv(), str):
            if message == "timing" and not receiver.poll(limit):
                return Timing(limit, failure=f"stopped after {limit:.3g} s")
        return message
    except EOFError:
        return Timing(failure="its process died")
    finally:
        child.kill()
        child.join()


def _measure(call, workload, sender):
    warnings.simplefilter("ignore")
    memory = int(MEMORY_SHARE * os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES"))
    resource.setrlimit(resource.RLIMIT_DATA, (memory, memory))
    start = None
    try:
        inputs = build(workload)
        # Past the first 2,000 points, every kernel that a large input uses has been loaded.
        call(*(part[: max(WARM_UP_POINTS, min(workload.n // 10, 2000))] for part in inputs))
        Path("/proc/self/clear_refs").write_text("5")
        before, times = _megabytes("VmRSS"), []
        while not _enough(times):
            sender.send("timing")
            start = time.perf_counter()
            values = call(*inputs)
            times.append(time.perf_counter() - start)
        sender.send("timed")
        peak = _megabytes("VmHWM")
        values = values() if callable(values) else values
        sender.send(Timing(min(times), peak - before, peak, {name: float(v) for name, v in values.items()}))
    except MemoryError:
        seconds = start and time.perf_counter() - start
        sender.send(Timing(seconds, failure=f"out of memory after {seconds or 0:.0f} s"))
    except Exception as error:
        sender.send(Timing(failure=f"{type(error).__name__}: {error}"[:120]))


def _enough(times):
    return sum(times) > (QUICK_SECONDS if len(times) >= LEAST_QUICK_REPEATS else REPEAT_SECONDS)


def _megabytes(field_name):
    return int(re.search(rf"{field_name}:\s*(\d+)", Path("/proc/self/status").read_text())[1]) * 1024 / 1e6
