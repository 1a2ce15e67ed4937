"""What someone with faiss would write: exact float32 neighbours, with a k-d tree for a narrow layout."""

from collections.abc import Callable
from typing import Any

import faiss
import numpy as np
from numpy.typing import NDArray
from scipy.spatial import KDTree

K = 20
TREE_COLUMNS = 3
PRODUCT_ROWS, PRODUCT_COLUMNS = 1024, 2048

Array = NDArray[Any]
Values = dict[str, float]


def neighbours(points: Array, metric: str = "euclidean", queries: int | None = None) -> Array:
    """Each of the first so many points, with its K nearest."""
    if metric == "euclidean" and points.shape[1] <= TREE_COLUMNS:
        return KDTree(points).query(points[:queries], K + 1, workers=-1)[1]
    if metric == "packed_hamming":
        index = faiss.IndexBinaryFlat(8 * points.shape[1])
    else:
        index, points = faiss.IndexFlatL2(points.shape[1]), np.array(points, dtype=np.float32, order="C")
        if metric == "cosine":
            faiss.normalize_L2(points)
    index.add(points)
    return index.search(points[:queries], K + 1)[1]


def overlap(first: Array, second: Array) -> float:
    """The mean share of neighbours in common. Each point is in both its own lists, and does not count."""
    both = np.sort(np.hstack([first, second]), axis=1)
    return float(((both[:, 1:] == both[:, :-1]).sum(axis=1).mean() - 1) / K)


def qnx(metric: str, layout_metric: str, data: Array, layout: Array, labels: Array) -> Values:
    return {"qnx": overlap(neighbours(data, metric), neighbours(layout, layout_metric))}


def data_neighbours(queries: int | None, data: Array, layout: Array, labels: Array) -> Callable[[], Values]:
    """Only the data's neighbours are timed. The layout's are found afterwards, to check the values."""
    found = neighbours(data, queries=queries)

    def values() -> Values:
        kept = overlap(found, neighbours(layout, queries=queries))
        return {"qnx": kept, "lcmc": kept - K / (len(data) - 1)}

    return values


def layout_neighbours(data: Array, layout: Array, labels: Array) -> Values:
    neighbours(layout)
    return {}


def bare_product(queries: int, data: Array, layout: Array, labels: Array) -> Values:
    """The float32 dot products of the first so many rows with all rows, in tiles that are thrown away."""
    points, tile = data.astype(np.float32), np.empty((PRODUCT_ROWS, PRODUCT_COLUMNS), np.float32)
    for top in range(0, min(queries, len(points)), PRODUCT_ROWS):
        rows = points[top : min(top + PRODUCT_ROWS, queries)]
        for left in range(0, len(points), PRODUCT_COLUMNS):
            columns = points[left : left + PRODUCT_COLUMNS]
            np.matmul(rows, columns.T, out=tile[: len(rows), : len(columns)])
    return {}
