import numpy as np

from indicatrix.kernels.exponential import decay


def test_decay_is_the_exponential_to_its_last_digits():
    x = -np.concatenate([[0.0], np.geomspace(1e-20, 707, 5000)])
    np.testing.assert_allclose([decay(value) for value in x], np.exp(x), rtol=5e-16)


def test_decay_underflows_to_zero():
    assert [decay(x) for x in (-709.0, -1e300, -np.inf)] == [0, 0, 0]
