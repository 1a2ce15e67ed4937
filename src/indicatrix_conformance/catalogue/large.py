"""Cases on the generated fixtures, which take the paths that real inputs take and small fixtures do not."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import Any

from indicatrix_conformance.catalogue.groups import VALUE
from indicatrix_conformance.catalogue.topology import DIAGRAMS, SINGLE_PRECISION
from indicatrix_conformance.entries import TRANSCRIPTION, Case, Tolerance, Witness, cases

K = 15

# The measures, by how they read their inputs.
RANKS = ("trustworthiness", "continuity", "mrre_false", "mrre_missing")
CLASS_RANKS = ("class_aware_trustworthiness", "class_aware_continuity")
OVERLAPS = ("qnx", "lcmc", "rnx")
PATCHES = ("topographic_product", "procrustes")
NEIGHBOURS = (*OVERLAPS, *PATCHES, "density_preservation", "neighbor_dissimilarity")
VOTES = ("neighborhood_hit", "classification_error")
AT_K = (*RANKS, *CLASS_RANKS, *NEIGHBOURS, *VOTES)
MOMENTS = ("stress", "scale_normalized_stress", "pearson_r", "residual_variance")
SUMS = (*MOMENTS, "sammon_stress", "curvilinear_stress", "nerv")
DENSITIES = ("distance_to_measure", "kl_divergence")
WHOLE_ROWS = ("auc_log_rnx", "triplet_accuracy", "q_local", "q_global")
SORTED_PAIRS = ("spearman_rho", "non_metric_stress")
CLASS_MAP = ("class_neighbor_preservation", "centroid_triplet_accuracy")
DATA_CENTROIDS = ("label_trustworthiness", "label_continuity", *CLASS_MAP)
LAYOUT_CENTROIDS = ("calinski_harabasz", "davies_bouldin", "distance_consistency")
SEPARATION = ("silhouette", "average_between_within", "hypothesis_margin")
SCAGNOSTICS = (
    "outlying",
    "skewed",
    "clumpy",
    "sparse",
    "striated",
    "stringy",
    "monotonic",
    "convex",
    "skinny",
)
GABRIEL = "gabriel_classification_error"

ON_RANKS = (*RANKS, *CLASS_RANKS, *NEIGHBOURS, *WHOLE_ROWS)
ON_DISTANCES = (*ON_RANKS, *SUMS, *DENSITIES, *SORTED_PAIRS, "topological_h0")
ON_DATA = (*ON_DISTANCES, *DATA_CENTROIDS)
ON_LAYOUT = (*SEPARATION, *VOTES, *LAYOUT_CENTROIDS, "dunn_index")
ESTIMATED = tuple(
    name
    for name in (*AT_K, *SUMS, *SEPARATION, "auc_log_rnx", "triplet_accuracy")
    if name != "neighbor_dissimilarity"
)
# One measure for each way of reading the data: ranks, neighbours, sorted rows, sums, exact rows and pairs.
READERS = ("trustworthiness", "continuity", "auc_log_rnx", "stress", "spearman_rho", "topological_h0")
# These read coordinates too.
COORDINATE_READERS = (*READERS, "procrustes", "label_trustworthiness", "class_neighbor_preservation")

ESTIMATES = ("stderr", "interval")
FINITE_DIFFERENCES = Tolerance(1e-7, "The slopes of the delta method are finite differences.")

Further = Iterator[tuple[str, Witness]]


def _each(
    measures: Iterable[str],
    fixture: str,
    forms: Sequence[str] = ("float64",),
    *,
    reference: str = TRANSCRIPTION,
    quantities: tuple[str, ...] = ("value", "local"),
    call: str = "function",
    **options: Any,
) -> Further:
    """A witness for each measure. Those that have a `k` get `K`, unless another is given."""
    for measure in measures:
        chosen = {"k": K, **options} if measure in AT_K else options
        listed = [Case(fixture, chosen, form, call=call) for form in forms]
        yield measure, Witness(reference, listed, quantities)
        if "sample" in options and measure in ESTIMATED:
            yield measure, Witness(reference, listed, ESTIMATES, FINITE_DIFFERENCES)


def _without(measures: Iterable[str], *left_out: str) -> list[str]:
    return [name for name in measures if name not in left_out]


def _thousands_of_points() -> Further:
    yield from _each((*ON_DATA, *ON_LAYOUT, GABRIEL, *SCAGNOSTICS), "large_plane")
    yield from _each((*ON_DATA, GABRIEL), "large_wide")
    yield from _each((*_without(ON_DATA, "procrustes"), *ON_LAYOUT), "large_wide_layout")
    # It decomposes a 140 × 130 matrix for each point.
    yield from _each(["procrustes"], "large_wide_layout", sample=50)
    yield from _each((*RANKS, *CLASS_RANKS, *OVERLAPS, GABRIEL), "large_shuffled")
    yield from _each((*RANKS, *OVERLAPS), "large_plane", quantities=("chance",))
    yield from _each(("trustworthiness", "qnx"), "large_shuffled", quantities=("curve",))
    yield from _each((*RANKS, *OVERLAPS), "medium_plane", quantities=("curve",))
    for k in (1, 100):
        yield from _each(AT_K, "medium_plane", k=k)
        yield from _each((*NEIGHBOURS, *VOTES, *RANKS[:2]), "large_lattice", k=k)
    yield from _each((*RANKS, *CLASS_RANKS), "large_lattice", k=140)
    yield from _each(ON_LAYOUT, "medium_five_columns")
    yield from _each([GABRIEL], "two_spots")
    yield from _each((*RANKS[:2], "qnx"), "large_shuffled", k=96)
    yield from _each((*RANKS[:2], "qnx"), "large_shuffled", k=1200)


def _outside_witnesses() -> Further:
    by_zadu = (*RANKS, *CLASS_RANKS, "lcmc", "neighborhood_hit")
    values_by_zadu = (*MOMENTS[:3], *DENSITIES, *SORTED_PAIRS, *PATCHES, "neighbor_dissimilarity")
    yield from _each(by_zadu, "large_plane", reference="zadu")
    yield from _each(
        (*values_by_zadu, *DATA_CENTROIDS[:2]), "large_plane", reference="zadu", quantities=VALUE
    )
    for fixture in ("large_wide", "large_wide_layout", "large_shuffled"):
        yield from _each(RANKS[:2], fixture, reference="zadu")
        yield from _each(RANKS[:1], fixture, reference="sklearn", quantities=VALUE)
    for fixture in ("large_plane", "large_wide", "many_columns"):
        yield from _each(["gap_index"], fixture, reference="zadu", quantities=VALUE)
        yield from _each(("pearson_r", "spearman_rho"), fixture, reference="scipy", quantities=VALUE)
    yield from _each(["gap_index"], "many_columns", ["memmap"], reference="zadu", quantities=VALUE)
    yield from _each(["gap_index"], "small_forty_columns", reference="zadu", quantities=VALUE)
    yield from _each(["trustworthiness"], "large_plane", reference="sklearn", quantities=VALUE)
    for fixture in ("large_plane", "large_wide_layout"):
        yield from _each(["silhouette"], fixture, reference="sklearn")
    for fixture in ("large_plane", "large_wide_layout", "huge_plane"):
        yield from _each(LAYOUT_CENTROIDS[:2], fixture, reference="sklearn", quantities=VALUE)


def _loops() -> Further:
    for fixture in ("wide_near_copies", "wide_tight_groups", "signed_bytes"):
        yield "topological_h1", Witness("ripser", cases(fixture), DIAGRAMS, SINGLE_PRECISION)
    more = (Case("large_wide"), Case("wide_tight_groups", {"metric": "cosine"}))
    yield "topological_h1", Witness("ripser", more, VALUE, SINGLE_PRECISION)


def _seeded() -> Further:
    walks = ("steadiness", "cohesiveness")
    by_zadu = partial(_each, reference="zadu", quantities=VALUE)
    yield from by_zadu(walks, "large_faithful", iteration=2, seed=0)
    yield from by_zadu(["class_angular_distortion"], "large_faithful", n_triplets=5000, seed=0)
    for name in walks:
        yield name, Witness("zadu", cases("medium_plane", iteration=10), VALUE, seeds=6)
        awkward = cases("wide_large_counts", "wide_huge_units", "wide_layout_tiny_units", iteration=10)
        awkward += cases("wide_tight_groups", iteration=10)
        many_neighbours = cases("wide_near_copies", "medium_plane", iteration=10, k=100)
        yield name, Witness(TRANSCRIPTION, (*awkward, *many_neighbours), VALUE, seeds=6)
    sampled = (*cases("large_plane", "wide_layout_tiny_units"), Case("many_columns", form="memmap"))
    yield "class_angular_distortion", Witness("zadu", sampled, VALUE, seeds=6)
    yield (
        "clustering_agreement",
        Witness(
            "zadu",
            cases("large_plane", "large_wide_layout", "wide_layout_tiny_units"),
            VALUE,
            marks=("shared library",),
            note="Both find the clusters with scikit-learn.",
        ),
    )


def _past_whole_matrices() -> Further:
    """The transcription gives some rows' values alone, and the score is held to its per-point contract."""
    yield from _each((*OVERLAPS, *PATCHES, *VOTES, "hypothesis_margin"), "huge_plane")
    yield from _each((*LAYOUT_CENTROIDS, *DATA_CENTROIDS, *SCAGNOSTICS), "huge_plane")
    yield from _each(("qnx", "hypothesis_margin"), "large_eight_columns")
    yield from _each(["trustworthiness"], "large_sparse", ["sparse"])
    yield from _each(DATA_CENTROIDS[::2], "large_sparse", ("sparse", "memmap"))


