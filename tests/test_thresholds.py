import pytest

import indicatrix as ix
from indicatrix import thresholds
from indicatrix.thresholds import Threshold
from tests.samples import blobs


@pytest.mark.parametrize(("width", "past"), [(64, False), (65, True)])
def test_a_run_records_the_side_that_it_took(width, past):
    thresholds.DIRECT_COLUMNS.sides_taken.clear()
    ix.stress(data := blobs(30, width)[0], data)
    assert thresholds.DIRECT_COLUMNS.sides_taken == {past}


@pytest.mark.parametrize(
    ("count", "cost", "stops"), [(0, 3, []), (3, 3, [3]), (4, 3, [3, 4]), (2, 50, [1, 2])]
)
def test_pieces_cover_the_items_and_more_than_one_is_past_the_limit(count, cost, stops):
    threshold = Threshold(10)
    assert threshold.split(count, cost) == list(map(slice, [0, *stops], stops))
    assert threshold.sides_taken == {len(stops) > 1}
