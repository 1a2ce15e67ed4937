"""Seen from outside, does a class look the same in the layout as in the data?"""

import math

import numpy as np

from indicatrix.geometry.triangles import coordinates_in_memory, cosines
from indicatrix.kernels.compiled import kernel
from indicatrix.model.arrays import Floats, Integers
from indicatrix.model.bibliography import cite
from indicatrix.model.classes import Classes
from indicatrix.model.measure import measure
from indicatrix.model.options import count
from indicatrix.model.outcome import Outcome
from indicatrix.sweep.scene import Scene

CLASS_STREAM, TRIPLET_STREAM = 133, 135
TRIPLETS_PER_POINT = 10
TRIPLETS_PER_BATCH = 1 << 12
# Below this many coordinates in all, starting threads costs more than it saves.
THREADED_CELLS = 1 << 20


class _Sampler:
    """Draws a class, two of its points, another class and one of its points.

    The first draw is made for all triplets at once, so that they come class by class, which suits the cache.
    """

    def __init__(self, classes: Classes, total: int, random: np.random.Generator) -> None:
        self.members, starts = classes.members, classes.starts[:-1]
        # Ordered by their first points, so that the classes' names do not change the sample.
        order = np.argsort(self.members[starts])
        self.starts, self.sizes = starts[order], classes.sizes[order]
        with_pairs = self.sizes > 1
        quotas = np.zeros(len(order), dtype=np.int64)
        quotas[with_pairs] = random.multinomial(total, np.full(with_pairs.sum(), 1 / with_pairs.sum()))
        self.ends = np.cumsum(quotas)

    def draw(self, random: np.random.Generator, start: int, size: int) -> Integers:
        triplets = np.empty((3, size), dtype=np.intp)
        _pick(random.random((size, 4)), start, self.ends, self.starts, self.sizes, self.members, triplets)
        return triplets


@kernel
def _pick(
    uniforms: Floats,
    start: int,
    ends: Integers,
    starts: Integers,
    sizes: Integers,
    members: Integers,
    out: Integers,
) -> None:
    seen = 0
    for t in range(len(uniforms)):
        while start + t >= ends[seen]:
            seen += 1
        outside = int(uniforms[t, 0] * (len(sizes) - 1))
        outside += outside >= seen
        first, second = int(uniforms[t, 1] * sizes[seen]), int(uniforms[t, 2] * (sizes[seen] - 1))
        second += second >= first
        out[0, t] = members[starts[outside] + int(uniforms[t, 3] * sizes[outside])]
        out[1, t], out[2, t] = members[starts[seen] + first], members[starts[seen] + second]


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
    citation=cite("gunaratne2026"),
    aliases=("cadi", "class_angular_distortion_index"),
)
def class_angular_distortion(scene: Scene, n_triplets: int | None) -> Outcome:
    """How much the angles that a class subtends at other classes' points change."""
    total = n_triplets or TRIPLETS_PER_POINT * scene.size
    sampler = _Sampler(scene.classes, total, scene.random(CLASS_STREAM))
    points = scene.data.shared(coordinates_in_memory)

    def sums(start: int) -> tuple[float, float]:
        triplets = sampler.draw(
            scene.random(TRIPLET_STREAM, start), start, min(TRIPLETS_PER_BATCH, total - start)
        )
        errors = (cosines(scene.data, triplets) - cosines(scene.layout, triplets)) ** 2 / 4
        return errors.sum(), (errors * errors).sum()

    starts = range(0, total, TRIPLETS_PER_BATCH)
    is_quick = points is not None and total * points[0].shape[1] < THREADED_CELLS
    batches = list(map(sums, starts)) if is_quick else scene.map(sums, starts)
    mean, mean_square = np.sum(batches, axis=0) / total
    stderr = math.sqrt(max(mean_square - mean * mean, 0.0) / (total - 1))
    return Outcome(mean, stderr=stderr, params={"n_triplets": total})
