"""zadu's measure functions. For another metric they are handed zadu's own matrix for that metric."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from importlib import import_module
from typing import Any

import numpy as np
from zadu.measures.utils import knn
from zadu.measures.utils.pairwise_dist import pairwise_distance_matrix

from indicatrix_conformance import Answer, Request
from indicatrix_conformance.protocol import Array, input_hash
from reference.adapting import TableAdapter, scipy_metric
from reference.naive.inputs import Inputs


def _measure(module: str) -> Any:
    return import_module(f"zadu.measures.{module}").measure


_results: dict[tuple[Any, ...], Any] = {}


def _once(module: str, request: Request, run: Callable[[Any], Any]) -> Any:
    """zadu gives its measures in pairs, so the second of a pair need not be computed again."""
    key = module, input_hash(request.data, request.layout, request.labels), tuple(request.options.items())
    if key not in _results:
        _results[key] = run(_measure(module))
    return _results[key]


def _matrices(request: Request, metric: str) -> tuple[Array, Array]:
    given = metric == "precomputed"
    data = request.data if given else pairwise_distance_matrix(request.data, scipy_metric(metric))
    return data, pairwise_distance_matrix(request.layout)


def _rankings(request: Request, metric: str, k: int) -> tuple[Array, ...]:
    data, layout = _matrices(request, metric)
    return (*knn.knn_with_ranking(request.data, k, data), *knn.knn_with_ranking(request.layout, k, layout))


def _neighbours(request: Request, metric: str | None, k: int) -> tuple[Array, ...] | None:
    return None if metric is None else _rankings(request, metric, k)[::2]


def _with_local(result: Any, key: str) -> Answer:
    values, local = result
    return Answer(values[key], local[f"local_{key}"])


def _ranked(module: str, key: str, request: Request, k: int, metric: str | None = None) -> Answer:
    labelled = key.startswith("ca_")
    inputs = (request.data, request.layout, *([request.labels] if labelled else []))
    rankings = None if metric is None else _rankings(request, metric, k)
    result = _once(
        module, request, lambda run: run(*inputs, k=k, knn_ranking_info=rankings, return_local=True)
    )
    return _with_local(result, key)


def lcmc(request: Request, k: int, metric: str | None = None) -> Answer:
    result = _measure("local_continuity_meta_criteria")(
        request.data, request.layout, k, _neighbours(request, metric, k), return_local=True
    )
    return _with_local(result, "lcmc")


def _on_distances(name: str, request: Request, metric: str | None = None, **options: Any) -> float:
    matrices = None if metric is None else _matrices(request, metric)
    return _measure(name)(request.data, request.layout, distance_matrices=matrices, **options)[name]


def residual_variance(request: Request, metric: str | None = None) -> float:
    return 1 - _on_distances("pearson_r", request, metric) ** 2


def neighborhood_hit(request: Request, k: int) -> Answer:
    result = _measure("neighborhood_hit")(request.layout, request.labels, k, return_local=True)
    return _with_local(result, "neighborhood_hit")


def _on_neighbours(name: str, request: Request, k: int, metric: str | None = None) -> float:
    extra = {"knn_info": _neighbours(request, metric, k)}
    if name == "topographic_product" and metric is not None:
        extra["distance_matrices"] = _matrices(request, metric)
    return _measure(name)(request.data, request.layout, k, **extra)[name]


def _cluster_reliability(name: str, request: Request, seed: int, **options: Any) -> float:
    inputs = request.data, request.layout
    return _once("steadiness_cohesiveness", request, lambda run: run(*inputs, random_state=seed, **options))[
        name
    ]


def _label_reliability(name: str, request: Request, cvm: str = "dsc", seed: int = 0) -> float:
    np.random.seed(seed)  # noqa: NPY002 (ch_btw relabels with NumPy's global generator)
    measure = _measure("label_trustworthiness_and_continuity")
    return measure(request.data, request.layout, request.labels, cvm)[name]


def distance_consistency(request: Request) -> float:
    return _measure("distance_consistency")(request.layout, request.labels)["distance_consistency"]


def clustering_agreement(
    request: Request, agreement: str = "arand", clustering: str = "kmeans", seed: int = 0, **settings: Any
) -> float:
    settings |= {"random_state": seed % 2**32} if clustering == "kmeans" else {}
    measure = _measure("clustering_and_external_validation_measure")
    result = measure(request.layout, request.labels, agreement, clustering, settings)
    return result[f"{clustering}_{agreement}"]


def class_angular_distortion(request: Request, seed: int, n_triplets: int = 0) -> float:
    measure = _measure("class_angular_distortion_index")
    result = measure(request.data, request.layout, request.labels, n_triplets, seed)
    return result["class_angular_distortion_index"]


def gap_index(request: Request, metric: str = "euclidean") -> float:
    return _measure("gap_index")(request.data, request.layout, scipy_metric(metric))["gap_index"]


def _each(function: Callable[..., float], names: str) -> dict[str, Callable[..., float]]:
    return {name: partial(function, name) for name in names.split()}


MEASURES = {
    "trustworthiness": partial(_ranked, "trustworthiness_continuity", "trustworthiness"),
    "continuity": partial(_ranked, "trustworthiness_continuity", "continuity"),
    "mrre_false": partial(_ranked, "mean_relative_rank_error", "mrre_false"),
    "mrre_missing": partial(_ranked, "mean_relative_rank_error", "mrre_missing"),
    "class_aware_trustworthiness": partial(
        _ranked, "class_aware_trustworthiness_continuity", "ca_trustworthiness"
    ),
    "class_aware_continuity": partial(_ranked, "class_aware_trustworthiness_continuity", "ca_continuity"),
    **_each(_on_distances, "stress scale_normalized_stress non_metric_stress pearson_r spearman_rho"),
    **_each(_on_distances, "distance_to_measure kl_divergence"),
    **_each(_on_neighbours, "neighbor_dissimilarity topographic_product procrustes"),
    **_each(_cluster_reliability, "steadiness cohesiveness"),
    **_each(_label_reliability, "label_trustworthiness label_continuity"),
    "lcmc": lcmc,
    "residual_variance": residual_variance,
    "neighborhood_hit": neighborhood_hit,
    "distance_consistency": distance_consistency,
    "clustering_agreement": clustering_agreement,
    "class_angular_distortion": class_angular_distortion,
    "gap_index": gap_index,
}


class Adapter(TableAdapter):
    name = "zadu"
    measures = MEASURES
    refusals = (ValueError,)

    def compute(self, request: Request) -> Answer:
        # k-means is seeded by row, so zadu can witness the default order only on rows that are in it.
        if request.measure == "clustering_agreement" and "order" not in request.options:
            assert request.labels is not None
            rows = Inputs(layout=request.layout, labels=request.labels).scan
            request = replace(request, layout=request.layout[rows], labels=request.labels[rows])
        return super().compute(request)
