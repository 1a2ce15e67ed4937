"""Steadiness and cohesiveness: whether the groups of one space hold together in the other."""

import math
import re
from functools import partial
from typing import Any

import numpy as np

from indicatrix.geometry.cluster_walks import Graph, Split, graph_of, trial, widest_gaps
from indicatrix.geometry.linkage import density_clusters
from indicatrix.model.arrays import Floats, Integers
from indicatrix.model.bibliography import cite
from indicatrix.model.errors import InputError, UndefinedError
from indicatrix.model.measure import measure
from indicatrix.model.options import Option, count, neighbourhood_size, number
from indicatrix.model.outcome import Outcome
from indicatrix.model.random_streams import Stream
from indicatrix.spaces.space import Space
from indicatrix.sweep.blas import single_threaded_blas
from indicatrix.sweep.scene import Scene
from indicatrix.sweep.tally import Neighbours, Role
from indicatrix.sweep.threads import in_order

ROLES: tuple[Role, Role] = ("data", "layout")
# A cluster has up to a point per step of its walk, and takes up to 32 bytes times its size squared.
MAX_POINTS = 30_000
MAX_STEPS = 10_000
# The neighbour lists and their indexes take about 80 N·k bytes.
MAX_LISTED = 30_000_000


def _strategy(value: Any, n: int) -> str:
    if not isinstance(value, str) or not re.fullmatch(r"dbscan|kmeans|[1-9][0-9]*-means", value):
        raise InputError(
            f"clustering_strategy={value!r} is not known: choose 'dbscan', 'kmeans', or a number of parts "
            "such as '3-means'."
        )
    return value


