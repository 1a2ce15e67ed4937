import numpy as np
import pytest

import indicatrix as ix
from tests.samples import blobs, coarse, nearest


def test_neighbor_dissimilarity_against_dense_products():
    data, layout = coarse(80, width=6)[0], blobs(80)[1]
    shared = []
    for points in (data, layout):
        linked = np.zeros((80, 80), dtype=int)
        np.put_along_axis(linked, nearest(points, 5), 1, axis=1)
        shared.append((linked | linked.T) @ (linked | linked.T) * (1 - np.eye(80)))
    larger = max((np.maximum(sign * (shared[0] - shared[1]), 0) ** 2 for sign in (1, -1)), key=np.sum)
    score = ix.neighbor_dissimilarity(data, layout, k=5, order="input")
    assert score.value == pytest.approx(np.sqrt(larger.sum()) / 5)
    assert score.local == pytest.approx(larger.sum(axis=1) / larger.sum())
