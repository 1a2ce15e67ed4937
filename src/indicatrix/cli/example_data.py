"""The built-in example: five clouds in ten dimensions, one of them rare, and some layouts of them."""

from collections.abc import Callable
from typing import Any

import numpy as np

from indicatrix.files.loading import Loaded
from indicatrix.model.arrays import Floats
from indicatrix.storage import csv_text

SIZES = {"alder": 180, "birch": 160, "cedar": 130, "elm": 115, "rare": 15}
COLUMNS = 10
SEEDS = 10
DECIMALS = 4


def loaded_example(tell: Callable[[str], object]) -> Loaded:
    data, labels, layouts = _generate()
    tell(f"example: {len(data)} points, {COLUMNS} columns, {len(SIZES)} classes; the first layout is PCA's")
    return Loaded(data, {name: layouts[name] for name in ("pca", "random", "damaged")}, labels)


def example_files() -> dict[str, str]:
    data, labels, layouts = _generate()
    ids = [f"p{row:03}" for row in range(len(data))]
    header = ["id", *(f"f{column + 1}" for column in range(COLUMNS)), "label"]
    files = {"data.csv": csv_text([header, *zip(ids, *data.T, labels, strict=True)])}
    for name, layout in layouts.items():
        files[f"{name}.csv"] = csv_text([["id", "x", "y"], *zip(ids, *layout.T, strict=True)])
    return files


def _generate() -> tuple[Floats, Any, dict[str, Floats]]:
    random = np.random.default_rng(0)
    codes = np.repeat(np.arange(len(SIZES)), list(SIZES.values()))
    labels = np.array(list(SIZES), dtype=object)[codes]
    angles = 2 * np.pi * np.arange(len(SIZES)) / len(SIZES)
    centres = np.column_stack(
        [9 * np.cos(angles), 6 * np.sin(angles), random.normal(size=(len(SIZES), COLUMNS - 2))]
    )
    clouds = centres[codes] + random.normal(size=(len(codes), COLUMNS)) * np.geomspace(1.6, 0.4, COLUMNS)
    data = (clouds @ np.linalg.qr(random.normal(size=(COLUMNS, COLUMNS))).Q).round(DECIMALS)

    def pca(fitted_on: Floats) -> Floats:
        centre = fitted_on.mean(axis=0)
        return (data - centre) @ np.linalg.svd(fitted_on - centre, full_matrices=False).Vh[:2].T

    layouts = {"pca": pca(data), "random": data @ random.normal(size=(COLUMNS, 2)) / np.sqrt(2)}
    # A method with a seed: PCA fitted on a random half of the points.
    layouts |= {f"seed-{seed}": pca(random.permutation(data)[::2]) for seed in range(SEEDS)}
    rare, host = labels == "rare", labels == "birch"
    damaged = layouts["damaged"] = layouts["pca"].copy()
    damaged[rare] += damaged[host].mean(axis=0) - damaged[rare].mean(axis=0)
    return data, labels, {name: layout.round(DECIMALS) for name, layout in layouts.items()}
