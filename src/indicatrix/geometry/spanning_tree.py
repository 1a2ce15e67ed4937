"""The minimum spanning tree under any metric, from one reading of each row of distances.

A pair can improve a spanning tree only if it comes before the longest edge on the tree's path between its
ends. Rows are read in stages, each tested against the best tree so far. As the stages grow geometrically and
take their rows at random, each lets only a few pairs per point through.
"""

from functools import partial
from typing import NamedTuple

import numpy as np

from indicatrix.geometry.linkage import single_linkage
from indicatrix.kernels.compiled import kernel
from indicatrix.kernels.scratch import Scratch
from indicatrix.kernels.sorting import stable_order
from indicatrix.model.arrays import Floats, Integers
from indicatrix.search.driver import Driver
from indicatrix.spaces.space import Space
from indicatrix.spaces.tie_order import splitmix64
from indicatrix.sweep.stripes import over_stripes

GROWTH = 4


class SpanningTree(NamedTuple):
    """Edges (lower, higher) in the order (length, lower, higher). Lengths are in the space's unit."""

    edges: Integers
    lengths: Floats
    diameter: float


class _Dendrogram(NamedTuple):
    """A spanning tree with its points in dendrogram order, the `line`.

    `merges[t]` is the edge that joins places t and t + 1 of the line, with edges numbered by length. The
    longest edge on the path between two points is then the largest merge between their places. An edge's key
    is lower * N + higher.
    """

    keys: Integers
    lengths: Floats
    line: Integers
    places: Integers
    merges: Integers


def tree_of(space: Space, driver: Driver) -> SpanningTree:
    """The tree is exact, with ties broken by the order of its edges."""
    n = space.size
    star = space.distances(np.zeros(1, np.intp))[0]
    tree = _best_tree(np.arange(1, n), star[1:], n)
    rows = np.argsort(splitmix64(np.arange(n)))
    farthest = np.empty(n)
    start, stop = 0, GROWTH
    while start < n:
        improve, stage = (
            partial(_improvements, space, tree, farthest),
            driver.part(start / n, min(stop / n, 1)),
        )
        found = over_stripes(space, rows[start:stop], improve, stage, exact=False)
        keys, lengths = zip((tree.keys, tree.lengths), *found, strict=True)
        tree = _best_tree(np.concatenate(keys), np.concatenate(lengths), n)
        start, stop = stop, GROWTH * stop
    diameter = farthest.max()
    if space.relative_error_bound:
        rivals = np.flatnonzero(farthest >= diameter * (1 - 3 * space.relative_error_bound))
        diameter = max(over_stripes(space, rivals, lambda rows, values, _: values.max(), driver.part(1, 1)))
    return SpanningTree(np.column_stack(np.divmod(tree.keys, n)), tree.lengths, float(diameter))


def _best_tree(keys: Integers, lengths: Floats, n: int) -> _Dendrogram:
    order = stable_order(keys.astype(np.int64, copy=False))
    order = order[stable_order(lengths[order])]
    used, children, sizes = single_linkage(np.column_stack(np.divmod(keys[order], n)), n)
    return _Dendrogram(keys[order[used]], lengths[order[used]], *_line_up(children, sizes))


def _improvements(
    space: Space, tree: _Dendrogram, farthest: Floats, rows: Integers, values: Floats, scratch: Scratch
) -> tuple[Integers, Floats]:
    """The keys and exact lengths of the rows' pairs that beat the tree. Also fills in `farthest`."""
    n, error_bound = space.size, space.relative_error_bound
    farthest[rows] = values.max(axis=1)
    found = scratch.array("found", (values.size, 3), np.int32)
    count = _screen(values, rows, *tree, 1 + 2 * error_bound, found)
    offsets, others, rivals = found[:count].T.astype(np.intp)
    ends = rows[offsets]
    length = space.pairs(ends, others) if error_bound else values[offsets, others]
    key = np.minimum(ends, others) * n + np.maximum(ends, others)
    beats = (length < tree.lengths[rivals]) | ((length == tree.lengths[rivals]) & (key < tree.keys[rivals]))
    return key[beats], length[beats]


@kernel
def _line_up(children: Integers, sizes: Integers) -> tuple[Integers, Integers, Integers]:
    n = len(children) + 1
    places = np.zeros(2 * n - 1, np.int64)
    line, merges = np.empty(n, np.uint32), np.empty(n - 1, np.uint32)
    for merge in range(n - 2, -1, -1):
        left, right = children[merge, 0], children[merge, 1]
        places[left] = places[n + merge]
        places[right] = places[left] + sizes[left]
        merges[places[right] - 1] = merge
    for point in range(n):
        line[places[point]] = point
    return line, places, merges


@kernel
def _screen(
    values: Floats,
    rows: Integers,
    keys: Integers,
    lengths: Floats,
    line: Integers,
    places: Integers,
    merges: Integers,
    margin: float,
    found: Integers,
) -> int:
    """List each pair that may beat its path's longest edge, as (row's offset, other point, that edge)."""
    n = len(line)
    count = 0
    for offset in range(len(rows)):
        row = rows[offset]
        for step in (-1, 1):
            longest, bound = -1, 0.0
            behind = max(step, 0)
            for place in range(places[row] + step, n if step > 0 else -1, step):
                merge = merges[np.uint64(place - behind)]
                if merge > longest:
                    longest, bound = merge, lengths[merge] * margin
                other = line[np.uint64(place)]
                if values[offset, other] <= bound:
                    exact_tie = values[offset, other] == bound and (margin == 1 or bound == 0)
                    if not exact_tie or min(row, other) * n + max(row, other) < keys[longest]:
                        found[count, 0], found[count, 1], found[count, 2] = offset, other, longest
                        count += 1
    return count
