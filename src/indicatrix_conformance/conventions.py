"""Other libraries' choices where a definition leaves room, as variants. docs/migrating.md describes them.

A subject that matches one fails its conventions, not the definition. Each is a single, exact choice for named
measures, so one fixture can be evidence enough.
"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from indicatrix_conformance.levels import Level
from indicatrix_conformance.protocol import Answer, Array, Ask, Reply, Request
from indicatrix_conformance.variants import MATCH, Rule, Variant, distances, mapped

CONVENTIONS: list[Variant] = []

PROBABILITY_FLOOR = 1e-12
BISECTIONS = 60


def convention(does: str, *measures: str, match: float = MATCH) -> Callable[[Rule], Rule]:
    def register(rule: Rule) -> Rule:
        def rescaled(ask: Ask, request: Request) -> Reply | None:
            # In extreme units a rule would overflow just as the subject does, and so excuse it. None of these
            # measures changes when both spaces are scaled alike, and a power of two scales exactly.
            exponent = -np.frexp(np.abs(request.layout).max())[1]
            data, layout = (np.ldexp(points, exponent) for points in (request.data, request.layout))
            return rule(ask, replace(request, data=data, layout=layout, form="float64"))

        CONVENTIONS.append(
            Variant(
                rule.__name__,
                does,
                rescaled,
                measures,
                level=Level.CONVENTIONS,
                least_fixtures=1,
                match=match,
            )
        )
        return rule

    return register


def _scored(ask: Ask, request: Request) -> Answer | None:
    """The right answer with its per-point values, or None where there is no score."""
    reply = ask(replace(request, want=("local", "value")))
    return reply if isinstance(reply, Answer) and reply.value is not None else None


def _per_point(local: Array) -> Answer:
    return Answer(float(np.mean(local)), np.asarray(local, dtype=float))


def _classes(request: Request) -> tuple[Array, Array]:
    """Each point's class, numbered in the labels' sorted order, and each class's centroid in the layout."""
    codes = np.unique(np.asarray(request.labels), return_inverse=True)[1]
    return codes, np.array([request.layout[codes == code].mean(axis=0) for code in range(codes.max() + 1)])


@convention("measures the gap between centroids", "dunn_index")
def centroid_separation(ask: Ask, request: Request) -> Reply:
    return ask(request.with_options(separation="centroid"))


@convention("averages lcmc, not qnx", "q_local", "q_global")
def lcmc_curve(ask: Ask, request: Request) -> Reply | None:
    return None if "curve" in request.options else ask(request.with_options(curve="lcmc"))


@convention("divides by N-K, not N-1-K", "q_global")
def one_more_term(ask: Ask, request: Request) -> Reply | None:
    reply = ask(replace(request, want=("peak", "value")))
    if not isinstance(reply, Answer) or (peak := reply.quantity("peak")) is None:
        return None
    terms = len(request.layout) - 1 - float(peak)
    return mapped(reply, lambda score: score * terms / (terms + 1))


@convention("counts a tied vote as correct", "classification_error")
def tied_vote_correct(ask: Ask, request: Request) -> Reply | None:
    right = _scored(ask, request)
    return right and _per_point(right.local == 1)


@convention("gives a tied vote to the first label", "classification_error")
def tied_vote_to_first_label(ask: Ask, request: Request) -> Reply | None:
    if _scored(ask, request) is None or "k" not in request.options:
        return None
    codes, apart = _classes(request)[0], distances(request.layout)
    np.fill_diagonal(apart, np.inf)
    voters = codes[np.argsort(apart, axis=1, kind="stable")[:, : request.options["k"]]]
    return _per_point(np.array([np.bincount(votes).argmax() for votes in voters]) != codes)


@convention("gives a point between centroids to the first label", "distance_consistency")
def first_centroid(ask: Ask, request: Request) -> Reply | None:
    if _scored(ask, request) is None:
        return None
    codes, centroids = _classes(request)
    with np.errstate(all="ignore"):
        return _per_point(np.linalg.norm(request.layout[:, None] - centroids, axis=2).argmin(axis=1) == codes)


@convention("scores a point alone in its class as 1", "silhouette")
def lone_point_perfect(ask: Ask, request: Request) -> Reply | None:
    right, codes = _scored(ask, request), _classes(request)[0]
    return right and _per_point(np.where(np.bincount(codes)[codes] == 1, 1.0, right.local))


@convention("gives 1 when each class is one spot", "calinski_harabasz")
def one_without_spread(ask: Ask, request: Request) -> Reply:
    return mapped(ask(request), lambda score: 1.0 if score == np.inf else score)


@convention("skips a pair of classes with one centroid", "davies_bouldin")
def shared_centroid_skipped(ask: Ask, request: Request) -> Reply | None:
    right = _scored(ask, request)
    if right is None or right.value != np.inf:
        return right
    codes, centroids = _classes(request)
    radii = np.linalg.norm(request.layout - centroids[codes], axis=1)
    spreads, gaps = np.bincount(codes, radii) / np.bincount(codes), distances(centroids)
    return Answer(float(((spreads[:, None] + spreads) / np.where(gaps, gaps, np.inf)).max(axis=1).mean()))


@convention("weighs points alike within classes, not pairs", "average_between_within")
def points_weighed_alike(ask: Ask, request: Request) -> Reply | None:
    if _scored(ask, request) is None:
        return None
    codes, apart = _classes(request)[0], distances(request.layout)
    same = codes[:, None] == codes
    classmates = same.sum(axis=1) - 1
    with np.errstate(all="ignore"):
        within = (apart * same).sum(axis=1)[classmates > 0] / classmates[classmates > 0]
        return Answer(float(apart[~same].mean() / within.mean()))


# Implementations stop the search for each bandwidth at about 1e-5, which moves the score a little more.
@convention(f"floors its probabilities at {PROBABILITY_FLOOR:g}", "nerv", match=1e-3)
def floored_probabilities(ask: Ask, request: Request) -> Reply | None:
    from scipy.special import entr, softmax

    if _scored(ask, request) is None or "metric" in request.options:
        return None
    n = len(request.layout)
    perplexity = request.options.get("perplexity", 30 if n - 1 > 30 else n / 2)
    with np.errstate(all="ignore"):
        in_data, in_layout = (
            distances(points)[~np.eye(n, dtype=bool)].reshape(n, n - 1) ** 2
            for points in (request.data, request.layout)
        )
        # Bisect the logarithm of each point's precision, in a range around the scale of its distances.
        log_precision, step = -np.log(in_data.mean(axis=1, keepdims=True)), 32.0
        for _ in range(BISECTIONS):
            entropy = entr(softmax(-np.exp(log_precision) * in_data, axis=1)).sum(axis=1, keepdims=True)
            log_precision, step = (
                log_precision + np.where(entropy > np.log(perplexity), step, -step),
                step / 2,
            )
        p, q = (
            softmax(-np.exp(log_precision) * squares, axis=1).clip(PROBABILITY_FLOOR)
            for squares in (in_data, in_layout)
        )
        weight = request.options.get("weight", 0.5)
        return _per_point(((weight * p - (1 - weight) * q) * np.log(p / q)).sum(axis=1))
