"""Each known convention, on an input small enough to work out by hand."""

from pathlib import Path

import numpy as np
import pytest

from indicatrix.subject import Subject
from indicatrix_conformance import Request
from indicatrix_conformance.conventions import CONVENTIONS

RULES = {each.name: each.rule for each in CONVENTIONS}
BY_HAND = [
    # The centroids are 1 and 11, and the widest class spans 2.
    ("centroid_separation", "dunn_index", [0, 2, 10, 12], "aabb", {}, 5),
    # A perfect layout has qnx = 1 throughout, and its lcmc peaks at K = 1.
    ("one_more_term", "q_global", [0, 1, 3], "aab", {}, 1 / 2),
    ("lcmc_curve", "q_local", [0, 1, 3], "aab", {}, 1 - 1 / 2),
    # The votes of the two nearest are ba, aa, ba and ab.
    ("tied_vote_correct", "classification_error", [0, 1, 3, 7], "abab", {"k": 2}, 1 / 4),
    ("tied_vote_to_first_label", "classification_error", [0, 1, 3, 7], "abab", {"k": 2}, 2 / 4),
    # The point at 2 lies midway between the centroids 1 and 3.
    ("first_centroid", "distance_consistency", [0, 2, 2.5, 3.5], "bbaa", {}, 3 / 4),
    ("lone_point_perfect", "silhouette", [0, 1, 5], "aab", {}, (4 / 5 + 3 / 4 + 1) / 3),
    ("one_without_spread", "calinski_harabasz", [0, 0, 4, 4], "aabb", {}, 1),
    # The spreads are 1, 2 and 1, and the third centroid is 10 from the other two.
    ("shared_centroid_skipped", "davies_bouldin", [-1, 1, -2, 2, 9, 11], "aabbcc", {}, (0.2 + 0.3 + 0.3) / 3),
    # The points' mean distances to their classmates are 1.5, 1, 1.5, 4 and 4.
    ("points_weighed_alike", "average_between_within", [0, 1, 2, 10, 14], "aaabb", {}, 11 / 2.4),
]


@pytest.mark.parametrize(("name", "measure", "points", "labels", "options", "expected"), BY_HAND)
@pytest.mark.parametrize("unit", [1, 2.0**-600])
def test_a_convention_gives_its_own_value(name, measure, points, labels, options, expected, unit):
    line = unit * np.array(points, dtype=float)[:, None]
    request = Request(measure, line, line, np.array(list(labels)), options)
    assert RULES[name](Subject().compute, request).value == pytest.approx(expected)
    assert Subject().compute(request).value != pytest.approx(expected)


def test_a_floor_on_probabilities_matters_only_where_they_fall_below_it():
    data = np.random.default_rng(0).normal(size=(40, 3))
    ask, floored = Subject().compute, RULES["floored_probabilities"]
    mild, stretched = (Request("nerv", data, scale * data[:, :2]) for scale in (0.5, 20))
    assert floored(ask, mild).value == pytest.approx(ask(mild).value, rel=1e-6)
    assert floored(ask, stretched).value < np.log(1e12) < ask(stretched).value


def test_the_manual_names_every_convention():
    manual = (Path(__file__).parents[2] / "docs/migrating.md").read_text("utf-8")
    assert not [name for name in RULES if f"`{name}`" not in manual]
