import numpy as np
from scipy.sparse import csr_array

from indicatrix.inputs.matrix import Matrix
from indicatrix.spaces.coordinates import Coordinates
from indicatrix.spaces.differences import Norm
from indicatrix.spaces.sparse import SparseSpace


def test_the_bound_holds_where_long_rows_round_the_same_way_at_every_term():
    table = csr_array(1.3 + 0.1 * np.random.default_rng(0).integers(2, size=(8, 50_000)))
    rows, estimates = np.arange(8), np.empty((8, 8))
    space = SparseSpace(Coordinates(Matrix.of(table), rows), Norm.EUCLIDEAN)
    space.estimate(rows, estimates)
    exact = space.distances(rows)
    assert (np.abs(estimates - exact) <= space.relative_error_bound * exact).all()
    assert np.abs(estimates - exact).max() > 1e-11 * exact.max()
