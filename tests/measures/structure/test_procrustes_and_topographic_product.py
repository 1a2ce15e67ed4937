import numpy as np
import pytest

import indicatrix as ix
from tests.samples import blobs


def test_procrustes_charges_for_scale():
    layout = blobs(50)[1]
    assert ix.procrustes(layout, 3 * layout).local == pytest.approx(np.full(50, 4.0))
    assert ix.procrustes(layout, np.pad(layout / 2, ((0, 0), (0, 1)))).value == pytest.approx(1 / 4)


def test_topographic_product_by_hand():
    score = ix.topographic_product([0, 1, 3], [0, 5, 1], k=1)
    assert score.local == pytest.approx(np.log([3 / 1 * 1 / 5, 2 / 1 * 4 / 5, 3 / 2 * 1 / 4]) / 2)


@pytest.mark.parametrize(
    ("name", "reason"), [("topographic_product", "coincide"), ("procrustes", "one spot")]
)
def test_duplicates_leave_patches_undefined(name, reason):
    data, layout, _ = blobs(40)
    with pytest.raises(ix.UndefinedError, match=reason):
        getattr(ix, name)(np.repeat(data[:8] * 0.1, 5, axis=0), layout, k=3)
