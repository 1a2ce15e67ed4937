import math

import numpy as np
import pytest
from scipy.sparse import csr_array
from scipy.spatial.distance import pdist, squareform

import indicatrix as ix

SQUARE = np.array([[0, 0], [0, 1], [1, 0], [1, 1]])


def test_coincident_points_die_at_zero():
    assert ix.persistence_diagram([0, 0, 3], 0).tolist() == [[0, 0], [0, 3]]
    assert ix.persistence_diagram([5, 5, 5], 0).tolist() == [[0, 0], [0, 0]]
    assert ix.persistence_diagram([5, 5, 5], 1).shape == (0, 2)


@pytest.mark.parametrize("scale", [1e-170, 1, 1e160])
def test_a_square_has_one_loop_at_any_scale(scale):
    np.testing.assert_allclose(ix.persistence_diagram(SQUARE * scale, 1), [[scale, math.sqrt(2) * scale]])
    edges, lengths = ix.spanning_tree(SQUARE * scale)
    assert edges.tolist() == [[0, 1], [0, 2], [1, 3]]
    assert lengths.tolist() == [scale] * 3


@pytest.mark.parametrize("degree", [0, 1])
@pytest.mark.parametrize("metric", ["euclidean", "cosine", "cityblock", "chebyshev"])
def test_a_metric_gives_the_diagram_of_its_distances(metric, degree):
    points = np.random.default_rng(0).normal(size=(60, 80))
    found = ix.persistence_diagram(points, degree, metric=metric)
    assert len(found) > 10
    for distances in (pdist(points, metric), squareform(pdist(points, metric))):
        np.testing.assert_allclose(found, ix.persistence_diagram(distances, degree, metric="precomputed"))


@pytest.mark.parametrize("degree", [0, 1])
def test_sparse_points_give_the_dense_diagram(degree):
    points = np.random.default_rng(0).poisson(0.3, (50, 20))
    assert np.array_equal(
        ix.persistence_diagram(csr_array(points), degree), ix.persistence_diagram(points, degree)
    )


@pytest.mark.parametrize(
    ("a", "b", "bottleneck", "wasserstein"),
    [
        ([(0, 3), (7, 12), (4, 23), (2, 17)], [(13, 29), (4, 19)], 8, 2 + 9 + 1.5 + 2.5),
        ([(1, 5)] * 3, [(1, 5)], 2, 4),
        ([], [(6, 8)], 1, 1),
        ([], [], 0, 0),
        ([(0, 2), (0, math.inf)], [(3, math.inf)], 3, 4),
        ([(0, math.inf)], [(0, 1)], math.inf, math.inf),
    ],
)
def test_distances_between_diagrams(a, b, bottleneck, wasserstein):
    assert ix.bottleneck_distance(a, b) == ix.bottleneck_distance(b, a) == bottleneck
    assert ix.wasserstein_distance(a, b) == pytest.approx(wasserstein)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ix.persistence_diagram(SQUARE, 2), "degree=2"),
        (lambda: ix.persistence_diagram(SQUARE, True), "degree=True"),
        (lambda: ix.persistence_diagram(None, 0), "points=None"),
        (lambda: ix.persistence_diagram(np.arange(10_001), 1), "at most 10,000 points"),
        (lambda: ix.spanning_tree([[0, 1], [2, math.nan]]), "row 1, column 1"),
        (lambda: ix.spanning_tree(SQUARE, workers=0), "workers=0"),
        (lambda: ix.bottleneck_distance([(0, 1), (3, 2)], []), r"first diagram .* \(3.0, 2.0\) at row 1"),
        (lambda: ix.bottleneck_distance([], [(0, math.nan)]), "second diagram"),
        (lambda: ix.bottleneck_distance([1, 2, 3], []), "shape"),
        (lambda: ix.wasserstein_distance([], [], p=0.5), "p=0.5"),
        (lambda: ix.wasserstein_distance([], [], p=math.nan), "p=nan"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ix.InputError, match=message):
        call()