_declare = partial(
    measure,
    family="cluster reliability",
    direction="higher",
    range=(-math.inf, 1),
    bounded=True,
    options=(
        neighbourhood_size(
            lambda n: min(n - 1, MAX_LISTED // n), "N-1, and N·k at most 30 million", math.isqrt, "⌊√N⌋"
        ),
        count("iteration", 150, "The number of random clusters."),
        number("walk_num_ratio", 0.3, "The steps of the walk that draws a cluster, as a fraction of N."),
        number("alpha", 0.1, "Points of shared-neighbour similarity s are 1/(s + alpha) apart."),
        Option(
            "clustering_strategy",
            "dbscan",
            "How a cluster is split: 'dbscan' (HDBSCAN), 'kmeans' (√size parts) or, say, '3-means'.",
            "str",
            _strategy,
        ),
    ),
    citation=cite("jeon2022"),
    conventions=(
        "Parameters, defaults and scale are zadu 0.5.4's. The random streams differ, so the two agree as "
        "distributions over seeds.",
        "The loads in details add up to 1 - value. They are not zadu's local scores, which are rescaled.",
        "Gaps between parts are divided by the widest gap between two points, which is no strict bound "
        "on them. Scores lie between 0 and 1 in practice, but are not clipped.",
    ),
    seeded=True,
    aliases=("snc", "steadiness_cohesiveness"),
    max_points=MAX_POINTS,
    limit_reason="Each random cluster holds all its pairs, up to 3 N² bytes. Score a subset of the rows.",
)


@_declare(formula="1 - the mean stretch, in the data, between the parts of random clusters of the layout.")
async def steadiness(scene: Scene, **options: Any) -> Outcome:
    """Whether the groups seen in the layout are groups in the data. False groups lower it."""
    return await _reliability(scene, "data", **options)


@_declare(formula="1 - the mean stretch, in the layout, between the parts of random clusters of the data.")
async def cohesiveness(scene: Scene, **options: Any) -> Outcome:
    """Whether the groups of the data stay together in the layout. Split groups lower it."""
    return await _reliability(scene, "layout", **options)


async def _reliability(
    scene: Scene,
    judged_in: Role,
    k: int,
    iteration: int,
    walk_num_ratio: float,
    alpha: float,
    clustering_strategy: str,
) -> Outcome:
    steps = max(1, int(min(scene.size * walk_num_ratio, 1e18)))
    if steps > MAX_STEPS:
        raise InputError(
            f"walk_num_ratio={walk_num_ratio:g} makes walks of {steps:,} steps, and memory allows "
            f"{MAX_STEPS:,}. Lower it to {MAX_STEPS / scene.size:.3g} or less."
        )
    split = (
        (lambda members, similarity, seed: density_clusters(similarity, alpha))
        if clustering_strategy == "dbscan"
        else _k_means(scene.space(judged_in).points, clustering_strategy)
    )
    await scene.tallies(*(Neighbours(role, k) for role in ROLES))
    side = ROLES.index(judged_in)
    graphs = _graphs(scene, k)
    judged, walked = graphs[side], graphs[1 - side]
    starts = np.flatnonzero(walked.affinity.any(axis=1))
    if not len(starts):
        raise UndefinedError(
            f"with k={k} no point shares a neighbour with any of its neighbours, so no cluster can be drawn. "
            "Raise k, or give more points."
        )
    widest = scene.shared(_widest, k, alpha)[side]
    if widest == 0:
        return Outcome(1.0, stderr=0.0, point_details={"loads": np.zeros(scene.size)})

    stream = Stream.STEADINESS if judged_in == "data" else Stream.COHESIVENESS
    seeds = scene.random(stream).integers(1 << 62, size=(iteration, 2))
    draws = np.column_stack([starts[seeds[:, 0] % len(starts)], seeds[:, 1]]).tolist()
    # All threads together keep within the memory of the largest cluster allowed.
    workers = min(scene.runner.workers, max(1, MAX_STEPS**2 // min(steps + k, scene.size) ** 2))
    run = partial(trial, walked, judged, steps, alpha, split)
    return _pooled(list(in_order(lambda draw: run(*draw), draws, workers)), widest, scene.size)


def _graphs(scene: Scene, k: int) -> list[Graph]:
    """The data's and the layout's graphs. Each is kept on its space, so the data's serves every layout."""
    graphs = []
    for role in ROLES:
        by_k = scene.space(role).shared(_graph_store)
        if k not in by_k:
            by_k[k] = graph_of(scene.tallied[Neighbours(role, k)].points, scene.runner.workers)
        graphs.append(by_k[k])
    return graphs


def _graph_store(space: Space) -> dict[int, Graph]:
    return {}


def _widest(scene: Scene, k: int, alpha: float) -> tuple[float, float]:
    data, layout = _graphs(scene, k)
    return widest_gaps(data, layout, alpha, scene.runner.workers)


def _pooled(trials: list[tuple[Integers, Floats, float]], widest: float, n: int) -> Outcome:
    """A ratio of two sums over independent trials, with the delta method's standard error."""
    members, loads, pairs = zip(*trials, strict=True)
    weights = np.array(pairs) / max(sum(pairs), 1)
    scale = widest * max(sum(pairs), 1)
    parts = np.array([load.sum() for load in loads]) / scale
    residuals = parts - parts.sum() * weights
    m = len(trials)
    return Outcome(
        float(1 - parts.sum()),
        stderr=math.sqrt(np.square(residuals).sum() * m / (m - 1)) if m > 1 else None,
        point_details={"loads": np.bincount(np.concatenate(members), np.concatenate(loads), n) / scale},
    )


def _k_means(points: Floats, strategy: str) -> Split:
    try:
        from sklearn.cluster import KMeans
    except ImportError as error:
        raise InputError(
            f"clustering_strategy={strategy!r} needs scikit-learn. Install it, or use 'dbscan'.",
            missing_package="scikit-learn",
        ) from error
    from threadpoolctl import ThreadpoolController

    threads = ThreadpoolController()

    def split(members: Integers, similarity: Floats, seed: int) -> Integers:
        wanted = max(2, math.isqrt(len(members))) if strategy == "kmeans" else int(strategy.split("-")[0])
        parts = min(wanted, len(np.unique(points[members], axis=0)))
        # scikit-learn groups its sums by thread, so one thread gives the same bits on any number of cores.
        with threads.limit(limits=1, user_api="openmp"), single_threaded_blas():
            labels = KMeans(parts, n_init=1, random_state=seed % 2**32).fit_predict(points[members])
        return np.unique(labels, return_inverse=True)[1]

    return split
