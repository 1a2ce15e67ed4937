import pytest

from indicatrix import thresholds
from indicatrix.kernels import int16_product


@pytest.fixture
def small_cells(monkeypatch):
    """Send small inputs down every path of the search, on any processor."""
    monkeypatch.setattr(thresholds, "CELL_POINTS", 48)
    monkeypatch.setattr(thresholds.FILTER_QUERIES, "limit", 0)
    monkeypatch.setattr(thresholds.FILTER_POINTS_PER_NEIGHBOUR, "limit", 0)
    monkeypatch.setattr(thresholds.TREE_RANK_POINTS, "limit", 0)
    monkeypatch.setattr(int16_product, "is_quicker", lambda: True)
