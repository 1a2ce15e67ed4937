import numpy as np
import pytest
from scipy.spatial.distance import cdist

import indicatrix as ix
from tests.samples import blobs, nearest


def test_class_aware_trustworthiness_charges_only_for_strangers():
    data, layout, labels = blobs(80)
    layout = np.random.default_rng(0).permutation(layout)
    is_stranger = labels[nearest(layout, 6)] != labels[:, None]
    ranks = np.take_along_axis(cdist(data, data).argsort().argsort(), nearest(layout, 6), axis=1)
    expected = 1 - 2 * (np.maximum(ranks - 6, 0) * is_stranger).sum(axis=1) / (6 * (160 - 19))
    assert ix.class_aware_trustworthiness(data, layout, labels, k=6).local == pytest.approx(expected)
