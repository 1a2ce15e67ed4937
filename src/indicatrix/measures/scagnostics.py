"""What does the scatterplot look like? Nine descriptions of a layout's shape, none of them good or bad."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from indicatrix.geometry import scatter_shape
from indicatrix.measures.structure.density_preservation import mid_ranks
from indicatrix.model.arrays import Floats, Integers
from indicatrix.model.bibliography import cite
from indicatrix.model.errors import UndefinedError
from indicatrix.model.measure import measure
from indicatrix.model.outcome import Outcome
from indicatrix.spaces.space import Space
from indicatrix.sweep.scene import Scene

STRAIGHT_COSINE = -0.75
FACTS: dict[str, Any] = {
    "family": "scagnostics",
    "direction": "none",
    "range": (0, 1),
    "needs": ("layout",),
    "layout_dimensions": 2,
    "pairing_blind": True,
    "sampling": "exact",
    "chance": "none",
    "citation": cite("wilkinson2005"),
    "aliases": ("scagnostics",),
    "conventions": (
        "Each axis is scaled to [0, 1], and the points are thinned, in priority order, to 50..500 sites. "
        "If 50 grid sizes all miss that window, the nearest stands.",
        "Lengths are rounded to ten decimals, and equal ones are taken in priority order.",
        "A site is an outlier when all its spanning-tree edges exceed ω = Q(.75) + 1.5(Q(.75) - Q(.25)). "
        "T is the spanning tree of the other sites, and Q the quantiles of its edges.",
        "The alpha shape is the Delaunay triangles of T's vertices whose circumradius is under ω.",
    ),
}


def _quantile(lengths: Floats, percent: int) -> float:
    whole, remainder = divmod(len(lengths) * percent, 100)
    between_two = remainder == 0 and len(lengths) % 2 == 0
    return float(lengths[whole - between_two] + lengths[whole]) / 2


@dataclass(frozen=True)
class _Shape:
    """The sites that are not outliers, and the share of the whole tree that the outliers took."""

    tree: scatter_shape.Skeleton
    fence: float
    outlying: float

    @cached_property
    def degrees(self) -> Integers:
        return np.bincount(self.tree.edges.ravel())

    @cached_property
    def alpha(self) -> scatter_shape.AlphaShape:
        return scatter_shape.alpha_shape(self.tree, self.fence)

    def share_of_inner_vertices(self, count: int) -> Outcome:
        return Outcome(count / np.count_nonzero(self.degrees > 1))

    def with_boundary(self, value: float) -> Outcome:
        return Outcome(min(max(value, 0.0), 1.0), details={"boundary": self.alpha.boundary.copy()})


def _shape(layout: Space) -> _Shape:
    sites = scatter_shape.choose_sites(scatter_shape.unit_square(layout.points))
    if len(sites) < 3:
        raise UndefinedError(
            f"the layout's points lie at only {len(sites)} spots, and a shape needs 3. "
            "Check how the layout was made, and whether a distant point dwarfs the rest."
        )
    whole = scatter_shape.skeleton(sites)
    low, high = _quantile(whole.lengths, 25), _quantile(whole.lengths, 75)
    fence = high + 1.5 * (high - low)
    is_kept = np.zeros(len(sites), dtype=bool)
    is_kept[whole.edges[whole.lengths <= fence]] = True
    stray = whole.lengths[~is_kept[whole.edges].all(axis=1)].sum() / whole.lengths.sum()
    return _Shape(whole if is_kept.all() else scatter_shape.skeleton(sites[is_kept]), fence, float(stray))


@measure(**FACTS, formula="The length of the edges at outliers over that of the spanning tree of all sites.")
def outlying(scene: Scene) -> Outcome:
    """How much of the plot is stray points."""
    return Outcome(scene.layout.shared(_shape).outlying)


@measure(**FACTS, formula="(Q(.9) - Q(.5))/(Q(.9) - Q(.1)), or 0 when those are all equal.")
def skewed(scene: Scene) -> Outcome:
    """How uneven the density of points is."""
    low, middle, high = (_quantile(scene.layout.shared(_shape).tree.lengths, p) for p in (10, 50, 90))
    return Outcome((high - middle) / (high - low) if high > low else 0.0)


@measure(
    **FACTS,
    formula="The largest, over edges e of T, of 1 - (the longest edge of the smaller part at e's ends)/e, "
    "where parts are joined by edges shorter than e. A part with no edge is skipped, and of two equally "
    "large parts the tighter counts.",
)
def clumpy(scene: Scene) -> Outcome:
    """How clearly the points fall into separate clumps."""
    tree = scene.layout.shared(_shape).tree
    counted = ~np.isnan(tree.runts)
    return Outcome(1 - (tree.runts[counted] / tree.lengths[counted]).min(initial=1.0))


# Among a handful of sites, an edge can be as long as the square's diagonal.
@measure(**FACTS | {"range": (0, 1.4142135624), "citation": cite("wilkinson2008")}, formula="Q(.9).")
def sparse(scene: Scene) -> Outcome:
    """How far apart neighbouring points are."""
    return Outcome(_quantile(scene.layout.shared(_shape).tree.lengths, 90))


@measure(**FACTS, formula="Of T's inner vertices, the share of degree 2 with a cosine of -0.75 or less.")
def striated(scene: Scene) -> Outcome:
    """How much of the plot runs in smooth lines."""
    shape = scene.layout.shared(_shape)
    start, end = np.concatenate([shape.tree.edges, shape.tree.edges[:, ::-1]]).T
    on_a_path = np.flatnonzero(shape.degrees[start] == 2)
    on_a_path = on_a_path[np.argsort(start[on_a_path])]
    arms = shape.tree.sites[end[on_a_path]] - shape.tree.sites[start[on_a_path]]
    arms /= np.hypot(*arms.T)[:, None]
    cosines = scatter_shape.rounded((arms[0::2] * arms[1::2]).sum(axis=1))
    return shape.share_of_inner_vertices(int(np.count_nonzero(cosines <= STRAIGHT_COSINE)))


@measure(**FACTS, formula="The alpha shape's area over the convex hull's, or 0 when it has none.")
def convex(scene: Scene) -> Outcome:
    """How fully the points fill their convex hull. details['boundary'] holds the alpha shape's vertices."""
    shape = scene.layout.shared(_shape)
    return shape.with_boundary(shape.alpha.area / shape.alpha.hull_area if shape.alpha.area else 0.0)


