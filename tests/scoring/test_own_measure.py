import numpy as np
import pytest
from scipy import sparse
from scipy.spatial.distance import cdist

import indicatrix as ix

RANDOM = np.random.default_rng(0)
DATA = RANDOM.integers(0, 4, size=(50, 5)).astype(float)
LAYOUT = DATA[:, :2] + RANDOM.normal(size=(50, 2))
LABELS = np.array(["a", "b"])[np.arange(50) % 2]
UNIT = {"direction": "higher", "range": (0, 1)}


@ix.own_measure(**UNIT, local_kind="mean")
def recall(data_neighbours, layout_neighbours):
    """Neighbours kept.

    Not part of the summary.
    """
    return (data_neighbours[:, :, None] == layout_neighbours[:, None, :]).any(axis=2).mean(axis=1)


@ix.own_measure(direction="lower", range=(0, np.inf), local_kind="weighted-mean", scale_dependent=True)
def drift(data, layout, labels, favourite="a"):
    return np.abs(data[:, 0] - layout[:, 0]), np.where(labels == favourite, 3.0, 1.0)


@ix.own_measure(direction="lower", range=(0, np.inf), local_kind="share")
def my_stress(data_distances, layout_distances):
    errors = ((data_distances - layout_distances) ** 2).sum(axis=1)
    return np.sqrt(errors.sum() / (data_distances**2).sum()), errors / errors.sum()


@pytest.mark.parametrize(("own", "built_in"), [(recall, "qnx"), (my_stress, "stress")])
@pytest.mark.parametrize("metric", ["euclidean", "manhattan", "precomputed"])
def test_a_rewritten_built_in_agrees_point_by_point(own, built_in, metric):
    data = cdist(DATA, DATA) if metric == "precomputed" else DATA
    report = ix.evaluate(data, LAYOUT, measures=[own, built_in], k=6, metric=metric)
    assert report[own.name].value == pytest.approx(report[built_in].value, rel=1e-12)
    np.testing.assert_allclose(report[own.name].local, report[built_in].local, rtol=1e-10)


@pytest.mark.parametrize("form", [np.float32, np.ndarray.tolist, np.asfortranarray, sparse.csr_array])
def test_a_weighted_mean_is_the_same_for_any_form_of_input(form):
    score = drift(form(DATA), LAYOUT, LABELS, favourite="b")
    gaps, weights = np.abs(DATA[:, 0] - LAYOUT[:, 0]), np.where(LABELS == "b", 3, 1)
    assert score.value == pytest.approx(np.average(gaps, weights=weights))
    np.testing.assert_array_equal(score.local, gaps)
    np.testing.assert_array_equal(score.weights, weights)
    ix.check_contract(score)


def test_arrays_come_in_the_callers_units():
    assert drift(DATA * 1e160, LAYOUT * 1e160, LABELS).value == pytest.approx(
        1e160 * drift(DATA, LAYOUT, LABELS).value
    )


def test_even_a_function_that_depends_on_row_order_does_not_see_the_inputs():
    first = ix.own_measure(direction="none", range=(-99, 99), name="first")(lambda data, layout: layout[0, 0])
    rows = np.random.default_rng(1).permutation(50)
    assert first(DATA, LAYOUT).value == first(DATA[rows], LAYOUT[rows]).value
    assert first(DATA, LAYOUT, order="input").value == LAYOUT[0, 0]


def test_shuffles_compare_and_saving(tmp_path):
    comparison = ix.compare(
        DATA, {"near": LAYOUT, "far": LAYOUT[::-1]}, LABELS, [recall, drift], 6, shuffles=60
    )
    assert comparison.winners == {"recall": ("near",), "drift": ("near",)}
    score = comparison["near"]["recall"]
    assert score.chance == pytest.approx(6 / 49, abs=4 * score.chance_stderr)
    assert (score.measure.tier, score.measure.summary) == (3, "Neighbours kept.")
    comparison["near"].save(tmp_path / "near.json")
    loaded = ix.load_report(tmp_path / "near.json")
    assert loaded.to_dict() == comparison["near"].to_dict()
    assert ix.Comparison({"near": loaded, "far": comparison["far"]}).winners == comparison.winners


def test_defaults_chance_and_sampling():
    @ix.own_measure(direction="higher", range=(0, 50), chance=2)
    def size(layout_neighbours, k=3):
        return layout_neighbours.shape[1]

    assert (size(LAYOUT).value, size(LAYOUT, k=9).value, size(LAYOUT).chance) == (3, 9, 2)
    assert ix.evaluate(DATA, LAYOUT, measures=["core", size], sample=20)["size"].stderr is None
    with pytest.raises(ix.InputError, match="limit is 49"):
        size(LAYOUT, k=50)


def test_partial_means_and_sums():
    def right_half(layout):
        return np.where(layout[:, 0] > 1, 0.5, np.nan)

    assert ix.own_measure(**UNIT, local_kind="partial-mean")(right_half)(LAYOUT).value == 0.5
    assert (
        ix.own_measure(**UNIT, local_kind="sum")(lambda layout: np.full(50, 1 / 64))(LAYOUT).value == 50 / 64
    )


@pytest.mark.parametrize(
    ("kind", "result", "message"),
    [
        ("none", 1.5, "outside the range"),
        ("none", np.ones(50), "needs a number"),
        ("none", None, "returned a NoneType"),
        ("mean", np.ones(49), r"shape \(49,\) for 50 points"),
        ("mean", (0.5, np.ones(50)), "different shapes"),
        ("mean", np.r_[2.0, np.zeros(49)], "outside 0 to 1"),
        ("mean", np.r_[np.nan, np.zeros(49)], "partial-mean"),
        ("share", (0.5, np.ones(50)), "shares sum to 50"),
        ("weighted-mean", np.ones(50), "needs a pair"),
        ("weighted-mean", (np.ones(50), np.r_[-1.0, np.ones(49)]), "not negative"),
        ("weighted-mean", (np.ones(50), np.zeros(50)), "no point has any weight"),
    ],
)
def test_a_broken_contract_is_refused(kind, result, message):
    with pytest.raises(ix.InputError, match=message):
        ix.own_measure(**UNIT, local_kind=kind)(lambda layout: result)(LAYOUT)


@pytest.mark.parametrize(
    ("function", "facts", "message"),
    [
        (lambda X, Y: 0, {}, "does not read the layout"),
        (lambda layout, width: 0, {}, "'width'"),
        (lambda layout, seed=1: 0, {}, "'seed'"),
        (lambda layout: 0, {"name": "stress"}, "built-in name"),
        (lambda layout: 0, {"chance": 2}, "chance=2"),
        (lambda layout: 0, {"range": 1}, "range=1 is not two numbers"),
        (lambda layout: 0, {"local_kind": "average"}, "local_kind='average'"),
    ],
)
def test_a_bad_declaration_is_refused(function, facts, message):
    with pytest.raises(ix.InputError, match=message):
        ix.own_measure(**UNIT | facts)(function)


def test_inputs_are_protected_and_limits_come_first():
    with pytest.raises(ValueError, match="read-only"):
        ix.own_measure(**UNIT)(lambda layout: layout.fill(0))(LAYOUT)
    with pytest.raises(ix.InputError, match="limit of 10,000"):
        my_stress(np.arange(10_001), np.arange(10_001))
    with pytest.raises(ix.UndefinedError, match="data_distances instead"):
        drift(DATA, LAYOUT, LABELS, metric="manhattan")
