"""Indicatrix through each of its interfaces, with default settings unless given."""

import json
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

import numpy as np

import indicatrix as ix
from benchmarks.workloads import Workload, build

LAYOUTS_COMPARED = 4


def function(name, data, layout, labels, **keywords):
    inputs = {"data": data, "layout": layout, "labels": labels}
    return {name: getattr(ix, name)(*(inputs[need] for need in ix.MEASURES[name].needs), **keywords).value}


def evaluate(names, data, layout, labels, **keywords):
    return {name: score.value for name, score in ix.evaluate(data, layout, labels, names, **keywords).items()}


def first_rows(
    names: list[str], rows: int, data: np.ndarray, layout: np.ndarray, labels: np.ndarray
) -> Callable[[], dict[str, float]]:
    """Every point is scored, and the first rows' values are compared."""
    if len(names) == 1:
        scores = {names[0]: getattr(ix, names[0])(data, layout, progress=False)}
    else:
        scores = dict(ix.evaluate(data, layout, measures=names, progress=False))
    return lambda: {name: score.local[:rows].mean() for name, score in scores.items()}


def curves(data, layout, labels):
    return {name: curve.values[19] for name, curve in ix.curves(data, layout, progress=False).items()}


def variants(layout):
    return [layout * [1, stretch] for stretch in range(1, LAYOUTS_COMPARED + 1)]


def compare(names, data, layout, labels):
    comparison = ix.compare(
        data, {str(n): variant for n, variant in enumerate(variants(layout))}, labels, names
    )
    return {name: score.value for name, score in comparison["0"].items()}


@cache
def _folder():
    return tempfile.TemporaryDirectory()


def process(command, data, layout, labels, suffix="csv"):
    """A whole Python process on files, which prints JSON. The files are written once for each size."""
    paths = [Path(_folder().name, f"{role}-{len(data)}.{suffix}") for role in ("data", "layout")]
    for path, table in zip(paths, (data, layout), strict=True):
        if not path.exists():
            (np.save if suffix == "npy" else partial(np.savetxt, delimiter=","))(path, table)
    printed = subprocess.run([sys.executable, *command, *paths], capture_output=True, check=True).stdout
    return {name: score["value"] for name, score in json.loads(printed)["scores"].items()}


def load_kernels():
    """So that forked children start warm."""
    for workload in (Workload(1600, 3), Workload(1100, 50), Workload(200, 100, "duplicates")):
        ix.evaluate(*build(workload), "all")
    # These are large enough for the filtered search and for tiles.
    for workload in (Workload(6000, 50, "cells"), Workload(3000, 400, "cloud", layout_width=100)):
        for metric in ("euclidean", "cosine"):
            for names in ("core", "qnx"):
                ix.evaluate(*build(workload), names, metric=metric, layout_metric="euclidean")
    ix.qnx(*build(Workload(200, form="signs as bits"))[:2], layout_metric="packed_hamming")
