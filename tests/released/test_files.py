"""Baselines that the released command line wrote from files still pass on those files."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner

from indicatrix.cli import main

LABELS = {
    "cased": ["a", "A", "b"] * 20,
    "dated": pd.to_datetime(["2020-01-01", "2020-02-01", "2020-03-01"] * 20),
    "fractional": [1.0, 1.5, 2.0] * 20,
}


def write_inputs(kind):
    """The data has a column of doses, which is now questioned unless a baseline vouches for it."""
    data = pd.DataFrame(np.sin(np.arange(240.0) ** 2).reshape(60, 4).round(4)).add_prefix("f")
    data.assign(dose=np.arange(60) % 2).to_csv("data.csv", index=False)
    data[["f0", "f1"]].to_csv("good.csv", index=False)
    (data[["f2", "f3"]] ** 2).to_csv("bad.csv", index=False)
    labels = pd.DataFrame({"kind": LABELS[kind]})
    if kind == "cased":
        labels.to_csv("labels.csv", index=False)
        return "labels.csv"
    labels.to_parquet("labels.parquet")
    return "labels.parquet"


@pytest.mark.parametrize("kind", LABELS)
def test_check(kind, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    options = ["-l", write_inputs(kind), "-b", str(Path(__file__).with_name(f"baseline_files_{kind}.json"))]
    for layout, status in (("good.csv", 0), ("bad.csv", 1)):
        result = CliRunner().invoke(main, ["check", "data.csv", layout, *options])
        assert result.exit_code == status, result.output
