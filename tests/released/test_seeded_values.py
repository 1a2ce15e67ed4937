"""A seed must give the value that it gave in the first release, or stored baselines would move."""

import pytest

import indicatrix as ix
from tests.samples import blobs, coarse


@pytest.mark.parametrize(
    ("name", "options", "released"),
    [
        ("cohesiveness", {"iteration": 10}, 0.49125194379313886),
        ("steadiness", {"iteration": 10}, 0.41890210963976426),
        ("label_trustworthiness", {"cvm": "ch_btw"}, 0.8847072616103852),
    ],
)
def test_a_seeded_score(name, options, released):
    score = ix.evaluate(*blobs(120), measures={name: options}, seed=3)[name]
    assert score.value == pytest.approx(released, abs=1e-9)


def test_estimated_chance_levels():
    assert ix.trustworthiness(*coarse(600)[:2], k=10).chance == pytest.approx(0.6398125534671388, abs=1e-9)
    assert ix.silhouette(*blobs(120)[1:]).chance == pytest.approx(-0.07519048327255658, abs=1e-9)
