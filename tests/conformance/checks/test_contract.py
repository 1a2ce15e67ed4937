import numpy as np
import pytest

from indicatrix_conformance import Answer
from indicatrix_conformance.checks.contract import contract_breach

NAN, INF = np.nan, np.inf


@pytest.mark.parametrize(
    ("kind", "kept", "broken"),
    [
        ("mean", Answer(2, [1, 3]), Answer(1, [1, NAN])),
        ("partial-mean", Answer(1, [1, NAN]), Answer(0.5, [1, NAN])),
        ("sum", Answer(4, [1, 3]), Answer(2, [1, 3])),
        ("share", Answer(7, [0.25, 0.75]), Answer(7, [-0.25, 1.25])),
        ("weighted-mean", Answer(2.5, [1, 3], [1, 3]), Answer(2, [1, 3], [1, 3])),
        ("none", Answer(1), Answer(1, [1, 1])),
    ],
)
def test_each_per_point_kind(kind, kept, broken):
    assert not contract_breach(kept, kind, 2, required=True)
    assert contract_breach(broken, kind, 2, required=True)
