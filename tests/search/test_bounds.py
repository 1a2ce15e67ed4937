"""The proven bounds hold pair by pair, on inputs made to come close to them."""

from itertools import product

import numpy as np
import pytest

from indicatrix.kernels.int16_product import LONGEST
from indicatrix.kernels.scratch import Scratch
from indicatrix.search import bounds, tiles
from indicatrix.search.cells import Cell, split_into_cells
from indicatrix.search.driver import Driver
from indicatrix.search.embedding import embedding_of
from tests.search.hard_inputs import KINDS, hard_points, space_of


def check_bounds(space, cells, quantised):
    """Assert both bounds for all pairs of cells. Return the greatest ratio of an error to its bound."""
    embedding = embedding_of(space)
    bound, centres = bounds.ErrorBound.of(embedding, quantised), np.array([cell.centre for cell in cells])
    exact = embedding.half_squares(space.distances(np.arange(space.size)))
    advances, separations = np.array(
        [bounds.greatest_advances(cell, centres, embedding.scale, bound) for cell in cells]
    ).swapaxes(0, 1)
    least = bounds.least_half_squares(separations - advances - advances.T, bound)
    taken = 0.0
    for (a, own), (b, other) in product(enumerate(cells), repeat=2):
        (direction,), (separation,) = bounds.lines_to(other.centre[None], own.centre, embedding.scale)
        near = bounds.terms_toward(own, direction, separation, bound)
        far = bounds.terms_toward(other, -direction, separation, bound)
        products = tiles.multiply(own, None, other, quantised, Scratch())[: len(own), : len(other)]
        low = far.low[: len(other)] - products + near.low[: len(own), None]
        high = far.high[: len(other)] - products + near.high[: len(own), None]
        truth = exact[np.ix_(own.points, other.points)]
        assert (low <= truth).all()
        assert (truth <= high).all()
        assert least[a, b] <= truth.min()
        # The tightest reaches that must still find the other cell, which only float64 can hold.
        needing = bounds.within_reach(near.clearances, far.advance, bound.floor, truth.min(axis=1))
        assert len(needing) == len(own)
        taken = max(taken, (np.abs(2 * truth - low - high) / (high.astype(float) - low)).max())
    return taken


@pytest.mark.parametrize("quantised", [False, True])
@pytest.mark.parametrize("metric", ["euclidean", "cosine", "correlation"])
@pytest.mark.parametrize("kind", KINDS)
def test_every_half_square_lies_in_its_interval(kind, metric, quantised, small_cells):
    for width in (3, 70):
        space = space_of(hard_points(kind, 150, width), metric)
        check_bounds(space, split_into_cells(embedding_of(space), np.arange(space.size), Driver()), quantised)


def one_cell_about_zero(points):
    space = space_of(points)
    scaled = points * embedding_of(space).scale
    numbers, centre = np.arange(len(points), dtype=np.int32), np.zeros(points.shape[1])
    return space, [Cell(numbers, centre, scaled.astype(np.float32), np.linalg.norm(scaled, axis=1))]


def test_a_single_column_comes_near_the_bound():
    points = np.random.default_rng(0).uniform(-1, 1, size=(600, 1))
    assert check_bounds(*one_cell_about_zero(points), quantised=False) > 0.25


def test_the_bound_grows_with_the_columns():
    """After one large term, each of many equal small ones is rounded the same way."""
    points = np.full((40, 256), 2.0**-12) * np.linspace(0.9, 1.1, 40)[:, None]
    points[:, 0] = np.resize([1, -1], 40)
    assert check_bounds(*one_cell_about_zero(points), quantised=False) < 1


def test_coordinates_that_all_round_one_way_come_near_the_integer_bound():
    signs = np.sign(np.random.default_rng(0).normal(size=(20, 1)))
    width = next(width for width in range(40, 400) if 0.47 < LONGEST / np.sqrt(width) % 1 < 0.5)
    assert check_bounds(*one_cell_about_zero(signs * np.ones(width)), quantised=True) > 0.8


def test_the_rounding_of_tiny_angles_stays_within_the_floor(small_cells):
    """Among nearly parallel rows of large counts, the space's own distances err more than the product."""
    points = np.array([140_003, 150_011, 130_007]) + np.random.default_rng(0).integers(2, size=(150, 3))
    space = space_of(points, "cosine")
    check_bounds(space, split_into_cells(embedding_of(space), np.arange(150), Driver()), quantised=False)
