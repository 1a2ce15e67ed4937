"""Ranks equal those from direct float64 differences, by every route."""

import numpy as np
import pytest
from scipy import sparse

from indicatrix import thresholds
from indicatrix.inputs.matrix import as_matrix
from indicatrix.kernels.scratch import Scratch
from indicatrix.spaces.metrics import space_for
from indicatrix.sweep.block import Distances
from tests.samples import direct_distances, order_by

N = 131


def awkward(kind, width):
    random = np.random.default_rng(width)
    normal = random.normal(size=(N, width))
    return {
        "normal": normal,
        "offset": normal + 1e9,
        "timestamps": np.column_stack([1.7e9 + 60 * random.integers(3, size=N), normal[:, 1:]]),
        "binary": (normal > 0).astype(float),
        "decimal": np.round(normal) * 0.1,
        "duplicates": normal[random.integers(20, size=N)],
        "near duplicates": normal[random.integers(20, size=N)] + 1e-13 * normal,
        "outlier": np.vstack([np.full(width, 1e12), normal[1:]]),
        "far clusters": normal + 1e7 * random.integers(2, size=(N, 1)),
        "sorted": np.sort(normal, axis=0),
    }[kind]


KINDS = [
    "normal",
    "offset",
    "timestamps",
    "binary",
    "decimal",
    "duplicates",
    "near duplicates",
    "outlier",
    "far clusters",
    "sorted",
]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(
    ("width", "form"), [(2, np.array), (37, np.array), (300, np.array), (90, sparse.csr_array)]
)
def test_ranks_are_those_of_direct_differences(kind, width, form, monkeypatch):
    monkeypatch.setattr(thresholds.UNFUSED_POINTS, "limit", 0)
    monkeypatch.setattr(thresholds.NEAR_TIE_SHARE, "limit", 1)
    points = awkward(kind, width)
    exact = direct_distances(points)
    order = order_by(exact)
    space = space_for(as_matrix(form(points), "data"), np.arange(N), "euclidean")

    def fresh():
        return Distances(space, np.arange(N), Scratch())

    assert np.array_equal(space.distances(np.arange(N)), exact)
    np.testing.assert_allclose(fresh().values, exact, rtol=space.relative_error_bound)
    assert np.array_equal(fresh().order, order)
    for k in (1, 7, 90, N - 1):
        assert np.array_equal(fresh().nearest(k), order[:, 1 : k + 1])
    ranks = np.array([1, 2, 5, 40, N - 1])
    targets = order[:, ranks].astype(np.int32, order="C")
    assert (fresh().ranks_of(targets) == ranks).all()


@pytest.mark.parametrize("kind", ["normal", "coarse", "falling", "equal"])
@pytest.mark.parametrize("n", [2, 15, 47, 64, 7001])
def test_the_nearest_are_found_in_rows_of_any_length(kind, n):
    normal = np.random.default_rng(n).normal(size=(n, 5))
    points = {
        "normal": normal,
        "coarse": np.round(normal),
        "falling": np.sort(normal, axis=0)[::-1],
        "equal": np.zeros_like(normal),
    }[kind]
    space, rows = (
        space_for(as_matrix(points, "data"), np.arange(n), "euclidean"),
        np.array([0, n // 2, n - 1]),
    )
    order = np.argsort(space.distances(rows) - (rows[:, None] == np.arange(n)), kind="stable")
    for k in {min(k, n - 1) for k in (1, 7, 8, 20, 96)}:
        assert np.array_equal(Distances(space, rows, Scratch()).nearest(k), order[:, 1 : k + 1])


def test_ranking_leaves_the_values_that_sums_read_untouched():
    space = space_for(as_matrix(awkward("decimal", 300), "data"), np.arange(N), "euclidean")
    block = Distances(space, np.arange(N), Scratch())
    before = block.values.copy()
    block.ranks_of(block.nearest(9))
    assert block.order.shape == (N, N)
    assert np.array_equal(block.values, before)
