"""The limits of a container, from files laid out as Linux lays them out."""

import math
import os
import subprocess
import sys
import threading
import time

import pytest

from indicatrix.sweep import limits
from indicatrix.sweep.threads import in_order

V1, V2 = "4:memory:/job/step\n2:cpu,cpuacct:/job/step\n", "0::/job/step\n"


@pytest.fixture
def system(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "ROOT", tmp_path)
    monkeypatch.setattr(os, "sched_getaffinity", lambda pid: range(64), raising=False)
    monkeypatch.delenv("OMP_NUM_THREADS", raising=False)

    def write(membership, files):
        for name, text in {"/proc/self/cgroup": membership, **files}.items():
            path = tmp_path / (name[1:] if name.startswith("/") else f"sys/fs/cgroup/{name}")
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(f"{text}".rstrip() + "\n")

    return write


@pytest.mark.parametrize(
    ("membership", "files", "cores"),
    [
        (V2, {"cpu.max": "250000 100000"}, 3),
        (V2, {"job/cpu.max": "50000 100000", "job/step/cpu.max": "max 100000"}, 1),
        (V2, {"job/step/cpu.max": "max 100000"}, 64),
        (V1, {"cpu/cpu.cfs_quota_us": 400000, "cpu/cpu.cfs_period_us": 100000}, 4),
        (V1, {"cpu/cpu.cfs_quota_us": -1, "cpu/cpu.cfs_period_us": 100000}, 64),
    ],
)
def test_workers_follow_the_cpu_quota(system, membership, files, cores):
    system(membership, files)
    assert limits.available_cores() == cores


@pytest.mark.parametrize(
    ("setting", "cores"), [("3", 3), ("4,2", 4), ("99", 64), ("0", 64), ("", 64), ("x", 64)]
)
def test_workers_follow_openmp(system, monkeypatch, setting, cores):
    monkeypatch.setenv("OMP_NUM_THREADS", setting)
    assert limits.available_cores() == cores


@pytest.mark.parametrize(
    ("membership", "files", "room"),
    [
        (V2, {"job/memory.max": "max", "job/memory.current": 5}, math.inf),
        (V2, {"/proc/meminfo": "MemAvailable:   3 kB\nSwapFree:  1 kB"}, 4096),
        (
            V2,
            {
                "job/memory.max": 900,
                "job/memory.current": 500,
                "job/memory.stat": "active_file 20\ninactive_file 100",
            },
            520,
        ),
        (
            V1,
            {
                "memory/memory.limit_in_bytes": 900,
                "memory/memory.usage_in_bytes": 500,
                "memory/memory.stat": "inactive_file 1\ntotal_inactive_file 100",
            },
            500,
        ),
    ],
)
def test_memory_follows_the_machine_and_the_cgroup(system, membership, files, room):
    system(membership, files)
    assert limits.available_memory() == room


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells")
@pytest.mark.parametrize("limit", ["RLIMIT_AS", "RLIMIT_DATA"])
def test_memory_follows_a_real_ulimit(limit):
    program = (
        f"import resource; resource.setrlimit(resource.{limit}, (400_000_000, 400_000_000))\n"
        "from indicatrix.sweep.limits import available_memory\n"
        "before, held = available_memory(), bytes(100_000_000)\n"
        "print(before - available_memory())"
    )
    assert float(subprocess.check_output([sys.executable, "-c", program])) == pytest.approx(1e8, rel=0.02)


def test_threads_whose_needs_do_not_fit_together_take_turns(monkeypatch):
    monkeypatch.setattr(limits, "available_memory", lambda: 1.5e9)
    alone = threading.Lock()

    def work(n_bytes):
        with limits.reserved_memory(n_bytes):
            assert alone.acquire(blocking=False)
            time.sleep(0.01)
            alone.release()

    list(in_order(work, [10**9] * 6, 3))
    with pytest.raises(MemoryError, match="needs 2,000 MB more, and 1,500 MB are available"):
        work(2 * 10**9)
