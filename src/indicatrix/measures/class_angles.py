"""Seen from outside, does a class look the same in the layout as in the data?"""

import math

import numpy as np

from indicatrix.compiled import summing_kernel
from indicatrix.inputs.labels import Classes
from indicatrix.model.arrays import Floats, Integers
from indicatrix.model.measure import measure
from indicatrix.model.options import count
from indicatrix.model.outcome import Outcome
from indicatrix.spaces.space import Space
from indicatrix.sweep.scene import Scene

TRIPLET_STREAM = 133
TRIPLETS_PER_POINT = 10
TRIPLETS_PER_BATCH = 1 << 13
# Below this many coordinates in all, starting threads costs more than it saves.
THREADED_CELLS = 1 << 21


@summing_kernel
def _cosines_from_points(points: Floats, triplets: Integers, out: Floats) -> None:
    for t in range(len(out)):
        viewer, first, second = points[triplets[0, t]], points[triplets[1, t]], points[triplets[2, t]]
        dot = first_square = second_square = 0.0
        for feature in range(len(viewer)):
            u, v = first[feature] - viewer[feature], second[feature] - viewer[feature]
            dot += u * v
            first_square += u * u
            second_square += v * v
        lengths = math.sqrt(first_square) * math.sqrt(second_square)
        out[t] = min(max(dot / lengths, -1.0), 1.0) if lengths > 0 else 0.0


def _cosines(space: Space, triplets: Integers) -> Floats:
    cosines = np.zeros(triplets.shape[1])
    if space.euclidean:
        _cosines_from_points(space.points, triplets, cosines)
        return cosines
    a, b, opposite = space.pairs(triplets[[0, 0, 1]].ravel(), triplets[[1, 2, 2]].ravel()).reshape(3, -1)
    np.divide(a * a + b * b - opposite * opposite, 2 * a * b, out=cosines, where=a * b > 0)
    return np.clip(cosines, -1, 1)


class _Sampler:
    """Draws a class, two of its points, another class and one of its points."""

    def __init__(self, classes: Classes) -> None:
        narrow = classes.codes.astype(np.min_scalar_type(len(classes)))
        self.members = np.argsort(narrow, kind="stable")
        starts = np.cumsum(classes.sizes) - classes.sizes
        # Ordered by their first points, so that the classes' names do not change the sample.
        order = np.argsort(self.members[starts])
        self.starts, self.sizes = starts[order], classes.sizes[order]
        self.with_pairs = np.flatnonzero(self.sizes > 1)

    def draw(self, random: np.random.Generator, size: int) -> Integers:
        def below(limit: Integers | int) -> Integers:
            return (random.random(size) * limit).astype(np.intp)

        seen, outside = self.with_pairs[below(len(self.with_pairs))], below(len(self.sizes) - 1)
        outside += outside >= seen
        start, population = self.starts[seen], self.sizes[seen]
        first, second = below(population), below(population - 1)
        second += second >= first
        viewer = self.starts[outside] + below(self.sizes[outside])
        return self.members[np.array([viewer, start + first, start + second])]


@measure(
    family="class",
    direction="lower",
    range=(0, 1),
    needs=("data", "layout", "labels"),
    seeded=True,
    sampling="exact",
    options=(count("n_triplets", None, "How many triplets to draw. Default: 10N.", least=2),),
    formula="The mean of (cos in the data - cos in the layout)²/4, for the angle that two points of one "
    "class make at a point of another.",
    conventions=(
        "Triplets are sampled, every class being equally likely, and the score has a standard error.",
        "An angle with a side of length 0 has cosine 0. Other metrics get angles by the law of cosines.",
    ),
    citation="Gunaratne, Kobourov and Miller, EuroVis (2026)",
    aliases=("cadi", "class_angular_distortion_index"),
)
def class_angular_distortion(scene: Scene, n_triplets: int | None) -> Outcome:
    """How much the angles that a class subtends at other classes' points change."""
    total, sampler = n_triplets or TRIPLETS_PER_POINT * scene.size, _Sampler(scene.classes)
    width = scene.data.points.shape[1] if scene.data.euclidean else THREADED_CELLS

    def sums(start: int) -> tuple[float, float]:
        triplets = sampler.draw(scene.random(TRIPLET_STREAM, start), min(TRIPLETS_PER_BATCH, total - start))
        errors = (_cosines(scene.data, triplets) - _cosines(scene.layout, triplets)) ** 2 / 4
        return errors.sum(), (errors * errors).sum()

    starts = range(0, total, TRIPLETS_PER_BATCH)
    batches = scene.map(sums, starts) if total * width >= THREADED_CELLS else list(map(sums, starts))
    mean, mean_square = np.sum(batches, axis=0) / total
    stderr = math.sqrt(max(mean_square - mean * mean, 0.0) / (total - 1))
    return Outcome(mean, stderr=stderr, params={"n_triplets": total})
