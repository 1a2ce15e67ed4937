import numpy as np
import pytest


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """A working folder that holds a clean layout of 12 points."""
    monkeypatch.chdir(tmp_path)
    np.save("layout.npy", np.random.default_rng(1).normal(size=(12, 2)))
