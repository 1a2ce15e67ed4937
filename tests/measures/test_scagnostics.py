"""The nine descriptions of a scatterplot's shape."""

import math

import numpy as np
import pytest

import indicatrix as ix
from indicatrix.geometry.scatter_shape import choose_sites

NAMES = [name for name, measure in ix.MEASURES.items() if measure.family == "scagnostics"]
RNG = np.random.default_rng(0)
GRID = np.indices((9, 9)).reshape(2, -1).T.astype(float)


def scores(layout, **keywords):
    return {
        name: score.value for name, score in ix.evaluate(None, layout, measures=NAMES, **keywords).items()
    }


@pytest.mark.parametrize("count", [3, 30, 81])
@pytest.mark.parametrize("slope", [1, -1, 0.3, -1e9])
def test_an_even_line_scores_the_same_at_any_slope(count, slope):
    x = np.arange(count) * 0.1 + 3
    zero, one = ("outlying", "skewed", "clumpy", "convex"), ("striated", "skinny", "stringy", "monotonic")
    expected = dict.fromkeys(zero, 0) | dict.fromkeys(one, 1) | {"sparse": math.sqrt(2) / (count - 1)}
    assert scores(np.column_stack([x, slope * x])) == pytest.approx(expected, abs=1e-10)


def test_an_uneven_line_scores_the_same_as_its_mirror_image():
    x = RNG.normal(size=400)
    assert scores(np.column_stack([x, -x])) == pytest.approx(scores(np.column_stack([x, x])), abs=1e-9)


def test_a_level_line_keeps_points_exactly_one_radius_apart():
    found = scores(np.column_stack([np.arange(81) * 0.1, np.full(81, 7.0)]))
    assert (found["sparse"], found["skewed"], found["monotonic"]) == (1 / 80, 0, 0)


@pytest.mark.parametrize(("scale", "offset"), [(0.1, 0), (1 / 3, 77.7), (1e-170, 0), (1e300, 0), (1, 1e10)])
def test_rounding_does_not_choose_a_grids_tree(scale, offset):
    assert scores(GRID * scale + offset) == pytest.approx(scores(GRID), abs=1e-12)


def test_a_grid_is_a_full_square():
    found = scores(GRID)
    assert (found["convex"], found["clumpy"], found["outlying"], found["sparse"]) == (1, 0, 0, 1 / 8)
    assert found["skinny"] == pytest.approx(1 - math.sqrt(math.pi) / 2)
    rim = GRID[((GRID == 0) | (GRID == 8)).any(axis=1)] / 8
    assert ix.convex(GRID).details["boundary"].tolist() == rim.tolist()


def test_a_hole_takes_area_and_adds_boundary():
    frame = GRID[np.abs(GRID - 4).max(axis=1) > 1]
    # The hole is 4 by 4, less the half cell at each of its corners.
    area, perimeter = (64 - 14) / 64, (32 + 8 + 4 * math.sqrt(2)) / 8
    found = scores(frame)
    assert found["convex"] == pytest.approx(area)
    assert found["skinny"] == pytest.approx(1 - math.sqrt(4 * math.pi * area) / perimeter)


def test_a_noisy_ring_is_hollow():
    angles = RNG.uniform(0, 2 * np.pi, 600)
    found = scores(np.column_stack([np.cos(angles), np.sin(angles)]) + RNG.normal(0, 0.04, (600, 2)))
    assert 0 < found["convex"] < 0.4
    assert found["skinny"] > 0.6


def test_clumps_and_a_stray_by_hand():
    x = np.array([0, 1, 2, 3, 4, 5, 6, 14, 16, 17, 18, 19, 50.0])
    found = scores(np.column_stack([x, x]))
    assert found["outlying"] == pytest.approx(31 / 50)
    assert found["clumpy"] == pytest.approx(1 - 2 / 8)


@pytest.mark.parametrize("count", [49, 5000])
def test_sites_fall_in_their_window_and_ignore_row_order(count):
    layout = np.repeat(RNG.random((count, 2)), 2, axis=0)
    assert len(choose_sites(layout)) == 49 if count == 49 else 50 <= len(choose_sites(layout)) <= 500
    assert scores(RNG.permutation(layout)) == scores(layout)


def test_near_coincident_points_end_the_search_for_sites():
    layout = np.repeat(GRID[[0, 8, 40, 80]], 30, axis=0) + RNG.normal(0, 1e-12, (120, 2))
    assert len(choose_sites((layout / 8).clip(0, 1))) == 4
    assert all(0 <= value <= 1 for value in scores(layout).values())


@pytest.mark.parametrize(
    ("layout", "reason"), [(np.repeat(GRID[:2], 5, axis=0), "only 2 spots"), (np.eye(4, 3), "2 columns")]
)
def test_no_shape_is_undefined(layout, reason):
    with pytest.raises(ix.UndefinedError, match=reason):
        ix.clumpy(layout)
