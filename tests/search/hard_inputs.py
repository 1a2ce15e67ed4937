"""Inputs that are hard for a filter, and the brute-force answers on them."""

import numpy as np

from indicatrix.inputs.matrix import as_matrix
from indicatrix.spaces.metrics import space_for


def _groups(random, n, width, count):
    return random.normal(size=(count, width))[random.integers(count, size=n)]


KINDS = {
    "cloud": lambda random, normal: normal,
    "clusters": lambda random, normal: normal + 4 * _groups(random, *normal.shape, 7),
    "line": lambda random, normal: np.outer(normal[:, 0], normal[0]) + 1,
    "offset": lambda random, normal: normal + 1e9,
    "tight groups far apart": lambda random, normal: normal + 1e7 * _groups(random, *normal.shape, 4),
    "near copies": lambda random, normal: _groups(random, *normal.shape, 30) + 1e-9 * normal,
    "copies": lambda random, normal: _groups(random, *normal.shape, 30),
    "crowds of copies": lambda random, normal: _groups(random, *normal.shape, 3),
    "one huge column": lambda random, normal: normal * np.append(1e6, np.ones(normal.shape[1] - 1)),
    "outlier": lambda random, normal: np.vstack([1e12 * normal[0], normal[1:]]),
    "float32 underflow": lambda random, normal: np.vstack([normal[:1], 1e-22 * normal[1:]]),
    "every scale": lambda random, normal: normal * 10.0 ** random.uniform(-30, 0, size=(len(normal), 1)),
    "huge": lambda random, normal: normal * 1e18,
    "beyond float32": lambda random, normal: normal * 1e80,
    "binary": lambda random, normal: np.column_stack([normal[:, 2:] > 0, np.eye(2)[[0] * len(normal)]]),
    "decimal": lambda random, normal: np.round(normal) * 0.1 + np.arange(normal.shape[1]),
    "float32": lambda random, normal: normal.astype(np.float32),
}


def hard_points(kind, n, width, seed=0):
    random = np.random.default_rng([seed, n, width])
    return KINDS[kind](random, random.normal(size=(n, width)))


def space_of(points, metric="euclidean"):
    return space_for(as_matrix(points, "data"), np.arange(len(points)), metric)


def brute_force(space):
    """The point at each rank and the rank of each point, by a stable sort of the exact distances."""
    everyone = np.arange(space.size)
    order = np.argsort(space.distances(everyone) - np.eye(space.size), axis=1, kind="stable")
    return order, np.argsort(order, axis=1)
