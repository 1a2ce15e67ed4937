import numpy as np

from indicatrix_conformance import Answer, Request
from indicatrix_conformance.checks.duplicate_points import sort_among_duplicates

NAN, INF = np.nan, np.inf


def test_only_identical_points_may_trade_their_values():
    request = Request("qnx", np.array([[1.0], [1], [1], [2]]), np.array([[5.0], [6], [5], [5]]))
    answer = Answer(local=[4, 3, 2, 1])
    assert sort_among_duplicates(answer, request, ["data", "layout"]).local.tolist() == [2, 3, 4, 1]
    assert sort_among_duplicates(answer, request.with_options(order="input"), ["data", "layout"]) is answer
