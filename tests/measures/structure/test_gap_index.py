import numpy as np
import pytest
from scipy.spatial.distance import cdist

import indicatrix as ix
from tests.samples import blobs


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
