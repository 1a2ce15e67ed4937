import numpy as np
import pytest
from scipy.spatial.distance import pdist, squareform

from indicatrix.geometry.linkage import density_clusters, single_linkage


def together(labels):
    return ((labels[:, None] == labels) & (labels >= 0)) | np.eye(len(labels), dtype=bool)


def test_merges_skip_edges_that_close_a_cycle():
    used, children, sizes = single_linkage(np.array([[0, 1], [1, 2], [0, 2], [2, 3]]), 4)
    assert used.tolist() == [0, 1, 3]
    assert children.tolist() == [[0, 1], [4, 2], [5, 3]]
    assert sizes.tolist() == [1, 1, 1, 1, 2, 3, 4]


def test_two_groups_and_a_stray():
    group = np.repeat([0, 1, 2], [6, 7, 1])
    similarity = np.where(group[:, None] == group, 0.9, 0.05)
    similarity[-1] = 0
    assert np.array_equal(together(density_clusters(np.tril(similarity, -1), 0.1)), together(group))


@pytest.mark.parametrize("n", [2, 3, 5])
def test_a_handful_of_like_points_is_one_cluster(n):
    assert density_clusters(np.tril(np.full((n, n), 0.5), -1), 0.1).tolist() == [0] * n


@pytest.mark.parametrize("groups", [1, 2, 4])
@pytest.mark.parametrize("seed", range(4))
def test_clusters_match_the_hdbscan_package(seed, groups):
    hdbscan = pytest.importorskip("hdbscan")
    rng = np.random.default_rng(seed)
    points = rng.normal(size=(60, 8)) + 6 * rng.normal(size=(groups, 8))[rng.integers(groups, size=60)]
    similarity = 1 / pdist(points)
    model = hdbscan.HDBSCAN(metric="precomputed", allow_single_cluster=True)
    expected = model.fit_predict(squareform(1 / (similarity + 0.1)))
    assert np.array_equal(
        together(density_clusters(np.tril(squareform(similarity)), 0.1)), together(expected)
    )
