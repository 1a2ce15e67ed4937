import numpy as np
import pytest

import indicatrix as ix


@pytest.mark.parametrize(("scale", "offset"), [(1, 0), (0.1, 3), (0.7, 0.1), (1.1, 1)])
def test_rounding_does_not_break_a_tie_between_centroids(scale, offset):
    # Before scaling, the centroids are 1 and 5, and each class has a point halfway between them.
    layout = offset + scale * np.array([0, 0, 3, 3, 6, 6])
    assert ix.distance_consistency(layout, [0, 0, 0, 1, 1, 1]).local.tolist() == [1, 1, 0.5, 0.5, 1, 1]
