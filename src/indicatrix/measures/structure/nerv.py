"""NeRV: neighbourhoods as probabilities, compared in both directions."""

import math
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from indicatrix.kernels.compiled import summing_kernel
from indicatrix.kernels.exponential import decay
from indicatrix.model.arrays import Floats, Integers
from indicatrix.model.bibliography import cite
from indicatrix.model.errors import InputError, UndefinedError
from indicatrix.model.measure import measure
from indicatrix.model.options import Option, number
from indicatrix.model.outcome import Outcome
from indicatrix.sweep.block import Block, Distances
from indicatrix.sweep.scene import Scene
from indicatrix.sweep.tally import Tally
from indicatrix.thresholds import SELECTED_NEIGHBOURS

DEFAULT_PERPLEXITY = 30.0
# Newton's method stops at a step this small, since the error that remains is about its square.
LAST_STEP = 1e-7
LONGEST_STEP = 3.0
MOST_STEPS = 1000
LARGEST_RATIO = 1e100


@summing_kernel
def _calibrate(
    distances: Floats, skipped: Integers, nearest: Floats, entropy: float, precisions: Floats
) -> None:
    """Refine each row's b until exp(-b·d²) has the given entropy: Newton's method on log b, in a bracket."""
    n = distances.shape[1]
    for row in range(len(distances)):
        line, least = distances[row], nearest[row]
        log_b, low, high = math.log(precisions[row]), -np.inf, np.inf
        for _ in range(MOST_STEPS):
            b = math.exp(log_b)
            total = first = second = 0.0
            for start, stop in ((0, skipped[row]), (skipped[row] + 1, n)):
                for other in range(np.uintp(start), np.uintp(max(start, stop))):
                    energy = min(b * ((line[other] - least) * (line[other] + least)), 1e9)
                    weight = decay(-energy)
                    total += weight
                    first += weight * energy
                    second += weight * energy * energy
            mean = first / total
            excess = math.log(total) + mean - entropy
            low, high = (log_b, high) if excess > 0 else (low, log_b)
            step = max(-LONGEST_STEP, min(excess / max(second / total - mean * mean, 1e-300), LONGEST_STEP))
            if abs(step) < LAST_STEP or high - low < 1e-14:
                log_b += step if abs(step) < LAST_STEP else 0.0
                break
            log_b = log_b + step if low < log_b + step < high else (low + high) / 2
        precisions[row] = math.exp(log_b)


@summing_kernel
def _divergences(
    data: Floats,
    layout: Floats,
    rows: Integers,
    nearest: Floats,
    precisions: Floats,
    ratio: float,
    out: Floats,
) -> None:
    for row in range(len(rows)):
        h, g, least_h, least_g = data[row], layout[row], nearest[0, row], nearest[1, row]
        b_h, b_g = precisions[row], precisions[row] * ratio * ratio
        p_total = q_total = under_p = under_q = 0.0
        for start, stop in ((0, rows[row]), (rows[row] + 1, len(h))):
            for other in range(np.uintp(start), np.uintp(stop)):
                in_data = b_h * ((h[other] - least_h) * (h[other] + least_h))
                in_layout = b_g * ((g[other] - least_g) * (g[other] + least_g))
                p, q = decay(-in_data), decay(-in_layout)
                p_total += p
                q_total += q
                under_p += p * (in_layout - in_data)
                under_q += q * (in_data - in_layout)
        shift = math.log(q_total / p_total)
        out[0, row], out[1, row] = max(under_p / p_total + shift, 0.0), max(under_q / q_total - shift, 0.0)


class Costs(NamedTuple):
    """KL(p, q) and KL(q, p); NaN where no bandwidth gives the perplexity."""

    recall: Floats
    precision: Floats


@dataclass(frozen=True)
class Divergences(Tally[Costs]):
    perplexity: float

    def of(self, block: Block) -> Costs:
        out = np.full((2, len(block.rows)), np.nan)
        if (calibrated := block.data.shared(_precisions, self.perplexity)) is not None:
            precisions, least_h = calibrated
            nearest = np.array([least_h, block.layout.nearest_distances(1)[:, 0]])
            ratio = block.layout.space.unit / block.data.space.unit
            _divergences(block.data.values, block.layout.values, block.rows, nearest, precisions, ratio, out)
        return Costs(*out)


def _precisions(data: Distances, perplexity: float) -> tuple[Floats, Floats] | None:
    needed, others = math.ceil(perplexity), data.space.size - 1
    nearest = data.nearest(min(others, max(needed + 1, min(2 * needed, int(SELECTED_NEIGHBOURS.limit)))))
    near = np.take_along_axis(data.values, nearest, 1)
    least, reach = near.min(axis=1), near[:, needed - 1]
    if (reach <= least * (1 + 3 * data.space.relative_error_bound)).any():
        return None
    # The nearest points alone give a first guess, at a fraction of the cost.
    precisions = 1 / ((reach - least) * (reach + least))
    _calibrate(near, np.full(len(near), near.shape[1]), least, math.log(perplexity), precisions)
    _calibrate(data.values, data.rows, least, math.log(perplexity), precisions)
    return precisions, least


def _resolve_perplexity(value: Any, n: int) -> float:
    if value is None:
        if n < 3:
            raise UndefinedError(f"{n} points leave each with a single neighbour. Give at least 3.")
        return DEFAULT_PERPLEXITY if n - 1 > DEFAULT_PERPLEXITY else n / 2
    perplexity = number("perplexity", DEFAULT_PERPLEXITY, "").resolve(value, n)
    if not 1 < perplexity < n - 1:
        raise InputError(
            f"perplexity={value!r} is out of reach: with {n} points, give a value above 1 and below {n - 1}."
        )
    return perplexity


@measure(
    family="structure",
    direction="lower",
    range=(0, math.inf),
    local_kind="mean",
    sampling="anchors",
    scale_dependent=True,
    options=(
        Option(
            "perplexity",
            None,
            "The effective number of neighbours. Default: 30, or N/2 for up to 31 points.",
            "float | None",
            _resolve_perplexity,
        ),
        number("weight", 0.5, "The weight w of missed neighbours against false ones.", within=(0, 1)),
    ),
    formula="Per point, w KL(p, q) + (1-w) KL(q, p), with p ∝ exp(-b h²), q ∝ exp(-b g²), and b set for "
    "that point so that p has the perplexity.",
    conventions=(
        "It is computed in log space, with no floor on probabilities.",
        "details['recall_cost'] is the mean KL(p, q), and details['precision_cost'] the mean KL(q, p).",
    ),
    citation=cite("venna2010"),
    aliases=("klmeasure",),
)
async def nerv(scene: Scene, perplexity: float, weight: float) -> Outcome:
    """The cost of missed and of false neighbours, as if the layout were used to retrieve them."""
    if scene.layout.unit / scene.data.unit > LARGEST_RATIO:
        raise UndefinedError("the layout is so much larger than the data that it overflows. Rescale it.")
    costs = await scene.tally(Divergences(perplexity))
    if np.isnan(costs.recall).any():
        raise UndefinedError(
            f"some point has {math.ceil(perplexity)} or more nearest neighbours at one distance, so no "
            f"bandwidth gives perplexity={perplexity:g}. Raise perplexity or drop duplicates."
        )
    details = {"recall_cost": float(costs.recall.mean()), "precision_cost": float(costs.precision.mean())}
    return Outcome.mean(weight * costs.recall + (1 - weight) * costs.precision, details=details)
