import numpy as np
import pytest

import indicatrix as ix

NAN = np.nan


def score_of(kind, value, local, weights=None):
    measure = ix.Measure(
        name="toy", family="toy", summary="", direction="higher", range=(0, 1), local_kind=kind, compute=print
    )
    local, weights = (
        None if values is None else np.array(values, dtype=float) for values in (local, weights)
    )
    return ix.Score(measure=measure, value=value, local=local, weights=weights)


@pytest.mark.parametrize(
    ("kind", "local", "weights"),
    [
        ("mean", [0.25, 0.75], None),
        ("weighted-mean", [0, 0.75], [1, 2]),
        ("partial-mean", [0.25, NAN, 0.75], None),
        ("share", [0.1, 0.9], None),
        ("sum", [0.2, 0.3], None),
        ("none", None, None),
    ],
)
def test_each_kind_accepts_its_own_and_refuses_another_value(kind, local, weights):
    ix.check_contract(score_of(kind, 0.5, local, weights))
    with pytest.raises(ix.InputError, match=f"breaks its '{kind}' contract"):
        ix.check_contract(score_of(kind, 1.5 if kind in ("share", "none") else 0.6, local, weights))


@pytest.mark.parametrize(
    ("kind", "local", "weights", "message"),
    [
        ("mean", [0.5, NAN], None, "1 of 2 per-point values are NaN"),
        ("mean", [-1, 2], None, "outside 0 to 1"),
        ("mean", None, None, "no per-point values"),
        ("mean", [0.5, 0.5], [1, 1], "weights go with"),
        ("partial-mean", [NAN, NAN], None, "2 of 2"),
        ("weighted-mean", [0.5, 0.5], None, "weights go with"),
        ("weighted-mean", [0.5, 0.5], [2, -1], "not negative"),
        ("weighted-mean", [0.5, 0.5], [1], "one length"),
        ("share", [0.25, 0.25], None, "sum to 0.5"),
        ("share", [-1, 2], None, "negative"),
        ("none", [0.5, 0.5], None, "has per-point values"),
    ],
)
def test_a_breach_is_named(kind, local, weights, message):
    with pytest.raises(ix.InputError, match=message):
        ix.check_contract(score_of(kind, 0.5, local, weights))
