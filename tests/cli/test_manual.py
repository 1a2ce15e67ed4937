"""Each `$ ` line of the manual's console blocks is run, and must print what the page shows below it."""

import doctest
import re
import subprocess
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[2] / "docs"
LOOSELY = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


@pytest.mark.parametrize("page", ["command-line.md", "crosscheck.md", "files.md", "gate.md"])
def test_console_blocks(run, monkeypatch, page):
    blocks = re.findall(r"^```console\n(.*?)^```", (DOCS / page).read_text(encoding="utf-8"), re.S | re.M)
    steps = [step.partition("\n") for block in blocks for step in re.split(r"^\$ ", block, flags=re.M)[1:]]
    assert steps
    # Progress lines appear only when a run is slow.
    monkeypatch.setattr("indicatrix.cli.call.SECONDS_BETWEEN_LINES", float("inf"))
    for line, _, shown in steps:
        program, _, rest = line.partition(" ")
        if program == "cd":
            monkeypatch.chdir(rest)
            continue
        if program == "indicatrix":
            result = run(rest)
            status, printed = result.exit_code, result.output
        else:
            done = subprocess.run(line, shell=True, capture_output=True, text=True)
            status, printed = done.returncode, done.stdout
        assert status == (2 if "Error:" in shown else 1 if "FAILED" in shown else 0), f"{line}\n{printed}"
        assert doctest.OutputChecker().check_output(shown or "...", printed, LOOSELY), f"{line}\n{printed}"
