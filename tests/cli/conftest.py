import shlex
from glob import glob

import pytest
from click.testing import CliRunner

from indicatrix.cli import main


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs `indicatrix` in an empty folder, expanding patterns as a shell would."""
    monkeypatch.chdir(tmp_path)

    def invoke(line):
        words = [found for word in shlex.split(line) for found in sorted(glob(word)) or [word]]
        return CliRunner().invoke(main, words, catch_exceptions=False)

    return invoke


@pytest.fixture
def example(run):
    """The same, among the example's files."""
    assert run("example .").exit_code == 0
    return run
