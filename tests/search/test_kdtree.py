import numpy as np
import pytest

import indicatrix as ix
from indicatrix import thresholds
from indicatrix.inputs.matrix import as_matrix
from indicatrix.search import kdtree
from indicatrix.spaces.metrics import space_for
from tests.samples import blobs, direct_distances, order_by, same_bits


@pytest.mark.parametrize("width", [1, 2, 4, 8])
@pytest.mark.parametrize("coarseness", [0, 0.1, 3])
def test_the_tree_finds_what_a_scan_finds(width, coarseness):
    points = np.random.default_rng(width).normal(size=(333, width))
    points = np.round(points / coarseness) * coarseness if coarseness else points
    exact = direct_distances(points)
    searched = kdtree.Tree(space_for(as_matrix(points, "data"), np.arange(333), "euclidean"))
    for k in (1, 20, 70, 332):
        found, distances = searched.nearest(np.arange(333), k)
        assert np.array_equal(found, order_by(exact)[:, 1 : k + 1])
        assert np.array_equal(distances, np.take_along_axis(exact, found, axis=1))


@pytest.mark.parametrize("tiny", [1e-150, 1.2e-154, 1e-158, 1e-165])
def test_distances_whose_squares_lose_digits_keep_their_order(tiny):
    points = np.random.default_rng(0).integers(40, size=(400, 2)) * (tiny / 40)
    points[0] = 1
    exact = direct_distances(points)
    searched = kdtree.Tree(space_for(as_matrix(points, "data"), np.arange(400), "euclidean"))
    found, distances = searched.nearest(np.arange(400), 9)
    assert np.array_equal(found, order_by(exact)[:, 1:10])
    assert np.array_equal(distances, np.take_along_axis(exact, found, axis=1))


def test_scores_are_the_same_with_and_without_the_tree(monkeypatch):
    data, layout, labels = blobs(1600, 3)
    measures = ["qnx", "density_preservation", "neighborhood_hit", "classification_error"]
    with_tree = ix.evaluate(data, layout, labels, measures)
    monkeypatch.setattr(thresholds.TREE_COLUMNS, "limit", 0)
    assert same_bits(with_tree, ix.evaluate(data, layout, labels, measures))
