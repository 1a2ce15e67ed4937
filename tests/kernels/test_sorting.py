import numpy as np
import pytest

from indicatrix.kernels.sorting import stable_order


def crowded_rows(n):
    random = np.random.default_rng(n)
    uniform = random.random(n)
    return np.array(
        [
            uniform,
            np.zeros(n),
            np.ones(n),
            np.round(3 * uniform),
            1 + np.round(40 * uniform) * 2.0**-52,
            np.exp(1400 * uniform - 700),
            np.where(uniform < 0.01, 1e300, 1 + 1e-9 * uniform),
            np.where(uniform < 0.5, 0.0, 5e-324),
        ]
    )


@pytest.mark.parametrize("n", [1, 2, 25, 26, 1000, 70_000])
def test_rows_sort_stably_however_their_values_crowd(n):
    values = crowded_rows(n)
    assert np.array_equal(stable_order(values), np.argsort(values, axis=1, kind="stable"))
