"""Do pairs of points share as many neighbours in the layout as in the data?"""

import math

import numpy as np

from indicatrix.kernels.compiled import kernel
from indicatrix.measures.neighbourhood import TIES
from indicatrix.model.arrays import Integers
from indicatrix.model.bibliography import cite
from indicatrix.model.measure import measure
from indicatrix.model.options import neighbourhood_size
from indicatrix.model.outcome import Outcome, shares
from indicatrix.sweep.scene import Scene
from indicatrix.sweep.tally import Neighbours
from indicatrix.thresholds import DISSIMILARITY_THREAD_POINTS


def _undirected(nearest: Integers) -> tuple[Integers, Integers]:
    """Point i is linked with `linked[starts[i]:starts[i + 1]]`, in ascending order."""
    rows, nearest = np.arange(len(nearest))[:, None], nearest.astype(np.int64)
    keys = np.sort(np.concatenate([rows << 32 | nearest, nearest << 32 | rows], axis=None))
    keys = keys[np.append(True, keys[1:] != keys[:-1])]
    return np.searchsorted(keys, np.arange(len(nearest) + 1) << 32), keys.astype(np.uint32)


@kernel
def _add_squared_changes(
    graphs: tuple[tuple[Integers, Integers], ...], first: int, step: int, changes: Integers, out: Integers
) -> None:
    """Add each pair's squared change in shared neighbours to both its points: losses in row 0, gains in 1.

    It covers the pairs whose higher point is first, first + step, and so on.
    """
    met = np.empty(2 * len(changes) + 1, dtype=np.uint32)
    for point in range(first, len(changes), step):
        count = 0
        for side in range(2):
            starts, linked = graphs[side]
            for link in range(starts[point], starts[point + 1]):
                # The point itself is in its neighbour's list, and ends the run of lower points.
                place = np.uint64(starts[linked[link]])
                while linked[place] < point:
                    other = linked[place]
                    met[count] = other
                    count += changes[other] == 0
                    changes[other] += 1 - 2 * side
                    place += np.uint64(1)
        for entry in range(count):
            other = met[entry]
            change = changes[other]
            changes[other] = 0
            out[int(change < 0), point] += change * change
            out[int(change < 0), other] += change * change


@measure(
    family="neighbourhood",
    direction="lower",
    range=(0, math.inf),
    local_kind="share",
    options=(neighbourhood_size(),),
    formula="Two points are linked when either is among the other's k nearest. With c the number of points "
    "linked to both of an ordered pair in the data, less that number in the layout: the larger of "
    "√(Σ_{c>0} c²) and √(Σ_{c<0} c²), over k.",
    conventions=(
        "It grows with N.",
        "A point's share is its row of the larger sum, or of the first when they are equal.",
        TIES,
    ),
    citation=cite("fujiwara2023"),
    aliases=("nd",),
)
async def neighbor_dissimilarity(scene: Scene, k: int) -> Outcome:
    """How much the counts of neighbours that pairs of points share differ between the spaces."""
    tables = await scene.tallies(Neighbours("data", k), Neighbours("layout", k))
    graphs = tuple(_undirected(table.points) for table in tables)
    # The sums are whole numbers, so the number of parts cannot change them.
    parts = min(scene.runner.workers, len(DISSIMILARITY_THREAD_POINTS.split(scene.size)))

    def part(first: int) -> Integers:
        out = np.zeros((2, scene.size), dtype=np.int64)
        _add_squared_changes(graphs, first, parts, np.zeros(scene.size, dtype=np.int32), out)
        return out

    lost, gained = np.sum(scene.map(part, range(parts)), axis=0).astype(np.float64)
    larger = lost if lost.sum() >= gained.sum() else gained
    return Outcome(math.sqrt(larger.sum()) / k, local=shares(larger))
