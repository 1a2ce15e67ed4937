"""The sets of fixtures and cases that many entries share."""

from dataclasses import replace
from typing import Any

from indicatrix_conformance.entries import Case, Tolerance, cases

DIGITS = ("digits_tsne", "digits_umap", "digits_pca")
IRIS = ("iris_pca", "iris_tsne", "iris_umap")
WINE = ("wine_pca", "wine_tsne", "wine_umap")

PLAIN = ("blobs_good", "blobs_shuffled", "swissroll_good", "swissroll_shuffled")
SHAPES = ("layout_1d", "layout_3d")
# These lose digits or change ranks in an implementation that is careless about rounding.
DELICATE = ("large_offset", "distant_layout", "high_dimension", "near_ties", "far_outlier")
EXTREME = ("tiny_units", "huge_units")
TIED = ("duplicates", "binary", "lattice", "digits_few")
CLASSES = ("unbalanced", "singletons", "many_classes")

# Each of these layouts has one kind of distortion, which some measures see and others miss.
DAMAGED = (
    "cut_circle",
    "flattened_density",
    "split_group",
    "invented_separation",
    "six_strays",
    "compressed_gaps",
)

# These have no ties and ordinary magnitudes, so every correct implementation must agree on them.
ORDINARY = ("wine_tsne", *PLAIN, *SHAPES)
HARD = (*DELICATE, *EXTREME, "collapsed")

FORMS = ("sparse", "float32", "frame", "fortran", "strided", "list")

VALUE = ("value",)

RELATIVE = Tolerance(floor=0)
NOISE_OF_1E_9 = Tolerance(
    1e-5, "The two spaces' distances differ in the ninth digit, so each difference keeps only seven.", floor=0
)

SCALE_MATTERS = {"layout_scale": "It compares lengths in the two spaces as they are, with no rescaling."}


def both_orders(*fixtures: str, **options: Any) -> tuple[Case, ...]:
    """Each fixture under the default tie rule, and with ties going to the lower row."""
    return (*cases(*fixtures, **options), *cases(*fixtures, order="input", **options))


def ambiguous(*fixtures: str, **options: Any) -> tuple[Case, ...]:
    return tuple(replace(case, ambiguous=True) for case in cases(*fixtures, **options))


def metric_cases(**options: Any) -> tuple[Case, ...]:
    """Each metric that Indicatrix computes itself, and a given matrix, on tie-free data."""
    chosen = {
        "cosine": "cancer_cosine_umap",
        "correlation": "sparse_features",
        "manhattan": "wine_few",
        "precomputed": "wine_distances",
    }
    return tuple(Case(fixture, {"metric": metric, **options}) for metric, fixture in chosen.items())


def every_metric(**options: Any) -> tuple[Case, ...]:
    """Also a metric left to SciPy, of which only the transcription is an independent witness."""
    return (*metric_cases(**options), Case("layout_3d", {"metric": "chebyshev", **options}))


def form_cases(**options: Any) -> tuple[Case, ...]:
    """Each container that data can come in. `sparse_features` is exact in single precision."""
    return (
        *(Case("sparse_features", options, form) for form in FORMS),
        *(
            Case("sparse_features", {"metric": metric, **options}, "sparse")
            for metric in ("cosine", "correlation", "manhattan")
        ),
        Case("wine_distances", {"metric": "precomputed", **options}, "condensed"),
    )
