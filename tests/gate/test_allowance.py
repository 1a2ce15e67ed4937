import math

import numpy as np
import pytest

from indicatrix.gate.allowance import least_allowed, pooled_spread, spread_factor


@pytest.mark.parametrize("n_layouts", [3, 10])
def test_normal_scores_fail_at_the_stated_rate(n_layouts):
    scores = np.random.default_rng(0).normal(size=(10_000, n_layouts + 1))
    factor = spread_factor(n_layouts, 0.02)
    rate = np.mean([row[0] < least_allowed(row[1:].tolist(), factor, 0) for row in scores])
    assert rate == pytest.approx(0.02, abs=0.005)


def test_the_floor_holds_when_seeds_agree():
    assert least_allowed([1.0] * 10, 6, 0.05) == pytest.approx(0.95)


def test_an_accepted_score_always_passes():
    assert least_allowed([0.2] + [0.9] * 99, 4, 0) <= 0.2


@pytest.mark.parametrize(
    ("merits", "limit"),
    [([math.inf] * 3, math.inf), ([math.inf, 4, 6], 5 - 2 * math.sqrt(2)), ([-math.inf, 4, 6], -math.inf)],
)
def test_infinite_scores(merits, limit):
    assert least_allowed(merits, 2, 0) == pytest.approx(limit)


def test_pooled_spread():
    assert pooled_spread([[1, 1, 1], [0, 2, 4]]) == pytest.approx(math.sqrt(2))
