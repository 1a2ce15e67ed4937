from functools import partial

import numpy as np
import pytest
from scipy.stats import rankdata

from indicatrix import thresholds
from indicatrix.inputs.matrix import as_matrix
from indicatrix.search.driver import Driver
from indicatrix.spaces.metrics import space_for
from indicatrix.sweep import pair_order
from indicatrix.sweep.threads import in_order
from tests.samples import direct_distances


@pytest.mark.parametrize("kind", ["plain", "binary", "last digits", "outlier", "mostly one spot"])
def test_pairs_get_their_mid_ranks_through_every_kind_of_bucket(kind, monkeypatch):
    monkeypatch.setattr(thresholds.LARGEST_BUCKET, "limit", 2 * thresholds.BUCKET_PAIRS.limit)
    normal = np.random.default_rng(1).normal(size=(700, 3))
    points = {
        "plain": normal,
        "binary": (normal > 0) * 1.0,
        "last digits": (normal > 0) + 1e-15 * normal,
        "outlier": np.vstack([normal[1:], [1e40, 0, 0]]),
        "mostly one spot": normal * (np.arange(700) < 100)[:, None],
    }[kind]
    order = pair_order.PairOrder.of(
        space_for(as_matrix(points, "data"), np.arange(700), "euclidean"),
        Driver(partial(in_order, workers=2)),
    )
    distances = direct_distances(points)[np.tril_indices(700, -1)]
    assert np.array_equal(order.centred_ranks, 2 * rankdata(distances) - len(distances) - 1)
    assert np.array_equal(pair_order.pair_distances(order.codes, points), np.sort(distances))
