"""Seeded inputs that tests share."""

import numpy as np


def blobs(n=200, width=8, classes=4, seed=0):
    """Clustered data, a noisy projection of it, and the labels."""
    random = np.random.default_rng(seed)
    labels = np.arange(n) % classes
    data = 3 * random.normal(size=(classes, width))[labels] + random.normal(size=(n, width))
    return data, data[:, :2] + 0.5 * random.normal(size=(n, 2)), labels


def coarse(n=200, width=3, seed=0):
    """Binary data and a projection of it, so that both spaces are full of ties, with uneven labels."""
    random = np.random.default_rng(seed)
    data = random.integers(2, size=(n, width)).astype(float)
    return data, data @ random.normal(size=(width, 2)), np.sort(random.choice(3, n, p=[0.6, 0.3, 0.1]))


def direct_distances(points):
    """Squared differences added in column order."""
    total = np.zeros((len(points), len(points)))
    for column in points.T:
        total += (column[:, None] - column) ** 2
    return np.sqrt(total)


def order_by(distances):
    """Each row's points by distance: itself first, and the earlier row winning a tie."""
    return np.argsort(distances - np.eye(len(distances)), axis=1, kind="stable")


def nearest(points, k):
    """Each point's k nearest other points."""
    return order_by(direct_distances(points))[:, 1 : k + 1]


def same_bits(first, second):
    """Whether two reports or scores hold identical numbers."""
    if hasattr(first, "keys"):
        return list(first) == list(second) and all(same_bits(first[name], second[name]) for name in first)
    locals_match = first.local is second.local or np.array_equal(first.local, second.local, equal_nan=True)
    return first.value == second.value and first.chance == second.chance and locals_match
