"""The filtered product finds what brute force finds, and skips most of the work where it can."""

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from indicatrix import thresholds
from indicatrix.search import tiles
from indicatrix.search.driver import Driver
from indicatrix.search.search import Search
from tests.search.hard_inputs import KINDS, brute_force, hard_points, space_of

pytestmark = pytest.mark.usefixtures("small_cells")


def check_search(space, rows, k, ranks):
    order = brute_force(space)[0][rows]
    targets = order[:, ranks].astype(np.int32, order="C")
    found = Search(space).filtered(rows, k, targets, Driver())
    assert np.array_equal(found.nearest, order[:, 1 : k + 1])
    assert (found.ranks == ranks).all()


@pytest.mark.parametrize("metric", ["euclidean", "cosine", "correlation"])
@pytest.mark.parametrize("kind", KINDS)
def test_neighbours_and_ranks_are_those_of_brute_force(kind, metric):
    space, everyone = space_of(hard_points(kind, 300, 33), metric), np.arange(300)
    check_search(space, everyone, 9, [])
    check_search(space, everyone, 0, [7, 1, 2, 30, 7])
    check_search(space, everyone[::3], 20, [1, 150, 299])


@settings(max_examples=60, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.sampled_from(list(KINDS)), st.integers(2, 260), st.integers(3, 80), st.integers(0, 99), st.data())
def test_any_shape_and_any_queries(kind, n, width, seed, data):
    rows = np.arange(n)[:: data.draw(st.sampled_from([1, 1, 2, 50]))]
    ranks = data.draw(st.lists(st.integers(1, n - 1), max_size=4))
    k = data.draw(st.integers(0 if ranks else 1, min(n - 1, 96)))
    check_search(space_of(hard_points(kind, n, width, seed)), rows, k, ranks)


@pytest.mark.parametrize(
    ("kind", "given_up"),
    [("cloud", False), ("offset", False), ("huge", False), ("copies", False), ("crowds of copies", True)],
)
def test_only_queries_with_crowds_of_ties_are_scanned(kind, given_up, monkeypatch):
    monkeypatch.setattr(thresholds.GIVEN_UP_QUERIES, "sides_taken", set())
    check_search(space_of(hard_points(kind, 300, 33)), np.arange(300), 5, [])
    assert thresholds.GIVEN_UP_QUERIES.sides_taken == {given_up}


def test_ranks_among_crowds_of_ties_are_scanned_and_others_are_not(monkeypatch):
    for kind, given_up in ("cloud", False), ("binary", True):
        monkeypatch.setattr(thresholds.GIVEN_UP_QUERIES, "sides_taken", set())
        check_search(space_of(hard_points(kind, 300, 12)), np.arange(300), 0, [100, 150])
        assert thresholds.GIVEN_UP_QUERIES.sides_taken == {given_up}


@pytest.mark.parametrize(("kind", "most"), [("cloud", 0.6), ("clusters", 0.2), ("line", 0.15)])
def test_symmetry_and_pruning_spare_most_products(kind, most, monkeypatch):
    multiplied, multiply = [], tiles.multiply

    def counting(queries, rows, references, *others):
        multiplied.append(len(queries if rows is None else rows) * len(references))
        return multiply(queries, rows, references, *others)

    monkeypatch.setattr(tiles, "multiply", counting)
    check_search(space_of(hard_points(kind, 800, 33)), np.arange(800), 5, [])
    assert sum(multiplied) < most * 800**2