def _samples() -> Further:
    yield from _each(ESTIMATED, "large_plane", sample=60, order="input")
    yield from _each(_without(ESTIMATED, "triplet_accuracy"), "huge_plane", sample=40, seed=3)
    yield from _each((*LAYOUT_CENTROIDS, *DATA_CENTROIDS, "dunn_index", GABRIEL), "medium_plane", sample=50)
    yield from _each((*SORTED_PAIRS, *DENSITIES, *WHOLE_ROWS[2:]), "medium_plane", sample=50)
    yield from _each(SCAGNOSTICS, "large_plane", sample=60)
    few = ("trustworthiness", "continuity", "qnx", "stress")
    yield from _each(few, "large_wide", ("float64", "memmap"), sample=300)
    yield from _each((*few, *SEPARATION), "large_wide_layout", sample=50)
    yield from _each(("classification_error", "qnx"), "few_distances", sample=10)
    for metric in ("euclidean", "cosine", "manhattan"):
        yield from _each(few, "large_sparse", ("sparse", "memmap"), sample=50, metric=metric)
    yield from _each(few, "wide_counts", sample=50, metric="chebyshev")


def _ties_and_cancellation() -> Further:
    yield from _each((*ON_RANKS, GABRIEL), "wide_decimal_ties")
    yield from _each(READERS[:3], "wide_decimal_ties", order="input")
    for fixture in ("wide_near_ties", "wide_near_copies", "wide_tight_groups"):
        yield from _each((*ON_DISTANCES, GABRIEL), fixture)
    for fixture in ("rounded_decimals", "hidden_ties", "few_distances"):
        yield from _each((*ON_DISTANCES, *SEPARATION, *VOTES, "dunn_index"), fixture)
    # In this order the first point, from which Indicatrix looks for ties, sees none.
    yield from _each((*ON_RANKS, *VOTES, "topological_h0"), "hidden_ties", order="input")
    yield from _each((*AT_K, *SEPARATION, "dunn_index", "topological_h0", "auc_log_rnx"), "large_lattice")
    yield from _each((*RANKS[:2], "qnx", *VOTES), "large_lattice", order="input")
    yield from _each(READERS, "sparse_decimal_ties", ("float64", "sparse"))
    yield from _each(READERS, "wide_distant_counts", ("float64", "sparse"))
    yield from _each(READERS, "sparse_decimal_ties", ("float64", "sparse"), metric="manhattan")


