import numpy as np
import pytest

import indicatrix as ix


@pytest.mark.parametrize(("cvm", "least_loss"), [("dsc", 0.5), ("ch_btw", 0.9)])
def test_label_measures_tell_lost_separation_from_invented(cvm, least_loss):
    labels, mixed = np.repeat([0, 1], 21), np.tile(np.arange(21) * 0.1, 2)
    apart, names = mixed + 9 * labels, ["label_trustworthiness", "label_continuity"]
    lost, invented = (
        {name: score.value for name, score in ix.evaluate(*pair, labels, names, cvm=cvm).items()}
        for pair in [(apart, mixed), (mixed, apart)]
    )
    assert lost["label_trustworthiness"] == invented["label_continuity"] <= 1 - least_loss
    assert lost["label_continuity"] == invented["label_trustworthiness"] == 1
