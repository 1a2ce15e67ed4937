"""Random clusters of one space, and how far the other space pulls their parts apart (Jeon et al., 2022)."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from indicatrix.geometry.shared_neighbours import NeighbourIndex, index_neighbours, similarities
from indicatrix.kernels.compiled import kernel
from indicatrix.model.arrays import Flags, Floats, Integers
from indicatrix.spaces.tie_order import splitmix64
from indicatrix.sweep.limits import require_memory, reserved_memory
from indicatrix.sweep.threads import in_order, stop_if_abandoned
from indicatrix.thresholds import SIMILARITY_BLOCK_CELLS

# Labels 0, 1, ... for a cluster's members, given their similarities and a seed.
Split = Callable[[Integers, Floats, int], Integers]

BYTES_PER_NEIGHBOUR = 28
# Two similarities for each two members, and two totals for each two parts, which may be single members.
BYTES_PER_CLUSTER_CELL = 32


@dataclass(frozen=True)
class Graph:
    """One space's neighbours. Similarities are divided by `peak`, the largest of any two points.

    `affinity` is that of each point to each of its neighbours: the chance that a walk takes the step.
    """

    index: NeighbourIndex
    peak: float
    affinity: Floats

    def among(self, members: Integers) -> Floats:
        """The strict lower triangle of the members' similarities."""
        index = index_neighbours(self.index.neighbours[members], len(self.affinity))
        block = similarities(index, 0, len(members))
        block /= self.peak
        return block


def graph_of(neighbours: Integers, workers: int) -> Graph:
    require_memory(BYTES_PER_NEIGHBOUR * neighbours.size)
    index = index_neighbours(neighbours, len(neighbours))
    affinity = np.empty(neighbours.shape)

    def peak_of(rows: slice) -> float:
        block = similarities(index, rows.start, rows.stop)
        _copy_affinities(*index, rows.start, block, affinity)
        return block.max()

    # Similarities are whole numbers, so 1 stands in only when all are 0.
    peak = max(
        1.0, *in_order(peak_of, SIMILARITY_BLOCK_CELLS.split(len(neighbours), len(neighbours)), workers)
    )
    return Graph(index, peak, affinity / peak)


def widest_gaps(first: Graph, second: Graph, alpha: float, workers: int) -> tuple[float, float]:
    """The most by which two points are farther apart in the first graph, and in the second."""

    def gaps_in(rows: slice) -> tuple[float, float]:
        a, b = (similarities(graph.index, rows.start, rows.stop) for graph in (first, second))
        return _widest_gaps(a.ravel(), b.ravel(), first.peak, second.peak, alpha)

    blocks = SIMILARITY_BLOCK_CELLS.split(len(first.affinity), len(first.affinity))
    in_first, in_second = zip(*in_order(gaps_in, blocks, workers), strict=True)
    return max(in_first), max(in_second)


def trial(
    walked: Graph,
    judged: Graph,
    steps: int,
    alpha: float,
    split: Split,
    start: int,
    seed: int,
) -> tuple[Integers, Floats, float]:
    """Draw a cluster in one graph and `split` it by the other.

    Returns its members, each one's half of the gaps to the members of other parts, and the number of pairs
    whose parts are farther apart where they are judged than where they were drawn.
    """
    members = np.flatnonzero(_walk(walked.index.neighbours, walked.affinity, start, steps, np.uint64(seed)))
    # The order of the members decides HDBSCAN's many ties, so each trial shuffles them to avoid a bias.
    members = members[np.argsort(splitmix64(members + seed))]
    with reserved_memory(BYTES_PER_CLUSTER_CELL * len(members) ** 2):
        stop_if_abandoned()
        in_judged, in_walked = judged.among(members), walked.among(members)
        parts = split(members, in_judged, seed)
        loads, pairs = _part_gaps(in_judged, in_walked, parts, np.bincount(parts), alpha)
        del in_judged, in_walked
    return members, loads[parts], pairs


@kernel
def _copy_affinities(
    neighbours: Integers, starts: Integers, holders: Integers, start: int, block: Floats, affinity: Floats
) -> None:
    """Copy the similarity of each point to each of its neighbours out of a block of the lower triangle.

    A row holds those to its own earlier neighbours, and those of the earlier points that have it as a
    neighbour.
    """
    k = neighbours.shape[1]
    for offset in range(len(block)):
        row = start + offset
        for place in range(k):
            if neighbours[row, place] < row:
                affinity[row, place] = block[offset, neighbours[row, place]]
        for slot in range(starts[row], starts[row + 1]):
            if holders[slot, 0] < row:
                affinity[holders[slot, 0], k + 1 - holders[slot, 1]] = block[offset, holders[slot, 0]]


@kernel
def _widest_gaps(a: Floats, b: Floats, peak_a: float, peak_b: float, alpha: float) -> tuple[float, float]:
    least = most = 0.0
    unit_a, unit_b = 1 / peak_a, 1 / peak_b
    for i in range(len(a)):
        # 1/x - 1/y is (y - x)/xy: only a new extreme is worth dividing for.
        x, y = a[i] * unit_a + alpha, b[i] * unit_b + alpha
        if y - x > most * x * y or y - x < least * x * y:
            gap = 1 / (a[i] / peak_a + alpha) - 1 / (b[i] / peak_b + alpha)
            least, most = min(least, gap), max(most, gap)
    return most, -least


@kernel
def _walk(neighbours: Integers, affinity: Floats, start: int, steps: int, state: np.uint64) -> Flags:
    """Flags the points that a breadth-first walk reaches. A point reached again branches again."""
    n, k = neighbours.shape
    reached = np.zeros(n, np.bool_)
    reached[start] = True
    queue = np.empty(steps + k + 1, np.int64)
    queue[0] = start
    head, tail = 0, 1
    while head < tail <= steps:
        point = queue[head]
        for place in range(k):
            # SplitMix64, so that a seed means the same under every NumPy and Numba.
            state += np.uint64(0x9E3779B97F4A7C15)
            z = (state ^ (state >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
            z = (z ^ (z >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
            if ((z ^ (z >> np.uint64(31))) >> np.uint64(11)) * 2.0**-53 < affinity[point, place]:
                queue[tail] = neighbours[point, place]
                reached[queue[tail]] = True
                tail += 1
        # The start is tried again until it takes a step, so that a cluster has at least two points.
        head += tail > 1
    return reached


@kernel
def _part_gaps(
    judged: Floats, walked: Floats, parts: Integers, sizes: Integers, alpha: float
) -> tuple[Floats, float]:
    """Two parts are 1/(mean similarity + alpha) apart. Returns a load per member of each part."""
    count = len(sizes)
    totals = np.zeros((count, count, 2))
    for i in range(len(parts)):
        for j in range(i):
            totals[parts[i], parts[j], 0] += judged[i, j]
            totals[parts[i], parts[j], 1] += walked[i, j]
    loads = np.zeros(count)
    pulled = 0.0
    for a in range(count):
        for b in range(a):
            pairs = sizes[a] * sizes[b]
            gap = 1 / ((totals[a, b, 0] + totals[b, a, 0]) / pairs + alpha)
            gap -= 1 / ((totals[a, b, 1] + totals[b, a, 1]) / pairs + alpha)
            if gap > 0:
                loads[a] += gap * sizes[b] / 2
                loads[b] += gap * sizes[a] / 2
                pulled += pairs
    return loads, pulled
