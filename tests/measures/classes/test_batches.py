"""Measures that read their inputs a piece at a time lose nothing at the seams."""

import numpy as np
import pytest

import indicatrix as ix
from indicatrix import thresholds
from tests.samples import blobs, direct_distances, same_bits

ON_CENTRES = [
    "calinski_harabasz",
    "davies_bouldin",
    "distance_consistency",
    "dunn_index",
    "label_trustworthiness",
    "class_neighbor_preservation",
    "centroid_triplet_accuracy",
]


@pytest.mark.parametrize("kind", [np.float64, np.float32])
def test_class_centres_do_not_depend_on_the_batches(kind, monkeypatch):
    data, layout, labels = blobs(300, classes=7)
    layout[labels == 3] = 0.1
    data, layout = data.astype(kind), layout.astype(kind)
    whole = ix.evaluate(data, layout, labels, ON_CENTRES)
    monkeypatch.setattr(thresholds.CHUNK_CELLS, "limit", 70)
    assert same_bits(whole, ix.evaluate(data, layout, labels, ON_CENTRES))


@pytest.mark.parametrize("chunk_cells", [70, thresholds.CHUNK_CELLS.limit])
def test_between_and_within_count_each_pair_once(chunk_cells, monkeypatch):
    monkeypatch.setattr(thresholds.CHUNK_CELLS, "limit", chunk_cells)
    layout = blobs(901)[1]
    labels = np.random.default_rng(0).geometric(0.4, len(layout))
    distances, same = direct_distances(layout), labels[:, None] == labels
    expected = distances[~same].mean() / distances[same & ~np.eye(len(layout), dtype=bool)].mean()
    assert ix.average_between_within(layout, labels).value == pytest.approx(expected, rel=1e-13)
