"""SickleJS's worked examples are not ours to ship. They are checked when they lie beside the checkout."""

import json
from pathlib import Path

import numpy as np
import pytest

import indicatrix as ix

EXAMPLES = Path(__file__).parents[3] / "shared" / "worked-examples"


@pytest.mark.skipif(not EXAMPLES.is_dir(), reason="the worked examples are not beside the checkout")
@pytest.mark.parametrize("example", ["blobs_pca", "blobs_random", "swissroll"])
def test_worked_example(example):
    expected = json.loads((EXAMPLES / "expected.json").read_text())[example]
    inputs = (np.loadtxt(EXAMPLES / f"{example}.{part}.csv", delimiter=",") for part in ("X", "Y", "labels"))
    report = ix.evaluate(*inputs, list(expected), k=20, width=1, order="input")
    for name, value in expected.items():
        # Scagnostics2018, the source of those values, rounds distances to ten decimals.
        tolerance = 1e-9 if report[name].measure.direction == "none" else 1e-10
        assert report[name].value == pytest.approx(value, abs=tolerance), name
