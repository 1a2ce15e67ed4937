"""Densities, patches, shared neighbours, the cut curve, and the class measures that also read the data."""

from itertools import combinations, permutations

import numpy as np
import pytest
from scipy.spatial.distance import cdist

import indicatrix as ix
from indicatrix.measures import class_map, clustering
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


def nearest(points, k):
    return np.argsort(cdist(points, points) - np.eye(len(points)), kind="stable")[:, 1 : k + 1]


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


@pytest.mark.parametrize("name", ["distance_to_measure", "kl_divergence", "class_aware_continuity"])
def test_closed_form_chance_is_the_mean_over_every_shuffle(name):
    random, labels = np.random.default_rng(3), [0, 0, 0, 1, 1]
    data, layout = random.normal(size=(5, 3)), random.normal(size=(5, 2))
    scores = [ix.evaluate(data, layout[list(p)], labels, [name], k=2)[name] for p in permutations(range(5))]
    assert scores[0].chance == pytest.approx(np.mean([score.value for score in scores]), abs=1e-12)


@pytest.mark.parametrize("name", ["gap_index", "kl_divergence", "distance_to_measure"])
def test_chance_exposes_noise_that_outscores_a_real_layout(name):
    random, labels = np.random.default_rng(0), np.repeat(np.arange(4), [400, 120, 50, 30])
    centres = random.normal(size=(4, 2)) * 3
    layout = centres[labels] + random.normal(0, 0.1, (600, 2))
    data = np.hstack([layout, random.normal(size=(600, 100))])
    real, noise = (getattr(ix, name)(data, drawn) for drawn in (layout, random.random((600, 2))))
    assert noise.value < real.value < real.chance
    assert noise.value == pytest.approx(noise.chance, rel=0.1)


@pytest.mark.parametrize("sigma", [1e-300, 1e300])
def test_a_kernel_that_sees_nothing_or_everything_finds_even_densities(sigma):
    assert ix.kl_divergence(*blobs(40)[:2], sigma=sigma).value == 0


def test_neighbor_dissimilarity_against_dense_products():
    data, layout = coarse(80, width=6)[0], blobs(80)[1]
    shared = []
    for points in (data, layout):
        linked = np.zeros((80, 80), dtype=int)
        np.put_along_axis(linked, nearest(points, 5), 1, axis=1)
        shared.append((linked | linked.T) @ (linked | linked.T) * (1 - np.eye(80)))
    larger = max((np.maximum(sign * (shared[0] - shared[1]), 0) ** 2 for sign in (1, -1)), key=np.sum)
    score = ix.neighbor_dissimilarity(data, layout, k=5, order="input")
    assert score.value == pytest.approx(np.sqrt(larger.sum()) / 5)
    assert score.local == pytest.approx(larger.sum(axis=1) / larger.sum())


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


def test_class_aware_trustworthiness_charges_only_for_strangers():
    data, layout, labels = blobs(80)
    layout = np.random.default_rng(0).permutation(layout)
    is_stranger = labels[nearest(layout, 6)] != labels[:, None]
    ranks = np.take_along_axis(cdist(data, data).argsort().argsort(), nearest(layout, 6), axis=1)
    expected = 1 - 2 * (np.maximum(ranks - 6, 0) * is_stranger).sum(axis=1) / (6 * (160 - 19))
    assert ix.class_aware_trustworthiness(data, layout, labels, k=6).local == pytest.approx(expected)


@pytest.mark.parametrize(("cvm", "least_loss"), [("dsc", 0.5), ("ch_btw", 0.9)])
def test_label_measures_tell_lost_separation_from_invented(cvm, least_loss):
    labels, mixed = np.repeat([0, 1], 21), np.tile(np.arange(21) * 0.1, 2)
    apart, names = mixed + 9 * labels, ["label_trustworthiness", "label_continuity"]
    lost, invented = (
        values(*pair, labels, names=names, cvm=cvm) for pair in [(apart, mixed), (mixed, apart)]
    )
    assert lost["label_trustworthiness"] == invented["label_continuity"] <= 1 - least_loss
    assert lost["label_continuity"] == invented["label_trustworthiness"] == 1


def test_centroid_measures_by_hand():
    labels = np.repeat(np.arange(4), [2, 2, 2, 4])
    data, layout = np.array([0, 1, 4, 10])[labels], np.array([0, 4, 1, 10])[labels]
    kept = ix.class_neighbor_preservation(data, layout, labels, class_k=2)
    assert (kept.value, kept.chance) == (1, None)
    assert ix.class_neighbor_preservation(data, layout, labels).value == 0
    # The six distances are 1, 4, 3, 10, 9, 6 and 4, 1, 3, 10, 6, 9: four of the 15 pairs change order.
    assert ix.centroid_triplet_accuracy(data, layout, labels).value == pytest.approx(11 / 15)


def test_centroid_measures_refuse_what_they_cannot_compare(monkeypatch):
    data, layout, _ = blobs(40)
    labels = np.arange(40) % 4
    with pytest.raises(ix.InputError, match="4 classes allow 3"):
        ix.class_neighbor_preservation(data, layout, labels, class_k=4)
    with pytest.raises(ix.UndefinedError, match="at least 3 classes"):
        ix.centroid_triplet_accuracy(data, layout, labels % 2)
    with pytest.raises(ix.UndefinedError, match="Euclidean"):
        ix.centroid_triplet_accuracy(data, layout, labels, metric="cosine")
    monkeypatch.setattr(class_map, "MOST_CLASSES", 3)
    with pytest.raises(ix.UndefinedError, match="limit of 3"):
        ix.label_continuity(data, layout, labels)


def test_angular_distortion_estimates_the_mean_over_every_triplet():
    random, labels = np.random.default_rng(1), np.repeat([0, 1, 2], [1, 3, 6])
    data, layout = random.normal(size=(10, 4)), random.normal(size=(10, 2))

    def error(x, y, z):
        cosines = [1 - cdist([p[y] - p[x]], [p[z] - p[x]], "cosine").item() for p in (data, layout)]
        return (cosines[0] - cosines[1]) ** 2 / 4

    members = [np.flatnonzero(labels == label) for label in range(3)]
    exact = np.mean(
        [
            np.mean([error(x, y, z) for x in viewers for y, z in combinations(seen, 2)])
            for viewers, seen in permutations(members, 2)
            if len(seen) > 1
        ]
    )
    scores = [ix.class_angular_distortion(data, layout, labels, n_triplets=9000, seed=s) for s in range(40)]
    found = [score.value for score in scores]
    assert np.mean(found) == pytest.approx(exact, abs=4 * scores[0].stderr / np.sqrt(40))
    assert np.std(found) == pytest.approx(scores[0].stderr, rel=0.35)


def test_angles_come_from_distances_alone_and_ignore_the_classes_names():
    data, layout, labels = blobs(60)
    given = ix.class_angular_distortion(
        cdist(data, data), layout, -labels, metric="precomputed", order="input"
    )
    assert given.value == pytest.approx(
        ix.class_angular_distortion(data, layout, labels, order="input").value
    )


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
    monkeypatch.setattr(clustering, "find_spec", lambda name: None)
    with pytest.raises(ix.UndefinedError, match="the extra 'sklearn'"):
        ix.clustering_agreement(*blobs(30)[1:])
