import numpy as np
import pandas
import pytest

import indicatrix as ix

NAN = np.nan
LABELS = ["b", "a", "b", "a", "c"]


def score_of(kind, local, direction="higher", **fields):
    declared = ix.Measure(
        name="mine",
        family="own",
        summary="",
        direction=direction,
        range=(0, 9),
        compute=float,
        local_kind=kind,
    )
    return ix.Score(measure=declared, value=1.0, local=None if local is None else np.array(local), **fields)


def test_scores_are_averaged_by_class():
    assert score_of("mean", [1.0, 2, 3, 6, 5]).by_class(LABELS) == {"a": 4, "b": 2, "c": 5}


def test_excluded_points_do_not_count_as_zero():
    found = score_of("partial-mean", [1.0, NAN, 3, 6, NAN]).by_class(LABELS)
    assert found == pytest.approx({"a": 6, "b": 2, "c": NAN}, nan_ok=True)


def test_weights_count_by_class_and_a_weightless_point_is_never_worst():
    score = score_of("weighted-mean", [1.0, 2, 3, 6, 0], weights=np.array([3.0, 1, 1, 1, 0]))
    assert score.by_class(LABELS) == pytest.approx({"a": 4, "b": 1.5, "c": NAN}, nan_ok=True)
    assert score.worst(2) == {0: 1, 1: 2}


@pytest.mark.parametrize("kind", ["share", "sum"])
def test_parts_are_added_by_class_unless_asked_per_point(kind):
    score = score_of(kind, [0.125, 0.25, 0.125, 0.25, 0.25], "lower")
    assert score.by_class(LABELS) == {"a": 0.5, "b": 0.25, "c": 0.25}
    assert score.by_class(LABELS, per_point=True) == {"a": 0.25, "b": 0.125, "c": 0.25}


@pytest.mark.parametrize(
    ("kind", "direction", "rows"),
    [
        ("partial-mean", "higher", [3, 0, 2]),
        ("partial-mean", "lower", [2, 0, 3]),
        ("share", "higher", [2, 0, 3]),
    ],
)
def test_the_worst_points_follow_direction_and_kind(kind, direction, rows):
    assert list(score_of(kind, [0.3, NAN, 0.6, 0.1], direction).worst()) == rows


def test_what_a_kind_does_not_allow_is_refused():
    with pytest.raises(ix.InputError, match="no per-point values"):
        score_of("none", None).by_class(LABELS)
    with pytest.raises(ix.InputError, match="no direction"):
        score_of("mean", [1.0, 2], "none").worst()
    with pytest.raises(ix.InputError, match="5 entries but 2 points"):
        score_of("mean", [1.0, 2]).by_class(LABELS)


def test_a_measure_without_direction_is_never_worse_than_chance():
    assert not score_of("none", None, "none", chance=0.5).worse_than_chance
    assert score_of("none", None, "lower", chance=0.5).worse_than_chance


def test_only_sampled_points_are_summarised():
    data, labels = np.random.default_rng(0).normal(size=(60, 4)), np.arange(60) % 2
    exact, sampled = (ix.rnx(data, data[:, :2], sample=sample) for sample in (None, 20))
    odd = sampled.rows[sampled.rows % 2 == 1]
    assert sampled.by_class(labels)[1] == pytest.approx(exact.local[odd].mean())
    assert sorted(sampled.worst(60)) == sampled.rows.tolist()


def test_named_labels_are_matched_by_name():
    data = pandas.DataFrame(np.random.default_rng(0).normal(size=(60, 4)), index=[f"p{i}" for i in range(60)])
    labels = pandas.Series(np.arange(60) // 20, index=data.index)
    score = ix.rnx(data, data[[0, 1]])
    assert score.by_class(labels[::-1]) == score.by_class(labels.to_numpy())
    assert score.by_class(labels[::-1], align="position") != score.by_class(labels)
