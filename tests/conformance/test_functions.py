"""Plain functions as a subject."""

import numpy as np
import pytest

from indicatrix_conformance import Request, Unavailable, Unsupported
from indicatrix_conformance.functions import Functions
from indicatrix_conformance.transport.subjects import split_command

FACTS = {
    "hit": {"needs": ["layout", "labels"], "options": {"k": "None", "weight": "0.5"}, "local_kind": "mean"}
}


def answer(function, **options):
    subject = Functions({"hit": function}, FACTS)
    subject.describe()
    return subject.compute(Request("hit", np.zeros((3, 5)), np.ones((3, 2)), np.arange(3), options))


@pytest.mark.parametrize(
    "function",
    [
        lambda layout, labels, k: layout.sum() + labels.sum() + k,
        lambda layout, labels, *, n_neighbors=5: layout.sum() + labels.sum() + n_neighbors,
        lambda *inputs, **options: sum(map(np.sum, inputs)) + options.pop("k") + len(options),
    ],
)
def test_it_gets_the_inputs_that_the_measure_needs_and_k(function):
    assert answer(function, k=2, order="input", weight=0.5).value == 6 + 3 + 2


def test_an_option_is_passed_on_or_else_the_case_is_unsupported():
    assert answer(lambda layout, labels, k, weight: weight, k=1, weight=0.2).value == 0.2
    with pytest.raises(Unsupported, match="takes no weight="):
        answer(lambda layout, labels, k, **ignored: 1, k=1, weight=0.2)
    with pytest.raises(Unsupported, match="missing a required argument: 'weight'"):
        answer(lambda layout, labels, k, weight: weight, k=1)


def test_a_value_for_each_point_gives_the_mean():
    found = answer(lambda layout, labels, k: labels, k=1)
    assert (found.value, list(found.local)) == (1, [0, 1, 2])


def test_only_a_value_error_is_a_refusal():
    assert "invalid literal" in answer(lambda layout, labels, k: int("x"), k=1).refused
    with pytest.raises(ZeroDivisionError):
        answer(lambda layout, labels, k: 1 / 0, k=1)


@pytest.mark.parametrize(
    ("function", "words"),
    [
        (lambda layout, labels, size=5: 0, r"as f\(layout, labels, k=k\).*Wrap it"),
        (lambda data, layout, labels, k: 0, "missing a required argument"),
        ("math:nothing", "names no function"),
        ("math:pi", "is not callable"),
    ],
)
def test_a_function_that_no_case_could_call_is_refused_at_once(function, words):
    with pytest.raises(Unavailable, match=words):
        Functions({"hit": function}, FACTS).describe()


def test_a_windows_path_keeps_its_backslashes():
    text = r'"C:\Program Files\R\Rscript.exe" C:\Users\O' + "'" + r"Neil\subject.R #1"
    expected = [r"C:\Program Files\R\Rscript.exe", r"C:\Users\O'Neil\subject.R", "#1"]
    assert split_command(text, windows=True) == expected
    assert split_command(r"node my\ file.mjs 'a b'", windows=False) == ["node", "my file.mjs", "a b"]
