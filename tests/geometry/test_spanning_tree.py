import itertools

import numpy as np
import pytest

from indicatrix.geometry.spanning_tree import spanning_tree


def kruskal(points):
    pairs = itertools.combinations(range(len(points)), 2)
    part = list(range(len(points)))
    tree = []
    for length, i, j in sorted((np.sqrt(((points[i] - points[j]) ** 2).sum()), i, j) for i, j in pairs):
        if part[i] != part[j]:
            part = [part[i] if label == part[j] else label for label in part]
            tree.append((length, i, j))
    return [[i, j] for _, i, j in tree], [length for length, _, _ in tree]


@pytest.mark.parametrize("seed", range(12))
def test_ties_go_to_the_lower_rows(seed):
    points = np.random.default_rng(seed).integers(0, 4, (40, 1 + seed % 4)).astype(float)
    edges, lengths = spanning_tree(points)
    assert (edges.tolist(), lengths.tolist()) == kruskal(points)


@pytest.mark.parametrize("scale", [1e-170, 1.0, 1e160])
def test_coincident_points_keep_their_edge_at_any_scale(scale):
    edges, lengths = spanning_tree(np.array([[0.0], [0.0], [3.0]]) * scale)
    assert edges.tolist() == [[0, 1], [0, 2]]
    assert lengths.tolist() == [0, 3 * scale]
