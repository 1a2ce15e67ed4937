from itertools import combinations, permutations

import numpy as np
import pytest
from scipy.spatial.distance import cdist

import indicatrix as ix
from tests.samples import blobs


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
