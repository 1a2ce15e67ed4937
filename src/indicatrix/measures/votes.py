"""Class measures that read the labels of each point's nearest neighbours in the layout."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from indicatrix.compiled import kernel
from indicatrix.measures.centroids import CLASS_FACTS
from indicatrix.measures.neighbourhood import TIES
from indicatrix.measures.tied_chance import corrected, tied_ranks
from indicatrix.model.arrays import Floats, Integers
from indicatrix.model.measure import measure
from indicatrix.model.options import neighbourhood_size
from indicatrix.model.outcome import Outcome
from indicatrix.sweep.block import Block
from indicatrix.sweep.scene import Scene
from indicatrix.sweep.tally import Role, Tally

FACTS: dict[str, Any] = CLASS_FACTS | {
    "range": (0, 1),
    "local_kind": "mean",
    "sampling": "anchors",
    "options": (neighbourhood_size(),),
}


class Ballot(NamedTuple):
    own_share: Floats
    error: Floats


@kernel
def _count_votes(neighbours: Integers, rows: Integers, codes: Integers, votes: Integers, out: Floats) -> None:
    for row in range(len(rows)):
        most = leaders = 0
        for neighbour in neighbours[row]:
            votes[codes[neighbour]] += 1
            count = votes[codes[neighbour]]
            most, leaders = max(most, count), 1 if count > most else leaders + (count == most)
        own = votes[codes[rows[row]]]
        out[0, row], out[1, row] = own / neighbours.shape[1], (leaders - 1) / leaders if own == most else 1.0
        for neighbour in neighbours[row]:
            votes[codes[neighbour]] = 0


@dataclass(frozen=True)
class Votes(Tally[Ballot]):
    k: int

    def of(self, block: Block) -> Ballot:
        out, votes = np.empty((2, len(block.rows))), np.zeros(len(block.classes), dtype=np.intp)
        _count_votes(block.layout.nearest(self.k), block.rows, block.classes.codes, votes, out)
        return Ballot(*out)

    @property
    def only_neighbours(self) -> dict[Role, int]:
        return {"layout": self.k}


@measure(
    **FACTS,
    direction="higher",
    formula="Per point, the share of its k nearest in the layout that have its label.",
    conventions=("A point is not its own neighbour.", TIES),
    chance="Σ n_c(n_c-1)/(N(N-1)), for classes of n_c points",
    citation="Paulovich, Nonato, Minghim and Levkowitz, IEEE TVCG 14 (2008)",
    aliases=("nh", "neighbourhood_hit"),
)
async def neighborhood_hit(scene: Scene, k: int) -> Outcome:
    """The share of a point's neighbours that are its classmates."""
    ballot, classes = await scene.tally(Votes(k)), scene.classes
    # The chance that a random other point shares each point's label.
    matches = (classes.sizes[classes.codes] - 1) / (scene.size - 1)
    with_ties = closed_form = float(
        (classes.sizes * (classes.sizes - 1.0)).sum() / (scene.size * (scene.size - 1))
    )
    # Only under order="input" can the rows that win ties belong to some classes more than to others.
    if scene.in_input_order and (ties := scene.shared(tied_ranks)):
        with_ties = matches[ties.in_shuffled_layout[:, :k]].mean()
    return Outcome.mean(ballot.own_share, chance=corrected(closed_form, with_ties))


@measure(
    **FACTS,
    direction="lower",
    formula="Per point, 1 if the vote of its k nearest in the layout goes to another label, else 0.",
    conventions=("A t-way tie that includes the point's own label costs (t-1)/t.", TIES),
    citation="Cover and Hart, IEEE Transactions on Information Theory 13 (1967)",
    aliases=("knn_error", "knn_accuracy"),
)
async def classification_error(scene: Scene, k: int) -> Outcome:
    """How often a point's neighbours would guess its label wrongly."""
    return Outcome.mean((await scene.tally(Votes(k))).error)
