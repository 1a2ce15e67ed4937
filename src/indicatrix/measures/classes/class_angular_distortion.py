"""Class angular distortion: whether a class, seen from other classes' points, subtends the same angles."""

import math

import numpy as np

from indicatrix.geometry.triangles import cosines
from indicatrix.kernels.compiled import kernel
from indicatrix.model.arrays import Floats, Integers
from indicatrix.model.bibliography import cite
from indicatrix.model.classes import Classes
from indicatrix.model.measure import measure
from indicatrix.model.options import count
from indicatrix.model.outcome import Outcome
from indicatrix.model.random_streams import Stream
from indicatrix.sweep.scene import Scene
from indicatrix.thresholds import BATCH_TRIPLETS

TRIPLETS_PER_POINT = 10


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
    sampler = _Sampler(scene.classes, total, scene.random(Stream.ANGULAR_DISTORTION_CLASSES))

    def sums(batch: slice) -> tuple[float, float]:
        random = scene.random(Stream.ANGULAR_DISTORTION_TRIPLETS, batch.start)
        triplets = sampler.draw(random, batch.start, batch.stop - batch.start)
        errors = (cosines(scene.data, triplets) - cosines(scene.layout, triplets)) ** 2 / 4
        return errors.sum(), (errors * errors).sum()

    mean, mean_square = np.sum(scene.map(sums, BATCH_TRIPLETS.split(total)), axis=0) / total
    stderr = math.sqrt(max(mean_square - mean * mean, 0.0) / (total - 1))
    return Outcome(mean, stderr=stderr, params={"n_triplets": total})
