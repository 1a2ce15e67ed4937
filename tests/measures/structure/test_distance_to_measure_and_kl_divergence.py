import pytest

import indicatrix as ix
from tests.samples import blobs


@pytest.mark.parametrize("sigma", [1e-300, 1e300])
def test_a_kernel_that_sees_nothing_or_everything_finds_even_densities(sigma):
    assert ix.kl_divergence(*blobs(40)[:2], sigma=sigma).value == 0
