"""Single linkage, and the HDBSCAN clusters that are read from it (Campello, Moulavi and Sander, 2013)."""

import numpy as np

from indicatrix.kernels.compiled import kernel
from indicatrix.model.arrays import Floats, Integers

# The defaults of the hdbscan package: both the smallest cluster and the neighbour that sets a core distance.
MIN_CLUSTER = 5


@kernel
def single_linkage(edges: Integers, n: int) -> tuple[Integers, Integers, Integers]:
    """Kruskal's merges of a connected graph whose edges come shortest first.

    Returns the edges used, the two nodes that each joins, and every node's size.
    Nodes below n are points, and merge t makes node n + t.
    """
    used = np.empty(n - 1, np.int64)
    children = np.empty((n - 1, 2), np.int64)
    sizes = np.ones(2 * n - 1, np.int64)
    above = np.arange(2 * n - 1)
    merge = 0
    for edge in range(len(edges)):
        if merge == n - 1:
            break
        for side in range(2):
            node = edges[edge, side]
            while above[node] != node:
                above[node] = above[above[node]]
                node = above[node]
            children[merge, side] = node
        left, right = children[merge, 0], children[merge, 1]
        if left != right:
            above[left] = above[right] = n + merge
            used[merge], sizes[n + merge] = edge, sizes[left] + sizes[right]
            merge += 1
    return used, children, sizes


def density_clusters(similarity: Floats, alpha: float) -> Integers:
    """HDBSCAN at distance 1/(similarity + alpha), from the strict lower triangle of a square matrix.

    The whole set may be one cluster. Labels run from 0 without gaps, and each noise point has its own.
    The upper triangle is overwritten.
    """
    edges, strengths = _reachability_tree(similarity)
    order = np.argsort(-strengths, kind="stable")
    _, children, sizes = single_linkage(edges[order], len(similarity))
    return _stable_clusters(children, sizes, strengths[order] + alpha)


@kernel
def _reachability_tree(similarity: Floats) -> tuple[Integers, Floats]:
    """The spanning tree of mutual reachability, in similarities: each link is capped by its ends' core
    values.
    """
    n = len(similarity)
    for i in range(n):
        similarity[i, i] = -1.0
        for j in range(i):
            similarity[j, i] = similarity[i, j]
    core = np.empty(n)
    best = np.empty(min(MIN_CLUSTER, n - 1))
    for i in range(n):
        for place in range(len(best)):
            best[place] = 0.0
        for j in range(n):
            value = similarity[i, j]
            if value > best[-1]:
                for place in range(len(best)):
                    best[place], value = max(best[place], value), min(best[place], value)
        core[i] = best[-1]
    edges, strengths = np.empty((n - 1, 2), np.int64), np.empty(n - 1)
    reach, source = np.full(n, -1.0), np.zeros(n, np.int64)
    newest = 0
    for step in range(n - 1):
        own = core[newest]
        reach[newest] = core[newest] = -1.0
        for j in range(n):
            link = min(similarity[newest, j], own, core[j])
            source[j] = newest if link > reach[j] else source[j]
            reach[j] = max(reach[j], link)
        strongest = -1.0
        for j in range(n):
            if reach[j] > strongest:
                newest, strongest = j, reach[j]
        edges[step, 0], edges[step, 1], strengths[step] = source[newest], newest, strongest
    return edges, strengths


@kernel
def _stable_clusters(children: Integers, sizes: Integers, densities: Floats) -> Integers:
    """Condense the merges into clusters and choose among them by excess of mass."""
    n = len(children) + 1
    cluster, parent = np.zeros(2 * n - 1, np.int64), np.zeros(n, np.int64)
    # The density at which a node left its cluster; 0 while it is still inside.
    left_at = np.zeros(2 * n - 1)
    birth, stability, below = np.zeros(n), np.zeros(n), np.zeros(n)
    count, root_end = 1, 0.0
    for merge in range(n - 2, -1, -1):
        own, density = cluster[n + merge], densities[merge]
        splits = min(sizes[children[merge, 0]], sizes[children[merge, 1]]) >= MIN_CLUSTER
        for side in range(2):
            child = children[merge, side]
            cluster[child], left_at[child] = own, left_at[n + merge]
            if left_at[child] == 0 and (splits or sizes[child] < MIN_CLUSTER):
                stability[own] += (density - birth[own]) * sizes[child]
                root_end = density if own == 0 else root_end
                if splits:
                    cluster[child], parent[count], birth[count] = count, own, density
                    count += 1
                else:
                    left_at[child] = density
    for own in range(count - 1, 0, -1):
        below[parent[own]] += max(stability[own], below[own])
    label = np.full(count, -1)
    labels_used = 0
    for own in range(count):
        label[own] = label[parent[own]]
        if label[own] < 0 and stability[own] >= below[own]:
            label[own] = labels_used
            labels_used += 1
    labels = np.empty(n, np.int64)
    for point in range(n):
        labels[point] = label[cluster[point]]
        # When the whole set is the chosen cluster, the points that leave it before it ends are noise.
        if labels[point] < 0 or (label[0] == 0 and left_at[point] < root_end):
            labels[point] = labels_used
            labels_used += 1
    return labels
