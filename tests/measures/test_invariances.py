"""What must not change a score: rigid motion, scale, origin, row order, threads and the search method."""

import numpy as np
import pytest

import indicatrix as ix
from tests.samples import blobs, coarse

PERFECT = {
    "class_aware_trustworthiness": 1,
    "class_aware_continuity": 1,
    "label_trustworthiness": 1,
    "label_continuity": 1,
    "class_neighbor_preservation": 1,
    "centroid_triplet_accuracy": 1,
    "neighbor_dissimilarity": 0,
    "distance_to_measure": 0,
    "kl_divergence": 0,
    "topographic_product": 0,
    "procrustes": 0,
    "class_angular_distortion": 0,
    "gap_index": 0,
}
NAMES = [*PERFECT, "q_local", "q_global", "clustering_agreement", "gabriel_classification_error"]


def values(*inputs, names=NAMES, **keywords):
    report = ix.evaluate(*inputs, names, **keywords)
    for score in report.values():
        ix.check_contract(score)
    return {name: score.value for name, score in report.items()}


def test_a_rigid_copy_is_perfect():
    _, layout, labels = blobs(90)
    data = layout @ np.linalg.qr(np.random.default_rng(0).normal(size=(5, 2)))[0].T + 3
    assert values(data, layout, labels, names=list(PERFECT)) == pytest.approx(PERFECT, abs=1e-11)


@pytest.mark.parametrize("scale", [2.0**-560, 2.0**530])
def test_extreme_scales_change_nothing(scale):
    data, layout, labels = blobs(90)
    assert values(data * scale, layout * scale, labels) == pytest.approx(values(data, layout, labels))


@pytest.mark.parametrize("scale", [2.0**-560, 2.0**530])
def test_triangles_survive_extreme_scales_under_scipys_metrics(scale):
    data, layout, labels = blobs(40)
    keywords = {"names": ["gap_index", "class_angular_distortion"], "metric": "chebyshev"}
    assert values(data * scale, layout, labels, **keywords) == values(data, layout, labels, **keywords)


def test_a_distant_origin_changes_nothing():
    data, layout, labels = blobs(90)
    data, layout = np.rint(data * 1e4), np.rint(layout * 1e4)
    assert values(data + 1e14, layout - 1e14, labels) == pytest.approx(values(data, layout, labels), rel=1e-9)


def test_row_order_and_threads_change_nothing_under_ties():
    inputs, rows = coarse(2100), np.random.default_rng(0).permutation(2100)
    names = [name for name in NAMES if name not in ("topographic_product", "procrustes")]
    shuffled = values(*(table[rows] for table in inputs), names=names, workers=3)
    assert shuffled == values(*inputs, names=names, workers=1)


def test_trees_and_scans_find_the_same_patches():
    data, layout, labels = blobs(1600)
    names = ["topographic_product", "procrustes", "neighbor_dissimilarity"]
    wide = np.pad(data[:, :3], ((0, 0), (0, 70)))
    assert values(wide, layout, labels, names=names) == pytest.approx(
        values(data[:, :3], layout, labels, names=names)
    )
