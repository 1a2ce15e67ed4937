from functools import partial

import numpy as np
import pytest

from indicatrix.geometry.spanning_tree import tree_of
from indicatrix.inputs.matrix import as_matrix
from indicatrix.search.driver import Driver
from indicatrix.spaces.metrics import space_for
from indicatrix.sweep import stripes
from indicatrix.sweep.threads import in_order

KINDS = {
    "plane": lambda rng, n: rng.random((n, 2)),
    "sorted line": lambda rng, n: np.arange(n) ** 2.0,
    "grid with duplicates": lambda rng, n: rng.integers(1, 6, (n, 2)),
    "wide": lambda rng, n: rng.normal(size=(n, 100)),
    "wide binary": lambda rng, n: rng.integers(0, 2, (n, 100)),
    "wide ties that round": lambda rng, n: 0.1 * rng.integers(0, 2, (n, 100)),
    "wide duplicates": lambda rng, n: rng.normal(size=(9, 100))[rng.integers(9, size=n)],
}


def kruskal(distances):
    lower, higher = np.triu_indices(len(distances), 1)
    part, edges = np.arange(len(distances)), []
    for pair in np.argsort(distances[lower, higher], kind="stable"):
        i, j = lower[pair], higher[pair]
        if part[i] != part[j]:
            part[part == part[j]] = part[i]
            edges.append([i, j])
    return edges


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(
    ("n", "metric"), [(2, "euclidean"), (5, "euclidean"), (150, "euclidean"), (90, "manhattan")]
)
def test_the_tree_is_kruskals_ties_included(kind, n, metric, monkeypatch):
    monkeypatch.setattr(stripes, "STRIPE_CELLS", 600)
    monkeypatch.setattr(stripes, "MOST_STRIPE_CELLS", 600)
    monkeypatch.setattr(stripes, "STRIPE_TASK_CELLS", 2000)
    space = space_for(as_matrix(KINDS[kind](np.random.default_rng(n), n), "data"), np.arange(n), metric)
    distances = space.distances(np.arange(n))
    tree = tree_of(space, Driver(partial(in_order, workers=2)))
    assert tree.edges.tolist() == kruskal(distances)
    assert np.array_equal(tree.lengths, distances[tuple(tree.edges.T)])
    assert tree.diameter == distances.max()