def _widths_and_containers() -> Further:
    yield from _each((*ON_DATA, GABRIEL), "many_columns", ("float64", "memmap"))
    yield from _each(COORDINATE_READERS, "many_columns", ("fortran", "sparse"))
    yield from _each((*READERS, *DATA_CENTROIDS, *ON_LAYOUT), "many_layout_columns")
    yield from _each(COORDINATE_READERS, "wide_huge_units", ("float64", "sparse", "memmap"))
    yield from _each((*COORDINATE_READERS, *LAYOUT_CENTROIDS), "wide_layout_tiny_units")
    yield from _each((*ON_DATA, GABRIEL), "wide_large_counts")
    yield from _each(COORDINATE_READERS, "wide_large_counts", ("int64", "sparse"))
    yield from _each(ON_DATA, "signed_bytes", ["int8"])
    yield from _each(COORDINATE_READERS, "signed_bytes", ("int16", "float32", "memmap"))
    yield from _each((*ON_DATA, GABRIEL), "wide_counts", ("uint8", "sparse"))
    yield from _each((*ON_DATA, GABRIEL), "wide_sparse", ["sparse"])
    yield from _each(READERS, "wide_sparse", ["spread"])
    yield from _each(READERS, "medium_distances", ("float64", "condensed", "memmap"), metric="precomputed")


