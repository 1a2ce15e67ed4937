import numpy as np
import pytest

from indicatrix.search.kdtree import Tree
from indicatrix.search.tree_ranks import ranks_by_tree
from tests.samples import direct_distances, order_by
from tests.search.hard_inputs import space_of

N = 1100
SHAPES = {
    "cloud": lambda normal: normal,
    "grid": lambda normal: np.round(normal * 3),
    "decimal grid": lambda normal: np.round(normal * 9) * 0.1,
    "two spots": lambda normal: np.sign(normal[:, :1]) + 0 * normal,
    "squares with equal roots": lambda normal: np.sign(normal) + np.round(normal * 4) * 2.0**-52,
    "squares that underflow": lambda normal: np.vstack([normal[:1], np.round(normal[1:] * 9) * 1e-162]),
}


@pytest.mark.parametrize("width", [1, 2, 3])
@pytest.mark.parametrize("shape", SHAPES)
def test_ranks_are_those_of_brute_force(shape, width):
    random = np.random.default_rng(width)
    points = SHAPES[shape](random.normal(size=(N, width)))
    rows, ranks = np.arange(0, N, 3), np.array([1, 2, N - 1, 2, *random.integers(1, N, size=50)])
    targets = order_by(direct_distances(points))[np.ix_(rows, ranks)].astype(np.int32)
    assert (ranks_by_tree(Tree(space_of(points)), rows, targets) == ranks).all()
