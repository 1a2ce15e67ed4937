import numpy as np
import pytest
from scipy import sparse

import indicatrix as ix
from indicatrix.spaces import coordinates
from tests.samples import blobs

DATA, LAYOUT, LABELS = blobs(120, 30)
DATA = DATA * (DATA > 1)
DATA[7] = 0


@pytest.mark.parametrize("unit", [1, 1e-200])
def test_every_measure_scores_sparse_data_as_it_does_dense(unit):
    dense, thin = (
        ix.evaluate(form(DATA * unit), LAYOUT * unit, LABELS, "all") for form in (np.array, sparse.csr_array)
    )
    assert thin.skipped == dense.skipped
    assert {"procrustes", "label_continuity", "centroid_triplet_accuracy"} <= set(thin)
    for name, score in dense.items():
        assert thin[name].value == pytest.approx(score.value, rel=1e-9, abs=0), name


def test_too_many_cells_are_not_made_dense(monkeypatch):
    thin = sparse.csr_array(DATA)
    monkeypatch.setattr(coordinates, "MOST_CELLS_MADE_DENSE", 4 * 30)
    with pytest.raises(ix.UndefinedError, match="120 points in 30 columns"):
        ix.procrustes(thin, LAYOUT)
    assert ix.label_continuity(thin, LAYOUT, LABELS).value == ix.label_continuity(DATA, LAYOUT, LABELS).value
    with pytest.raises(ix.UndefinedError, match="5 centroids in 30 columns"):
        ix.label_continuity(thin, LAYOUT, np.arange(120) % 5)
