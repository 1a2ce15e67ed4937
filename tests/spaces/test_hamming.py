import numpy as np
import pytest
from scipy.sparse import csr_array
from scipy.spatial.distance import pdist, squareform

import indicatrix as ix
from indicatrix.inputs.matrix import as_matrix
from indicatrix.spaces.hamming import HammingSpace
from indicatrix.spaces.metrics import space_for
from tests.samples import same_bits

WHOLE = np.random.default_rng(0).integers(256, size=(300, 130))
BITS = WHOLE < 100


@pytest.mark.parametrize("width", [1, 63, 64, 65, 130])
@pytest.mark.parametrize(
    ("table", "tuned"),
    [
        (BITS, True),
        (np.where(BITS, -0.1, 1e300), True),
        (WHOLE % 3 - 1, True),
        (WHOLE // 16 * 17, True),
        (WHOLE // 16 * 18, False),
        (WHOLE % 3 / 2, False),
    ],
)
def test_distances_are_scipys_to_the_bit(table, tuned, width):
    table, order = table[:, :width], np.random.default_rng(1).permutation(300)
    expected = squareform(pdist(table[order].astype(float), "hamming"))
    for form in (np.asarray, csr_array):
        space = space_for(as_matrix(form(table), "data"), order, "hamming")
        assert isinstance(space, HammingSpace) == tuned
        assert np.array_equal(space.distances(np.arange(300)), expected)
        assert np.array_equal(space.pairs(np.arange(300), order), expected[np.arange(300), order])


@pytest.mark.parametrize("offset", [0, -128])
def test_packed_bits_score_as_the_bits_do(offset):
    data, layout = BITS[:, :128], BITS[:, :40]
    packed = (np.packbits(bits, axis=1).astype(int) + offset for bits in (data, layout))
    assert same_bits(
        ix.evaluate(*packed, metric="packed_hamming", layout_metric="packed_hamming"),
        ix.evaluate(data, layout, metric="hamming", layout_metric="hamming"),
    )


@pytest.mark.parametrize("table", [WHOLE + 1, WHOLE - 1, WHOLE / 2])
def test_packed_bits_must_be_bytes(table):
    with pytest.raises(ix.InputError, match="takes bytes"):
        ix.qnx(table, WHOLE[:, :2], metric="packed_hamming")
