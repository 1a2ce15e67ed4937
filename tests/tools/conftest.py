import subprocess
import sys
from pathlib import Path

import pytest

KERNELS = """
import numba
import numpy as np

POWER = 2


@numba.njit(inline="always")
def term(gap):
    return gap**POWER if gap != 0 else 0.0


@numba.njit(cache=True)
def distances(points):
    out = np.zeros((len(points), len(points)))
    for a in range(len(points)):
        for b in range(len(points)):
            for column in range(points.shape[1]):
                out[a, b] += term(points[a, column] - points[b, column])
    if points.shape[1] > 100:
        out[0, 0] = 0.0
    return np.sqrt(out)


@numba.njit(cache=True)
def unrelated(x):
    return x + 1
"""

SUBJECT = """
import ctypes

import numpy as np

from indicatrix_conformance import Answer, Description
from tests.conformance.toy import FACTS
from toykit import kernels


def overflows(value):
    return value > 1e300


class Subject:
    def describe(self):
        return Description("toykit", "1", {"stress": FACTS["stress"]}, ("*",))

    def compute(self, request):
        h, g = kernels.distances(request.data), kernels.distances(request.layout)
        if not h.any() or not g.any():
            return Answer(refused="all points are at one spot")
        rounds = 1
        while rounds:
            rounds -= 1
        if rounds != 0:
            ctypes.string_at(0)
        errors = ((h - g) ** 2).sum(axis=1)
        shares = errors / errors.sum() if errors.any() else np.full(len(h), 1 / len(h))
        value = np.sqrt(errors.sum() / (h**2).sum())
        if request.data.shape[1] > 10:
            value *= 1.0
        return Answer(value, shares)
"""


@pytest.fixture(scope="module")
def toykit(tmp_path_factory):
    """A package that computes the toy world's stress with a kernel."""
    package = tmp_path_factory.mktemp("source") / "toykit"
    package.mkdir()
    for name, text in (("__init__", ""), ("kernels", KERNELS), ("subject", SUBJECT)):
        (package / f"{name}.py").write_text(text)
    return package


@pytest.fixture(scope="session")
def run_python():
    """Run a script in a new interpreter, since the tools fork and change what is imported."""

    def run(script, *arguments):
        command = [sys.executable, "-c", script, *map(str, arguments)]
        done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run
