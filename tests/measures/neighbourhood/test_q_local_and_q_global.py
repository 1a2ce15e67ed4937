import pytest

import indicatrix as ix
from tests.samples import blobs


@pytest.mark.parametrize("curve", ["lcmc", "qnx"])
def test_the_curve_is_cut_where_lcmc_peaks(curve):
    data, layout, _ = blobs(60)
    curves = ix.curves(data, layout)
    peak, heights = curves["lcmc"].values.argmax() + 1, curves[curve].values
    assert ix.q_local(data, layout, curve=curve).value == pytest.approx(heights[:peak].mean())
    assert ix.q_global(data, layout, curve=curve).value == pytest.approx(heights[peak:].mean())


def test_q_global_is_undefined_when_nothing_beats_chance():
    with pytest.raises(ix.UndefinedError, match="worse than chance"):
        ix.q_global([0, 1, 3], [0, 5, 1])
