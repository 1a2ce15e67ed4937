"""Cases for sums that read each pair once, wide layouts, `layout_metric=` and Hamming distances."""

from indicatrix_conformance.catalogue.groups import VALUE
from indicatrix_conformance.catalogue.large import (
    DENSITIES,
    GABRIEL,
    ON_DATA,
    ON_DISTANCES,
    ON_LAYOUT,
    READERS,
    SEPARATION,
    SUMS,
    VOTES,
    Further,
    _each,
)
from indicatrix_conformance.entries import Witness, cases

PAIR_SUMS = (*SUMS, *DENSITIES, *SEPARATION)
# One measure for each way of reading the layout's distances.
LAYOUT_READERS = (*READERS, "non_metric_stress", "silhouette", "hypothesis_margin", "neighborhood_hit")


def _tiles() -> Further:
    for fixture in ("medium_wide_layout", "wide_layout_tight_groups", "bit_codes"):
        yield from _each((*ON_DISTANCES, *SEPARATION, *VOTES, "dunn_index"), fixture)
    for fixture in ("small_thirty_column_layout", "medium_thirty_column_layout", "layout_of_large_counts"):
        yield from _each((*SEPARATION, *VOTES, "dunn_index"), fixture)
    yield "class_angular_distortion", Witness("zadu", cases("small_thirty_column_layout"), VALUE, seeds=6)
    yield from _each(SUMS, "medium_wide_layout", ["memmap"])
    yield from _each(SUMS, "signed_bytes", ["memmap"])
    yield from _each(["curvilinear_stress"], "medium_plane", kernel="step")
    yield from _each(["curvilinear_stress"], "medium_plane", width=1e-3)
    for call in ("compare", "dask"):
        yield from _each(PAIR_SUMS, "medium_wide_layout", call=call)


def _layout_metrics() -> Further:
    # Those that read the layout's coordinates must refuse.
    every = (*ON_DATA, *ON_LAYOUT)
    yield from _each(every, "medium_wide_layout", layout_metric="cosine")
    yield from _each((GABRIEL, "gap_index", "clumpy"), "medium_plane", layout_metric="manhattan")
    for metric in ("cosine", "correlation"):
        yield from _each(LAYOUT_READERS, "medium_wide_layout", metric=metric, layout_metric=metric)
        # Without layout_metric=, the call is ambiguous.
        yield from _each(("qnx", "silhouette"), "medium_wide_layout", metric=metric)
    yield from _each(READERS, "medium_wide_layout", metric="cosine", layout_metric="euclidean")
    for fixture in ("bit_codes", "layout_of_middling_counts"):
        yield from _each(LAYOUT_READERS, fixture, layout_metric="cosine")
    yield from _each((*SEPARATION, "dunn_index"), "wide_layout_tight_groups", layout_metric="cosine")
    for metric in ("cosine", "manhattan", "chebyshev"):
        yield from _each(LAYOUT_READERS, "medium_five_columns", layout_metric=metric)
    few = ("qnx", "continuity", "stress", "silhouette")
    yield from _each(few, "large_wide_layout", metric="cosine", layout_metric="cosine")
    yield from _each(few, "medium_wide_layout", layout_metric="cosine", sample=50)
    yield from _each(few, "medium_wide_layout", layout_metric="cosine", call="dask")


def _hamming() -> Further:
    yield from _each(LAYOUT_READERS, "bit_codes", metric="hamming", layout_metric="hamming")
    yield from _each(READERS, "bit_codes", ("uint8", "sparse", "memmap"), metric="hamming")
    yield from _each(READERS, "categories", metric="hamming", layout_metric="hamming")
    yield from _each(LAYOUT_READERS, "packed_bits", metric="packed_hamming", layout_metric="packed_hamming")
    yield from _each(["qnx"], "packed_bits", metric="packed_hamming")
    yield from _each(["qnx"], "medium_plane", metric="packed_hamming")


FURTHER_WITNESSES = [*_tiles(), *_layout_metrics(), *_hamming()]