@measure(**FACTS, formula="1 - √(4πA)/P for the alpha shape's area A and boundary P, or 1 when it is empty.")
def skinny(scene: Scene) -> Outcome:
    """How far the shape is from a disc. details['boundary'] holds the alpha shape's vertices."""
    shape = scene.layout.shared(_shape)
    area, perimeter = shape.alpha.area, shape.alpha.perimeter
    return shape.with_boundary(1 - math.sqrt(4 * math.pi * area) / perimeter if area else 1.0)


@measure(
    **FACTS | {"citation": cite("wilkinson2006")}, formula="Of T's inner vertices, the share of degree 2."
)
def stringy(scene: Scene) -> Outcome:
    """How much of the plot is strings without branches."""
    shape = scene.layout.shared(_shape)
    return shape.share_of_inner_vertices(int(np.count_nonzero(shape.degrees == 2)))


@measure(**FACTS, formula="The squared Spearman correlation of x and y over T, or 0 when one is constant.")
def monotonic(scene: Scene) -> Outcome:
    """How steadily one axis rises or falls with the other."""
    sites = scene.layout.shared(_shape).tree.sites
    x, y = (mid_ranks(axis) - (len(sites) + 1) / 2 for axis in sites.T)
    spread = np.sum(x * x) * np.sum(y * y)
    return Outcome(np.sum(x * y) ** 2 / spread if spread else 0.0)
