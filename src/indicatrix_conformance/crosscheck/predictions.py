"""For some known divergences, the right value and the reference's, worked out on any input."""

import math
from collections.abc import Callable

import numpy as np

from indicatrix_conformance.protocol import Array, Request


def _classes(request: Request) -> tuple[Array, Array, Array]:
    """Each point's class, the centroids, and the distances from each point to each centroid."""
    assert request.labels is not None
    codes = np.unique(request.labels, return_inverse=True)[1]
    centroids = np.array([request.layout[codes == code].mean(axis=0) for code in range(codes.max() + 1)])
    return codes, centroids, np.linalg.norm(request.layout[:, None] - centroids, axis=2)


def shared_centroid(request: Request) -> tuple[float, float]:
    """Davies–Bouldin when two classes with one centroid count as infinitely bad, and as perfect."""
    codes, centroids, reach = _classes(request)
    spreads = np.array([reach[codes == code, code].mean() for code in range(len(centroids))])
    apart = np.linalg.norm(centroids[:, None] - centroids, axis=2)
    lenient = ((spreads[:, None] + spreads) / np.where(apart == 0, np.inf, apart)).max(axis=1).mean()
    return math.inf if (apart == 0).sum() > len(centroids) else lenient, lenient


def no_spread(request: Request) -> tuple[float, float]:
    """Calinski–Harabasz when each class is one spot. On other inputs the rule predicts nothing."""
    codes, _, reach = _classes(request)
    return (math.nan, math.nan) if reach[np.arange(len(codes)), codes].any() else (math.inf, 1.0)


def first_centroid(request: Request) -> tuple[float, float]:
    """Distance consistency when equally near centroids share a point, and when the first takes it."""
    codes, _, reach = _classes(request)
    nearest = reach == reach.min(axis=1, keepdims=True)
    shared = nearest[np.arange(len(codes)), codes] / nearest.sum(axis=1)
    return shared.mean(), (reach.argmin(axis=1) == codes).mean()


PREDICTIONS: dict[str, Callable[[Request], tuple[float, float]]] = {
    "sklearn-shared-centroid": shared_centroid,
    "sklearn-no-spread": no_spread,
    "zadu-first-centroid": first_centroid,
}
