"""Measures that cluster the points themselves: steadiness, cohesiveness and clustering agreement."""

import math
from collections import deque
from typing import Any, TypeAlias

import numpy as np

from .inputs import Array, Inputs, OutOfReach, Result, Undefined
from .topology import spanning_tree

Node: TypeAlias = tuple[list[int], float, tuple["Node", ...]]

SMALLEST_CLUSTER = 5


def _dendrogram(distances: Array) -> Node:
    """Single linkage on mutual reachability. A node is (members, height, children)."""
    core = np.sort(distances, axis=1)[:, min(SMALLEST_CLUSTER, len(distances) - 1)]
    node_of: list[Node] = [([i], 0.0, ()) for i in range(len(distances))]
    for height, i, j in spanning_tree(np.maximum(distances, np.maximum.outer(core, core))):
        joined = (node_of[i][0] + node_of[j][0], height, (node_of[i], node_of[j]))
        for member in joined[0]:
            node_of[member] = joined
    return node_of[0]


def _most_stable(node: Node, born: float, is_root: bool = False) -> tuple[float, list[list[int]]]:
    """HDBSCAN's excess of mass: the best total stability under a node, and the clusters that reach it."""
    members, leaves_at, large = node[0], {}, [node]
    while len(large) == 1:
        inside, height, children = large[0]
        leaves_at.update(dict.fromkeys(inside, 1 / height))
        large = [child for child in children if len(child[0]) >= SMALLEST_CLUSTER]
    own = sum(density - born for density in leaves_at.values())
    below = [_most_stable(child, 1 / height) for child in large]
    if sum(stability for stability, _ in below) > own:
        return sum(stability for stability, _ in below), [c for _, clusters in below for c in clusters]
    # When everything is one cluster, only the points that stay to the end belong to it.
    return own, [[i for i in members if not is_root or leaves_at[i] == 1 / height]]


def _hdbscan(distances: Array) -> list[list[int]]:
    """The clusters, and each noise point as a cluster of its own."""
    _, clusters = _most_stable(_dendrogram(distances), 0.0, is_root=True)
    clustered = {i for cluster in clusters for i in cluster}
    return clusters + [[i] for i in range(len(distances)) if i not in clustered]


def _shared_neighbour_similarity(x: Inputs, ranks: Array, k: int) -> Array:
    weights = np.where((ranks <= k) & x.others, k + 2.0 - ranks, 0)
    similarity = (weights @ weights.T) * x.others
    if not similarity.any():
        raise Undefined("no two points share a neighbour")
    return similarity / similarity.max()


def _random_cluster(neighbours: Array, similarity: Array, steps: int, rng: np.random.Generator) -> Array:
    for _ in range(10_000):
        start = int(rng.integers(len(neighbours)))
        if not similarity[start, neighbours[start]].any():
            continue
        visited: list[int] = []
        while not visited:
            waiting = deque([start])
            while waiting and len(visited) < steps:
                i = waiting.popleft()
                taken = neighbours[i][rng.random(neighbours.shape[1]) < similarity[i, neighbours[i]]].tolist()
                waiting.extend(taken)
                visited.extend(taken)
        return np.array(sorted({start, *visited}))
    raise Undefined("no walk leaves its first point")


def _cluster_reliability(
    x: Inputs,
    source: Array,
    target: Array,
    *,
    iteration: int = 150,
    walk_num_ratio: float = 0.3,
    alpha: float = 0.1,
    k: int | None = None,
    seed: int = 0,
    **strategy: Any,
) -> Result:
    """Draw clusters in the source space, split each in the target space, and weigh how far apart it falls."""
    if strategy.get("clustering_strategy", "dbscan") != "dbscan":
        raise OutOfReach("only the density-based split is transcribed")
    k = x.checked_k(math.isqrt(x.n) if k is None else k, x.n - 1)
    drawn_in, split_in = (_shared_neighbour_similarity(x, ranks, k) for ranks in (source, target))
    neighbours = np.argsort(source, axis=1)[:, 1 : k + 1]
    worst = (1 / (split_in + alpha) - 1 / (drawn_in + alpha)).max()
    rng = np.random.default_rng(seed)
    distortion = weight = 0.0
    for _ in range(iteration):
        rows = _random_cluster(neighbours, drawn_in, max(1, int(x.n * walk_num_ratio)), rng)
        block = np.ix_(rows, rows)
        parts = _hdbscan((1 / (split_in[block] + alpha)) * x.others[block])
        member = np.array([np.isin(np.arange(len(rows)), part) for part in parts], dtype=float)
        pairs = np.outer(member.sum(axis=1), member.sum(axis=1))
        after, before = (1 / (member @ s[block] @ member.T / pairs + alpha) for s in (split_in, drawn_in))
        stretched = np.triu(after > before, 1)
        distortion += ((after - before) * pairs)[stretched].sum()
        weight += pairs[stretched].sum()
    return Result(1 - distortion / worst / weight if weight else 1.0)


def steadiness(x: Inputs, **options: Any) -> Result:
    return _cluster_reliability(x, x.s, x.r, **options)


def cohesiveness(x: Inputs, **options: Any) -> Result:
    return _cluster_reliability(x, x.r, x.s, **options)


def _obvious_clusters(x: Inputs) -> Array:
    """Cut the spanning tree into groups. If they are far apart, k-means finds them from any seeding."""
    tree, count = spanning_tree(x.g), len(x.classes)
    cluster = np.arange(x.n)
    for _, i, j in tree[: x.n - count]:
        cluster[cluster == cluster[j]] = cluster[i]
    together = cluster[:, None] == cluster[None, :]
    if x.g[~together].min() < 2 * x.g[together].max():
        raise OutOfReach("the groups touch, so k-means' answer depends on its seeding")
    return together


def clustering_agreement(x: Inputs) -> Result:
    """The adjusted Rand index, counted over pairs."""
    found, given = _obvious_clusters(x)[x.others], x.same_class[x.others]
    expected = found.mean() * given.mean()
    best = (found.mean() + given.mean()) / 2
    return Result(float(((found & given).mean() - expected) / (best - expected)), chance=0.0)
