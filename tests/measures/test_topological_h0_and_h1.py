import numpy as np
import pytest

import indicatrix as ix

both = pytest.mark.parametrize("name", ["topological_h0", "topological_h1"])


def ring(turn):
    angles = np.linspace(0, turn, 60, endpoint=False)
    return np.column_stack([np.cos(angles), np.sin(angles)])


def test_degree_0_by_hand():
    data, layout = [0, 1, 4], [0, 2, 8.5]
    score = ix.topological_h0(data, layout, normalize=False)
    assert score.details["data_diagram"].tolist() == [[0, 1], [0, 3]]
    assert score.details["layout_diagram"].tolist() == [[0, 2], [0, 6.5]]
    assert score.value == 3.25
    assert score.local == pytest.approx(np.array([1, 4.5, 3.5]) / 9)
    assert ix.topological_h0(data, layout, distance="wasserstein", normalize=False).value == pytest.approx(
        4.5
    )
    assert ix.topological_h0(data, layout).value == pytest.approx(1 / 4 - 2 / 8.5)


def test_cutting_a_circle_loses_its_loop():
    score = ix.topological_h1(ring(2 * np.pi), ring(np.pi))
    assert len(score.details["layout_diagram"]) == 0
    assert score.value == pytest.approx((np.sqrt(3) / 2 - np.sin(np.pi / 60)) / 2)


@both
@pytest.mark.parametrize("scale", [1e-170, 1e-9, 1e160])
def test_scale_matters_only_without_normalising(name, scale):
    data, score = np.random.default_rng(0).normal(size=(50, 4)), getattr(ix, name)
    layout = data[:, :2]
    assert score(data * scale, layout).value == pytest.approx(score(data, layout).value)
    plain = score(data, layout, normalize=False).value
    assert score(data * scale, layout * scale, normalize=False).value / scale == pytest.approx(plain)


@both
def test_tied_data_scores_the_same_in_any_order(name):
    rng = np.random.default_rng(0)
    data, layout, rows = rng.integers(0, 2, (80, 7)), rng.integers(0, 9, (80, 2)), rng.permutation(80)
    first, second = getattr(ix, name)(data, layout), getattr(ix, name)(data[rows], layout[rows], workers=1)
    assert first.value == second.value > 0
    if first.local is not None:
        assert np.array_equal(np.sort(first.local), np.sort(second.local))


@both
def test_a_copy_is_perfect_and_a_collapse_undefined(name):
    assert getattr(ix, name)(ring(6), ring(6)).value == 0
    with pytest.raises(ix.UndefinedError):
        getattr(ix, name)(ring(6), np.zeros((60, 2)))


def test_an_order_without_the_wasserstein_distance_is_refused():
    with pytest.raises(ix.InputError, match="distance='wasserstein'"):
        ix.topological_h0(ring(6), ring(3), p=2)


def test_degree_1_refuses_more_points_than_its_limit():
    with pytest.raises(ix.InputError, match=r"10,000.*subset"):
        ix.topological_h1(np.arange(10_001), np.arange(10_001))
