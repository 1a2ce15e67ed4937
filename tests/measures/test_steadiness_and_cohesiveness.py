import numpy as np
import pytest

import indicatrix as ix

NAMES = ["steadiness", "cohesiveness"]
both = pytest.mark.parametrize("name", NAMES)

rng = np.random.default_rng(0)
GROUP = np.repeat(np.arange(4), 40)
PLANE = rng.normal(size=(160, 2))
APART = PLANE + 30 * GROUP[:, None]
TWO_MERGED = PLANE + 30 * np.maximum(GROUP, 1)[:, None]


def test_a_false_group_lowers_steadiness_and_a_split_one_cohesiveness():
    merged = ix.evaluate(APART, TWO_MERGED, measures=NAMES)
    split = ix.evaluate(TWO_MERGED, APART, measures=NAMES)
    assert merged["steadiness"].value < split["steadiness"].value - 0.1
    assert split["cohesiveness"].value < merged["cohesiveness"].value - 0.1


def test_loads_fall_on_the_merged_groups_and_add_up_to_the_loss():
    score = ix.steadiness(APART, TWO_MERGED)
    loads = score.details["loads"]
    assert loads.sum() == pytest.approx(1 - score.value)
    assert loads[GROUP < 2].sum() > 0.9 * loads.sum() > 0


@both
@pytest.mark.parametrize("strategy", ["dbscan", "kmeans", "3-means"])
def test_a_seed_gives_the_same_bits_for_any_workers_and_row_order(name, strategy):
    if strategy != "dbscan":
        pytest.importorskip("sklearn")
    rng = np.random.default_rng(1)
    data, layout, rows = rng.integers(0, 2, (120, 6)), rng.normal(size=(120, 2)), rng.permutation(120)
    score, options = getattr(ix, name), {"iteration": 12, "clustering_strategy": strategy}
    first = score(data, layout, workers=1, **options)
    second = score(data[rows], layout[rows], workers=3, **options)
    assert (first.value, first.stderr) == (second.value, second.stderr)
    assert np.array_equal(first.details["loads"][rows], second.details["loads"])
    assert score(data, layout, seed=1, **options).value != first.value


@both
def test_together_is_the_same_as_alone(name):
    assert ix.evaluate(APART, PLANE, measures=NAMES)[name].value == getattr(ix, name)(APART, PLANE).value


@both
def test_the_standard_error_is_the_spread_over_seeds(name):
    scores = [getattr(ix, name)(APART, PLANE, iteration=50, seed=seed) for seed in range(60)]
    spread = np.std([score.value for score in scores], ddof=1)
    assert np.mean([score.stderr for score in scores]) == pytest.approx(spread, rel=0.3)


@both
def test_a_copy_is_perfect_and_a_collapse_undefined(name):
    assert getattr(ix, name)(APART, 2 * APART).value == 1
    with pytest.raises(ix.UndefinedError):
        getattr(ix, name)(APART, np.zeros((160, 2)))


def test_one_neighbour_draws_no_cluster():
    with pytest.raises(ix.UndefinedError, match="Raise k"):
        ix.steadiness(APART, PLANE, k=1)


@pytest.mark.parametrize(
    "option",
    [
        {"k": 160},
        {"iteration": 0},
        {"alpha": 0},
        {"walk_num_ratio": 1e308},
        {"clustering_strategy": "0-means"},
    ],
)
def test_a_bad_option_is_named(option):
    with pytest.raises(ix.InputError, match=f"{next(iter(option))}="):
        ix.steadiness(APART, PLANE, **option)


def test_more_points_than_the_limit_are_refused():
    with pytest.raises(ix.InputError, match=r"30,000.*subset"):
        ix.cohesiveness(np.arange(30_001), np.arange(30_001))


def test_the_interval_is_the_normal_one():
    score = ix.steadiness(APART, TWO_MERGED)
    reach = 1.959964 * score.stderr
    assert score.interval == pytest.approx((score.value - reach, score.value + reach))


def test_a_walk_one_step_past_the_limit_is_refused():
    with pytest.raises(ix.InputError, match="walks of 10,001 steps"):
        ix.steadiness(APART, APART, walk_num_ratio=10_001.5 / 160, iteration=1)
