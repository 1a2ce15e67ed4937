import numpy as np
import pytest

import indicatrix as ix
from indicatrix.measures.classes import clustering_agreement
from tests.samples import blobs


@pytest.mark.parametrize("agreement", ["arand", "ami", "nmi", "vmeasure"])
@pytest.mark.parametrize("algorithm", ["kmeans", "dbscan"])
def test_clear_classes_are_found(agreement, algorithm):
    labels = np.arange(60) % 3
    layout = np.random.default_rng(0).normal(0, 0.05, (60, 2)) + 9 * labels[:, None]
    assert ix.clustering_agreement(layout, labels, agreement=agreement, clustering=algorithm).value == 1


def test_fewer_spots_than_classes_do_not_trouble_k_means(recwarn):
    labels = np.arange(60) % 4
    assert ix.clustering_agreement(labels // 2, labels).value == pytest.approx(28 / 57.5)
    assert not recwarn


def test_clustering_says_what_to_install(monkeypatch):
    monkeypatch.setattr(clustering_agreement, "find_spec", lambda name: None)
    with pytest.raises(ix.UndefinedError, match="the extra 'sklearn'"):
        ix.clustering_agreement(*blobs(30)[1:])
