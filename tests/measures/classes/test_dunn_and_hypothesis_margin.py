import numpy as np
import pytest
from sklearn.metrics import silhouette_samples

import indicatrix as ix
from indicatrix import thresholds
from tests.samples import blobs, direct_distances


@pytest.mark.parametrize("width", [1, 2, 4, 9, 40])
@pytest.mark.parametrize("n_classes", [2, 150])
@pytest.mark.parametrize("coarseness", [1e-9, 1])
@pytest.mark.parametrize("widest_for_tree", [thresholds.CLASS_TREE_COLUMNS.limit, 40])
def test_the_pruned_searches_and_the_scan_miss_nothing(
    monkeypatch, width, n_classes, coarseness, widest_for_tree
):
    monkeypatch.setattr(thresholds.CLASS_TREE_COLUMNS, "limit", widest_for_tree)
    random = np.random.default_rng(width)
    labels = random.integers(n_classes, size=400)
    layout = np.round(
        (3 * random.normal(size=(n_classes, width))[labels] + random.normal(size=(400, width))) / coarseness
    )
    distances, same = direct_distances(layout), labels[:, None] == labels
    stranger = np.where(same, np.inf, distances).min(axis=1)
    classmate = np.where(same & ~np.eye(400, dtype=bool), distances, np.inf).min(axis=1)
    expected = np.where(np.isinf(classmate), np.nan, stranger - classmate)
    np.testing.assert_array_equal(ix.hypothesis_margin(layout, labels).local, expected)
    assert ix.dunn_index(layout, labels).value == stranger.min() / distances[same].max()


@pytest.mark.parametrize("width", [2, 12])
def test_sampled_points_keep_their_margins(width):
    layout, _, labels = blobs(300, width)
    sampled = ix.hypothesis_margin(layout, labels, sample=50)
    assert np.array_equal(
        sampled.local[sampled.rows], ix.hypothesis_margin(layout, labels).local[sampled.rows]
    )


def test_class_sums_on_a_wide_layout_are_right_to_rounding():
    layout, _, labels = blobs(1100, 20)
    distances, same = direct_distances(layout), labels[:, None] == labels
    expected = distances[~same].mean() / distances[same & ~np.eye(1100, dtype=bool)].mean()
    assert ix.average_between_within(layout, labels).value == pytest.approx(expected, rel=1e-13)
    np.testing.assert_allclose(
        ix.silhouette(layout, labels).local,
        silhouette_samples(distances, labels, metric="precomputed"),
        1e-12,
    )
