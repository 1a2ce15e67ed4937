"""The measures read from the layout's triangulation: the Gabriel error and the gap index."""

import numpy as np
import pytest
from scipy.spatial.distance import cdist

import indicatrix as ix
from indicatrix import thresholds

SQUARE = np.array([[0.0, 0], [1, 0], [0, 1], [1, 1]])


def test_a_squares_diagonals_count_and_the_data_orders_the_neighbours():
    # With m = W = 3 the places weigh 2, 2 and 1.
    score = ix.gabriel_classification_error([0, 1, 3, 7], SQUARE, ["a", "a", "b", "b"])
    assert score.local.tolist() == [3, 3, 4, 3]


def test_the_ends_of_a_line_are_left_out():
    score = ix.gabriel_classification_error([0, 1, 3, 7], [[0, 0], [1, 1], [2, 2], [3, 3]], [0, 0, 1, 1])
    np.testing.assert_array_equal(score.local, [np.nan, 2, 2, np.nan])
    assert score.value == 2


@pytest.mark.parametrize("edges_per_batch", [1, 1 << 16])
@pytest.mark.parametrize("spots", [2, 12])
def test_duplicates_and_ties_follow_the_definition(spots, edges_per_batch, monkeypatch):
    monkeypatch.setattr(thresholds.GABRIEL_BATCH_EDGES, "limit", edges_per_batch)
    random = np.random.default_rng(spots)
    data, layout, labels = (
        random.integers(0, top, shape) for top, shape in [(2, (150, 4)), (spots, (150, 2)), (3, 150)]
    )
    rays = layout[:, None] - layout
    joined = (np.einsum("acx,bcx->abc", rays, rays) >= 0).all(axis=2) & ~np.eye(150, dtype=bool)
    h, widest, expected = cdist(data, data), joined.sum(axis=1).max(), np.full(150, np.nan)
    for i in np.flatnonzero(joined.sum(axis=1) > 1):
        around = sorted(np.flatnonzero(joined[i]), key=h[i].__getitem__)
        terms = 1 / np.minimum(np.arange(1, widest + 1), len(around) - 1)
        expected[i] = sum(
            terms[max(0, t - 1) :].sum() for t, j in enumerate(around) if labels[j] != labels[i]
        )
    found = ix.gabriel_classification_error(data, layout, labels, order="input")
    np.testing.assert_allclose(found.local, expected, rtol=1e-12)


def test_too_many_coincident_points_are_refused_at_once():
    labels = np.arange(40_000) % 2
    with pytest.raises(ix.UndefinedError, match=r"only 2 spots.*limit of 500,000,000"):
        ix.gabriel_classification_error(np.arange(40_000), SQUARE[labels], labels)
