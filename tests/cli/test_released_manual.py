"""The examples of the released manual, which is read from the repository's history, still run."""

import re
import subprocess
from pathlib import Path

import matplotlib
import pytest
from matplotlib import pyplot

RELEASE = "21aa0dc"


def git(*arguments):
    done = subprocess.run(["git", *arguments], cwd=Path(__file__).parents[2], capture_output=True)
    if done.returncode:
        pytest.skip(f"this copy has no history that holds {RELEASE}")
    return done.stdout.decode("utf-8")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", git("show", f"{RELEASE}:{page}"), re.M | re.S)


def test_python_examples_run(tmp_path, monkeypatch):
    pytest.importorskip("scanpy")
    matplotlib.use("agg")
    pages = git("grep", "-l", "^```python", RELEASE, "--", "README.md", "docs").split()
    assert pages
    for page in (line.partition(":")[2] for line in pages):
        (folder := tmp_path / Path(page).stem).mkdir()
        monkeypatch.chdir(folder)
        namespace = {"__name__": "__main__"}
        for number, code in enumerate(blocks(page, "python"), 1):
            exec(compile(code, f"released {page}, example {number}", "exec"), namespace)
        pyplot.close("all")


@pytest.mark.parametrize("page", ["command-line.md", "files.md", "gate.md"])
def test_commands_end_with_the_same_status(run, monkeypatch, page):
    """The wording of messages may change, so what they print is not compared."""
    steps = re.split(r"^\$ ", "".join(blocks(f"docs/{page}", "console")), flags=re.M)[1:]
    assert steps
    for line, _, shown in (step.partition("\n") for step in steps):
        program, _, rest = line.partition(" ")
        if program == "cd":
            monkeypatch.chdir(rest)
        elif program == "indicatrix":
            assert run(rest).exit_code == (2 if "Error:" in shown else 1 if "FAILED" in shown else 0), line
        else:
            subprocess.run(line, shell=True, capture_output=True, check=True)
