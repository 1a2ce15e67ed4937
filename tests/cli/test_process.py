"""What only a real process shows: imports, signals, pipes and locales."""

import os
import signal
import subprocess
import sys

import numpy as np
import pytest

COMMAND = [sys.executable, "-m", "indicatrix"]
POSIX = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and pipes")

ASK_FOR_HELP = """
import sys
from indicatrix.cli import main

for words in [[], *([name] for name in main.commands)]:
    main([*words, "--help"], standalone_mode=False)
sys.exit(", ".join({"numba", "scipy", "pyarrow", "pandas"} & set(sys.modules)) or 0)
"""


def test_help_loads_nothing_heavy():
    result = subprocess.run([sys.executable, "-c", ASK_FOR_HELP], capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (0, "")
    assert "--scheduler" in result.stdout


@POSIX
def test_ctrl_c(tmp_path):
    np.save(tmp_path / "big.npy", np.random.default_rng(0).normal(size=(150_000, 6)))
    with subprocess.Popen(
        [*COMMAND, "score", "big.npy", "big.npy:1,2", "--workers", "1", "--per-point", "points.csv"],
        cwd=tmp_path,
        stderr=subprocess.PIPE,
        text=True,
        # A test run in the background inherits an ignored SIGINT.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            assert process.stderr.readline().startswith("data: big.npy")
            process.send_signal(signal.SIGINT)
            assert process.wait(60) == 130
        finally:
            process.kill()
        assert process.stderr.read().endswith("\nInterrupted.\n")
    assert os.listdir(tmp_path) == ["big.npy"]


@POSIX
def test_a_closed_pipe_is_silent():
    reader, writer = os.pipe()
    os.close(reader)
    result = subprocess.run([*COMMAND, "measures"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (result.returncode, result.stderr) == (141, b"")


@POSIX
def test_a_pipe_as_input_under_an_ascii_locale(tmp_path):
    data = np.random.default_rng(0).normal(size=(40, 3))
    np.save(tmp_path / "layout.npy", data[:, :2])
    table = "a,b,c,label\n" + "".join(f"{a},{b},{c},{'café' if a > 0 else '茶'}\n" for a, b, c in data)
    result = subprocess.run(
        [*COMMAND, "score", "/dev/stdin", "layout.npy", "-l", "label", "--by-class", "-m", "rnx"],
        cwd=tmp_path,
        input=table.encode(),
        capture_output=True,
        env=os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"},
    )
    assert result.returncode == 0, result.stderr
    assert b"40 rows, 2 classes" in result.stderr


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
@pytest.mark.parametrize(
    "words", ["--help", "score --example -m rnx --json -q", "report --example -q -o /dev/full"]
)
def test_a_full_disk_is_no_failed_check(words):
    with open("/dev/full", "w") as full:
        result = subprocess.run([*COMMAND, *words.split()], stdout=full, stderr=subprocess.PIPE, text=True)
    assert result.returncode == 2
    assert result.stderr.endswith(": No space left on device.\n")
    assert "Traceback" not in result.stderr