def _metrics() -> Further:
    on_any_metric = (*_without(ON_DISTANCES, "procrustes"), GABRIEL)
    for metric in ("cosine", "correlation"):
        for fixture in ("wide_counts", "wide_near_copies"):
            yield from _each(on_any_metric if metric == "cosine" else READERS, fixture, metric=metric)
            yield from _each(READERS, fixture, ["sparse"], metric=metric)
        for fixture in ("narrow_counts", "wide_large_counts", "wide_sparse"):
            yield from _each(READERS, fixture, ("float64", "sparse"), metric=metric)
        yield from _each(READERS, "signed_bytes", ["int8"], metric=metric)
        yield from _each(READERS, "many_columns", ("float64", "memmap"), metric=metric)
        yield from _each(READERS, "wide_tight_groups", metric=metric)
    yield from _each(on_any_metric, "wide_middling_counts", metric="cosine")
    yield from _each([GABRIEL], "wide_large_counts", metric="cosine")
    yield from _each(["non_metric_stress"], "wide_tight_groups", metric="cosine")
    yield from _each(READERS, "wide_sparse", ["spread"], metric="cosine")
    yield from _each(READERS, "wide_sparse", ("sparse", "spread"), metric="manhattan")
    yield from _each(READERS, "many_columns", metric="manhattan")
    yield from _each(READERS, "wide_counts", ["sparse"], metric="manhattan")


def _filtered_search() -> Further:
    for fixture in ("wide_islands", "narrow_islands"):
        yield from _each(AT_K, fixture)
    yield from _each(AT_K, "wide_islands", k=40)
    yield from _each(VOTES, "hidden_ties", k=90)
    few = (*RANKS[:2], "qnx")
    for metric in ("cosine", "correlation"):
        yield from _each(few, "wide_islands", metric=metric, layout_metric="euclidean")
        yield from _each(few, "large_counts", metric=metric)
    yield from _each(few, "large_counts", ("uint8", "memmap"))
    yield from _each(few, "wide_islands", sample=2100)
    yield from _each(few, "wound_line")
    for call in ("compare", "dask"):
        yield from _each((*few, "classification_error"), "wide_islands", call=call)
    for workers in (1, 3):
        yield from _each(few, "wide_islands", workers=workers)


def _ways_of_calling() -> Further:
    every = (*ON_DATA, *ON_LAYOUT, GABRIEL)
    for call in ("evaluate", "compare", "dask"):
        yield from _each(every, "medium_plane", call=call)
        yield from _each(READERS, "wide_near_ties", call=call)
        yield from _each(("trustworthiness", "stress", "silhouette"), "large_plane", call=call, sample=600)
    yield from _each(READERS, "wide_sparse", ["sparse"], call="dask", metric="cosine")
    for workers in (1, 3):
        yield from _each(every, "medium_plane", workers=workers)
        yield from _each(("neighbor_dissimilarity", "topological_h0"), "large_lattice", workers=workers)
        yield from _each(SORTED_PAIRS, "few_distances", workers=workers)


FURTHER_WITNESSES = [
    *_thousands_of_points(),
    *_outside_witnesses(),
    *_loops(),
    *_seeded(),
    *_past_whole_matrices(),
    *_samples(),
    *_ties_and_cancellation(),
    *_widths_and_containers(),
    *_metrics(),
    *_filtered_search(),
    *_ways_of_calling(),
]
