import itertools

import numpy as np
import pytest
from scipy.optimize import linear_sum_assignment

from indicatrix.geometry import diagram_distances
from indicatrix.geometry.diagram_distances import bottleneck, wasserstein


def bars(rng, most, tied, born_together):
    shape = (rng.integers(most + 1), 2)
    steps = rng.integers(0, 9, shape).astype(float) if tied else rng.random(shape)
    return np.cumsum(steps * [not born_together, 1], axis=1)


def costs_with_diagonal(a, b):
    costs = np.zeros((len(a) + len(b),) * 2)
    costs[: len(a), : len(b)] = np.abs(a[:, None] - b).max(axis=2)
    costs[: len(a), len(b) :] = np.diff(a) / 2
    costs[len(a) :, : len(b)] = np.diff(b).T / 2
    return costs


kinds = pytest.mark.parametrize(("tied", "born_together"), list(itertools.product([False, True], repeat=2)))


@kinds
def test_distances_are_the_best_of_every_matching(tied, born_together):
    rng = np.random.default_rng(0)
    for _ in range(150):
        a, b = (bars(rng, 3, tied, born_together) for _ in range(2))
        costs = costs_with_diagonal(a, b)
        matchings = costs[
            np.arange(len(costs)), np.array(list(itertools.permutations(range(len(costs)))), int)
        ]
        assert bottleneck(a, b) == matchings.max(axis=1, initial=0).min()
        for p in (1, 2, 3.5):
            assert wasserstein(a, b, p) == pytest.approx(
                (matchings**p).sum(axis=1).min() ** (1 / p), rel=1e-13
            )


@kinds
def test_larger_diagrams_match_an_assignment_solver(tied, born_together):
    rng = np.random.default_rng(1)
    for _ in range(25):
        a, b = (bars(rng, 80, tied, born_together) for _ in range(2))
        costs = costs_with_diagonal(a, b)
        for p in (1, 2):
            expected = (costs**p)[linear_sum_assignment(costs**p)].sum() ** (1 / p)
            assert wasserstein(a, b, p) == wasserstein(b, a, p) == pytest.approx(expected, rel=1e-12)
        distance = bottleneck(a, b)
        assert costs[linear_sum_assignment(costs > distance)].max() == distance
        assert costs[linear_sum_assignment(costs >= distance)].max() >= distance


@pytest.mark.parametrize("scale", [1e-170, 1, 1e160])
def test_a_large_power_neither_overflows_nor_vanishes(scale):
    a, b = np.array([[0, 10], [3, 4]]) * float(scale), np.array([[1, 12]]) * float(scale)
    assert wasserstein(a, b, 500) == pytest.approx(2 * scale, rel=1e-12, abs=0)


def test_a_small_distance_between_long_bars_keeps_its_digits():
    a = np.array([[0.0, 1e6], [1.0, 2e6]])
    b = a + np.array([[2.0**-30, 0], [2.0**-31, 0]])
    assert wasserstein(a, b, 1) == 3 * 2.0**-31


@pytest.mark.parametrize("p", [1, 2, np.inf])
@pytest.mark.parametrize("spread_of_births", [0, 1])
def test_pausing_for_interrupts_changes_nothing(p, spread_of_births, monkeypatch):
    a, b = np.cumsum(np.random.default_rng(0).random((2, 80, 2)) * [spread_of_births, 1], axis=2)
    unbroken = diagram_distances.wasserstein(a, b[:70], p)
    monkeypatch.setattr(diagram_distances, "STEPS_PER_CALL", 1)
    assert diagram_distances.wasserstein(a, b[:70], p) == unbroken
