"""The scaling and packaging that the adapters for persistence diagrams share."""

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy.spatial.distance import pdist, squareform

from indicatrix_conformance import Answer, Request
from indicatrix_conformance.protocol import Array
from reference.adapting import scipy_metric


def compare_diagrams(
    request: Request,
    diagram_of: Callable[[Array], Any],
    distance_between: Callable[[Array, Array], float],
    metric: str = "euclidean",
    normalize: bool = True,
) -> Answer:
    """`diagram_of` takes a square matrix of distances. The bar that never dies is dropped."""
    given = metric == "precomputed"
    data = request.data if given else squareform(pdist(request.data, scipy_metric(metric)))
    diagrams = []
    for distances in (data, squareform(pdist(request.layout))):
        bars = np.array(diagram_of(distances / distances.max() if normalize else distances), dtype=float)
        bars = bars.reshape(-1, 2)
        diagrams.append(bars[np.isfinite(bars[:, 1])])
    extras = {"data_diagram": diagrams[0], "layout_diagram": diagrams[1]}
    return Answer(float(distance_between(*diagrams)), extras=extras)
