from inspect import signature

import numpy as np
import pytest

from field.judges import JUDGES, exact_score
from indicatrix_conformance import Request
from reference.naive.adapter import Adapter


def asked(measure, data, layout, labels=None):
    options = {"k": 2} if "k" in signature(JUDGES[measure]).parameters else {}
    return Request(measure, np.array(data, float), np.array(layout, float), labels, options)


def points(unit=1.0):
    data = np.random.default_rng(3).uniform(size=(11, 4))
    return data * unit, (data[:, :2] + 0.3 * data[:, 2:] ** 2) * unit, np.arange(11) % 3


@pytest.mark.parametrize("unit", [1.0, 2.0**-560, 2.0**560])
@pytest.mark.parametrize("measure", JUDGES)
def test_each_judge_agrees_with_the_transcription_in_any_units(measure, unit):
    request = asked(measure, *points(unit))
    assert exact_score(request) == pytest.approx(Adapter().compute(request).value, rel=1e-10, abs=0)


@pytest.mark.parametrize("measure", JUDGES)
def test_a_layout_at_one_spot_has_no_score(measure):
    data, layout, labels = points()
    assert exact_score(asked(measure, data, 0 * layout, labels)) is None


def test_an_offset_costs_no_digits():
    request = asked("stress", np.array([[0], [1], [3]]) + 2**50, [[0], [2], [6]])
    assert exact_score(request) == 1


def test_an_option_that_the_judge_lacks_is_not_ignored():
    assert exact_score(asked("stress", *points()).with_options(metric="cosine")) is None
