"""Cases for paths that branch coverage or a source mutant showed to be unchecked by the others."""

from collections.abc import Iterable
from typing import Any

from indicatrix_conformance.catalogue.groups import VALUE
from indicatrix_conformance.catalogue.large import RANKS, READERS, SCAGNOSTICS, Further
from indicatrix_conformance.catalogue.topology import DIAGRAMS, SINGLE_PRECISION
from indicatrix_conformance.entries import TRANSCRIPTION, Case, Witness, cases


def _each(measures: Iterable[str], fixture: str, form: str = "float64", **options: Any) -> Further:
    for measure in measures:
        yield measure, Witness(TRANSCRIPTION, [Case(fixture, options, form)], ("value", "local"))


def _scores() -> Further:
    yield "topological_h1", Witness("ripser", cases("many_loops"), DIAGRAMS, SINGLE_PRECISION)
    yield from _each(["non_metric_stress"], "nearly_in_order")
    yield from _each(SCAGNOSTICS, "upright_line")
    yield from _each(SCAGNOSTICS, "three_spots")
    yield from _each(("stress", "calinski_harabasz"), "line_in_huge_units")
    unanimous = cases("large_faithful", k=5, sample=20, order="input")
    yield "qnx", Witness(TRANSCRIPTION, unanimous, ("value", "stderr", "interval"))
    yield from _each(["procrustes"], "wider_layout", k=6)
    yield from _each(READERS[:3], "distances_of_twins", metric="precomputed")
    yield from _each(READERS[:3], "long_sparse_rows", "sparse")
    yield from _each(["density_preservation"], "two_without_twins", k=1)
    yield from _each(("stress", "pearson_r"), "wide_huge_units", metric="chebyshev")
    for metric in ("seuclidean", "mahalanobis"):
        yield from _each(READERS[:4], "wider_layout", metric=metric)
    yield "class_neighbor_preservation", Witness(TRANSCRIPTION, cases("many_classes"), ("weights",))
    for p in (1, 2, 3):
        yield (
            "wasserstein_distance",
            Witness("gudhi", cases("diagrams_of_counts", "diagrams_displaced", p=p), VALUE),
        )
    yield "bottleneck_distance", Witness("gudhi", cases("diagrams_of_counts"), VALUE)


def _refusals() -> Further:
    yield from _each((*RANKS[:2], "auc_log_rnx", "q_local", "triplet_accuracy", "nerv"), "only_two_points")
    yield from _each(("pearson_r", "spearman_rho"), "equidistant")
    yield from _each(["class_neighbor_preservation"], "wider_layout", class_k=3)
    yield from _each(["outlying"], "two_spots")
    yield from _each(("procrustes", "label_trustworthiness"), "wider_layout", metric="manhattan")


FURTHER_WITNESSES = [*_scores(), *_refusals()]
