"""The measures read from the layout's triangulation: the Gabriel error and the gap index."""

import numpy as np
import pytest
from scipy.spatial.distance import cdist

import indicatrix as ix
from indicatrix.measures import gabriel
from tests.samples import blobs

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
    monkeypatch.setattr(gabriel, "EDGES_PER_BATCH", edges_per_batch)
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


def test_gap_index_by_hand():
    corners = [[0, 0], [3, 0], [0, 3]]
    # The inner point cuts the layout into thirds, and the data into 1/6, 1/6 and 2/3.
    score = ix.gap_index([*corners, [0.5, 0.5]], [*corners, [1, 1]])
    assert score.value == pytest.approx(1 / 2)
    assert score.local == pytest.approx(np.array([1 / 4, 3 / 8, 3 / 8, 1 / 2]) / 3)


@pytest.mark.parametrize("turn", [0, 0.5])
def test_a_grid_drawn_as_it_is_has_no_gaps(turn):
    grid = np.indices((12, 12)).reshape(2, -1).T * 0.1
    turned = grid @ [[np.cos(turn), np.sin(turn)], [-np.sin(turn), np.cos(turn)]] + 5
    assert ix.gap_index(grid, turned).value < 1e-12


def test_gap_index_reads_precomputed_distances():
    data, layout, _ = blobs(60)
    given = ix.gap_index(cdist(data, data), layout, metric="precomputed")
    assert given.value == pytest.approx(ix.gap_index(data, layout).value, abs=1e-12)


def test_gap_index_needs_area_in_both_spaces():
    data, layout, _ = blobs(60)
    line = np.outer(layout[:, 0], [0.3, 0.7])
    with pytest.raises(ix.UndefinedError, match="on one line"):
        ix.gap_index(data, line)
    with pytest.raises(ix.UndefinedError, match="flat in the data"):
        ix.gap_index(line, layout)
    with pytest.raises(ix.UndefinedError, match="triangle inequality"):
        ix.gap_index(data, layout, metric="sqeuclidean")
