import numpy as np
import pytest

from indicatrix_conformance.difference import Incomparable, difference, statistical_band

NAN, INF = np.nan, np.inf


@pytest.mark.parametrize(
    ("quantity", "subject", "expected", "error"),
    [
        ("value", 0.5, 0.25, 0.25),
        ("value", 110, 100, 0.1),
        ("value", INF, INF, 0),
        ("value", 1, INF, INF),
        ("local", [NAN, 1], [NAN, 1], 0),
        ("local", [0, 1], [NAN, 1], INF),
        ("curve", [1, 2, 3, 4], [NAN, 2, 3], 0),
        ("curve", [1, 2, 3, 4], [NAN, 2, 4], 0.25),
        ("diagram", [[0.1, 0.5], [0.2, 0.3]], [[0.2, 0.3], [0.1, 0.5]], 0),
        ("diagram", [[0.1, 0.5], [0.2, 0.5 + 1e-9]], [[0.2, 0.5], [0.1, 0.5 + 1e-9]], 1e-9),
        ("diagram", [[0.1, 0.5], [0.1, 0.5]], [[0.1, 0.5]], 0.4),
        ("diagram", [], [[0.1, 0.3]], 0.2),
        ("diagram", [], [], 0),
        ("vertices", [[1, 0], [0, 1]], [[0, 1], [1, 0]], 0),
        ("vertices", [[1, 0]], [[0, 1], [1, 0]], 0.5),
        ("edges", [[2, 1], [1, 0]], [[0, 1], [1, 2]], 0),
    ],
)
def test_errors(quantity, subject, expected, error):
    found = difference(quantity, np.array(subject, float), np.array(expected, float))
    assert found.error == pytest.approx(error, abs=1e-15)


@pytest.mark.parametrize("quantity", ["local", "curve", "diagram", "boundary", "edges"])
@pytest.mark.parametrize("shape", [(), (0,), (2,), (3,), (3, 0), (3, 1), (3, 3), (3, 2, 1)])
def test_an_answer_of_any_shape_gets_a_verdict(quantity, shape):
    expected = np.arange(1.0, 7).reshape(-1 if quantity in ("local", "curve") else (3, 2))
    try:
        assert difference(quantity, np.ones(shape), expected).error > 0.1
    except Incomparable as unfit:
        assert unfit.trouble == "wrong shape"  # noqa: PT017


def test_a_short_curve_is_a_wrong_shape():
    with pytest.raises(Incomparable, match="shape"):
        difference("curve", np.ones(2), np.ones(3))


def test_the_band_is_welchs_interval():
    from scipy.stats import ttest_ind

    first, second = np.random.default_rng(0).standard_normal((2, 12)) * [[1], [3]]
    interval = ttest_ind(first, second, equal_var=False).confidence_interval(0.9999)
    assert statistical_band(first, second) == pytest.approx((interval.high - interval.low) / 2)


@pytest.mark.parametrize("sides", [([[1, 3]], []), ([], [[1, 3]])])
def test_an_unmatched_bar_shows_the_two_numbers_that_its_error_comes_from(sides):
    found = difference("diagram", *(np.array(side, dtype=float) for side in sides))
    assert {found.subject, found.expected} == {1, 3}
    assert found.error == 2 / found.expected
