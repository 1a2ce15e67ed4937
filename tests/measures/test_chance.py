"""Declared chance is what real shuffles score."""

from itertools import permutations

import numpy as np
import pytest

import indicatrix as ix
from indicatrix.scoring import requests
from tests.samples import blobs, coarse, direct_distances, order_by

SHUFFLES = 150


def tied_layout_only(n):
    data, layout, labels = blobs(n)
    rows = np.argsort(np.linalg.norm(data - data.mean(axis=0), axis=1))
    return data[rows], np.sign(layout - layout.mean(axis=0))[rows], np.sort(labels // 3)


@pytest.mark.parametrize("order", ["content", "input"])
@pytest.mark.parametrize("sample", [blobs, coarse, tied_layout_only])
def test_chance_matches_shuffling(sample, order, monkeypatch):
    data, layout, labels = sample(160)
    declared = {
        name: s
        for name, s in ix.evaluate(data, layout, labels, "all", k=8, order=order).items()
        if s.chance is not None
    }
    random = np.random.default_rng(1)
    layouts = {str(shuffle): random.permutation(layout) for shuffle in range(SHUFFLES)}
    # As a set, so that a shuffle on which a measure is undefined is skipped.
    monkeypatch.setitem(requests.SETS, "declared", tuple(declared))
    reports = ix.compare(data, layouts, labels, "declared", k=8, order=order).values()
    for name, score in declared.items():
        values = [report[name].value for report in reports if name in report]
        noise = np.hypot(np.std(values) / np.sqrt(len(values)), score.chance_stderr or 0)
        # A closed form is allowed the 1e-3 by which ties may move it unannounced.
        allowance = 4 * noise + (3e-3 if score.chance_is_estimate else 1e-3)
        assert score.chance == pytest.approx(np.mean(values), abs=allowance), name


def test_ties_in_both_spaces_raise_chance_and_mark_it_as_an_estimate():
    tied, plain = ix.trustworthiness(*coarse(600)[:2]), ix.trustworthiness(*blobs(600)[:2])
    assert tied.chance_is_estimate
    assert tied.chance > plain.chance + 0.03
    assert not plain.chance_is_estimate
    curve = ix.curves(*coarse(600)[:2])["trustworthiness"]
    assert curve.chance[19] == pytest.approx(tied.chance)


def test_trustworthiness_chance_is_not_flat():
    curve = ix.curves(*blobs(200)[:2])["trustworthiness"]
    assert (curve.k[curve.chance.argmax()], round(curve.chance.max(), 3), curve.k_max) == (66, 0.554, 100)


def test_neighborhood_hit_chance_is_not_the_largest_class():
    labels = np.repeat(np.arange(11), [100] + [10] * 10)
    assert ix.neighborhood_hit(blobs(200)[1], labels).chance == pytest.approx(10800 / 39800)


@pytest.mark.parametrize("k", [1, 2, 4, 5])
def test_neighborhood_hit_chance_in_input_order_is_the_mean_over_every_shuffle(k):
    layout, labels = np.array([0.0, 0, 0, 1, 1, 2]), np.array([0, 0, 0, 0, 1, 1])
    hits = []
    for shuffled in permutations(layout):
        nearest = order_by(direct_distances(np.array(shuffled)[:, None]))[:, 1 : k + 1]
        hits.append(np.mean(labels[nearest] == labels[:, None]))
    chance = ix.neighborhood_hit(layout, labels, k=k, order="input").chance
    assert chance == pytest.approx(np.mean(hits), rel=1e-12)


def test_every_core_measure_shows_chance_unasked():
    report = ix.evaluate(*blobs())
    assert not report.skipped
    assert all(score.chance is not None for score in report.values())


@pytest.mark.parametrize("name", ["residual_variance", "distance_consistency", "davies_bouldin", "stress"])
def test_shuffles_estimate_chance_with_its_spread(name):
    data, layout, labels = blobs(80)
    score = ix.evaluate(data, layout, labels, [name], shuffles=200)[name]
    random = np.random.default_rng(2)
    values = [ix.evaluate(data, random.permutation(layout), labels, [name])[name].value for _ in range(200)]
    level = np.median(values) if score.measure.heavy_tailed else np.mean(values)
    assert score.chance_is_estimate
    assert score.chance == pytest.approx(level, abs=5 * score.chance_stderr)
    assert score.chance_stderr < score.chance_spread / 10


def test_shuffles_leave_a_closed_form_alone():
    score = ix.pearson_r(*blobs(50)[:2], shuffles=5)
    assert (score.chance, score.chance_is_estimate) == (0, False)


@pytest.mark.parametrize("name", ["distance_to_measure", "kl_divergence", "class_aware_continuity"])
def test_closed_form_chance_is_the_mean_over_every_shuffle(name):
    random, labels = np.random.default_rng(3), [0, 0, 0, 1, 1]
    data, layout = random.normal(size=(5, 3)), random.normal(size=(5, 2))
    scores = [ix.evaluate(data, layout[list(p)], labels, [name], k=2)[name] for p in permutations(range(5))]
    assert scores[0].chance == pytest.approx(np.mean([score.value for score in scores]), abs=1e-12)


@pytest.mark.parametrize("name", ["gap_index", "kl_divergence", "distance_to_measure"])
def test_chance_exposes_noise_that_outscores_a_real_layout(name):
    random, labels = np.random.default_rng(0), np.repeat(np.arange(4), [400, 120, 50, 30])
    centres = random.normal(size=(4, 2)) * 3
    layout = centres[labels] + random.normal(0, 0.1, (600, 2))
    data = np.hstack([layout, random.normal(size=(600, 100))])
    real, noise = (getattr(ix, name)(data, drawn) for drawn in (layout, random.random((600, 2))))
    assert noise.value < real.value < real.chance
    assert noise.value == pytest.approx(noise.chance, rel=0.1)


def test_a_chance_level_that_no_shuffle_moves_is_the_score_itself():
    """Wherever the one odd label falls, it misses and all the others hit. The closed form would say 3/4."""
    score = ix.neighborhood_hit(np.repeat([[0.0, 0], [1, 0]], 4, axis=0), [0] * 7 + [1], k=1)
    assert score.chance == score.value == 7 / 8
