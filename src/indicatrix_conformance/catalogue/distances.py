"""Entries for the measures that compare distances."""

from indicatrix_conformance.catalogue.groups import (
    DELICATE,
    DIGITS,
    EXTREME,
    HARD,
    IRIS,
    NOISE_OF_1E_9,
    ORDINARY,
    PLAIN,
    SCALE_MATTERS,
    SHAPES,
    TIED,
    VALUE,
    WINE,
    both_orders,
    every_metric,
    form_cases,
    metric_cases,
)
from indicatrix_conformance.entries import Case, Entry, Tolerance, Witness, cases

PROBE = Case("blobs_good")

NAIVE_CASES = (*cases(*ORDINARY, *HARD, *TIED, "three_points", "seven_points"), *every_metric())
NEAR_PERFECT = Witness("naive", cases("near_perfect"), VALUE, NOISE_OF_1E_9)
ZADU_CASES = (*cases(*DIGITS, *WINE, *PLAIN, *DELICATE, *TIED), *metric_cases())
SCIPY_CASES = (*cases(*WINE, "cancer_tsne", "blobs_shuffled", "binary"), *metric_cases())
# MASS refuses coincident points, and its isotonic fit does not pool equal distances.
MASS_CASES = cases(*WINE, *PLAIN, *SHAPES)

EARLY_STOP = Tolerance(0.02, "Its golden-section search for each bandwidth stops far from the root.", floor=0)


def _density_divergence(name: str) -> Entry:
    return Entry(
        name,
        [
            Witness("naive", (*NAIVE_CASES, *cases("wine_pca", sigma=0.01)), ("value", "local", "chance")),
            Witness(
                "zadu",
                (*cases("digits_tsne", *WINE, *PLAIN, *TIED), *cases("wine_pca", sigma=1.0), *metric_cases()),
                VALUE,
            ),
        ],
        PROBE,
        ideal=0.0,
    )


ENTRIES = [
    Entry(
        "stress",
        [
            Witness("naive", NAIVE_CASES),
            NEAR_PERFECT,
            Witness("zadu", (*ZADU_CASES, *cases(*IRIS), *form_cases()), VALUE),
        ],
        PROBE,
        SCALE_MATTERS,
        ideal=0.0,
    ),
    Entry(
        "scale_normalized_stress",
        [
            Witness("naive", NAIVE_CASES, VALUE),
            NEAR_PERFECT,
            Witness("zadu", (*ZADU_CASES, *cases(*IRIS)), VALUE),
        ],
        PROBE,
        ideal=0.0,
    ),
    Entry(
        "non_metric_stress",
        [
            Witness("naive", NAIVE_CASES),
            Witness("zadu", (*cases("digits_tsne", *WINE, *PLAIN, *TIED), *metric_cases()), VALUE),
            Witness("mass", MASS_CASES, VALUE),
        ],
        PROBE,
        ideal=0.0,
    ),
    Entry(
        "pearson_r",
        [
            Witness("naive", NAIVE_CASES, ("value", "chance")),
            Witness("zadu", (*ZADU_CASES, *cases(*IRIS)), VALUE),
            Witness("scipy", SCIPY_CASES, VALUE),
        ],
        PROBE,
        ideal=1.0,
    ),
    Entry(
        "spearman_rho",
        [
            Witness("naive", NAIVE_CASES, ("value", "chance")),
            Witness("zadu", cases("digits_tsne", *WINE, *PLAIN, *TIED), VALUE),
            Witness("scipy", (*SCIPY_CASES, *form_cases()), VALUE),
        ],
        PROBE,
        ideal=1.0,
    ),
    Entry(
        "residual_variance",
        [
            Witness("naive", NAIVE_CASES, VALUE),
            *(
                Witness(
                    reference, chosen, VALUE, marks=("derived",), note="One minus its correlation, squared."
                )
                for reference, chosen in (
                    ("zadu", cases("digits_tsne", *WINE, *PLAIN)),
                    ("scipy", SCIPY_CASES),
                )
            ),
        ],
        PROBE,
        ideal=0.0,
    ),
    Entry(
        "sammon_stress",
        [
            Witness("naive", (*NAIVE_CASES, Case("iris_umap")), ("value", "local", "chance")),
            NEAR_PERFECT,
            Witness("mass", (*MASS_CASES, Case("cancer_tsne")), VALUE),
        ],
        PROBE,
        SCALE_MATTERS,
        ideal=0.0,
    ),
    Entry(
        "curvilinear_stress",
        [
            Witness(
                "naive",
                (
                    *NAIVE_CASES,
                    *cases("wine_pca", "duplicates", width=1.0),
                    *cases("wine_pca", "blobs_good", kernel="step"),
                    *cases("lattice", kernel="step", width=2.0),
                ),
            ),
            NEAR_PERFECT,
            Witness(
                "projection_based_clustering",
                (*cases(*WINE, *PLAIN, "duplicates", width=1.0), *cases("iris_tsne", "layout_3d", width=3.0)),
                VALUE,
                marks=("derived",),
                note="The ratio of two calls to the error function inside its CCA.",
            ),
        ],
        PROBE,
        SCALE_MATTERS,
        ideal=0.0,
        unchecked=("The step kernel and the default width are checked against the transcription alone.",),
    ),
    Entry(
        "nerv",
        [
            Witness(
                "naive",
                (
                    *cases(*ORDINARY, *DELICATE, *EXTREME, "collapsed", "digits_few", "duplicates"),
                    *cases("blobs_good", "binary", perplexity=5, weight=0.2),
                    *cases("binary", "lattice", "seven_points"),
                    *every_metric(perplexity=10),
                ),
                ("value", "local", "recall_cost", "precision_cost"),
            ),
            Witness(
                "projection_based_clustering",
                cases("wine_unit_mean", "blobs_unit_mean", "swissroll_unit_mean", perplexity=20),
                ("value", "recall_cost", "precision_cost"),
                EARLY_STOP,
                marks=("derived",),
                note="It gives sums, and divides each space by its mean distance, which here is 1.",
            ),
        ],
        PROBE,
        SCALE_MATTERS,
        ideal=0.0,
    ),
    _density_divergence("distance_to_measure"),
    _density_divergence("kl_divergence"),
    Entry(
        "gap_index",
        [
            Witness(
                "naive",
                (
                    *cases("wine_tsne", *PLAIN, "large_offset", "high_dimension", "binary", *EXTREME),
                    *cases("collapsed", "layout_3d", "distant_layout"),
                    *both_orders("layout_twins"),
                    *cases("wine_few", metric="manhattan"),
                    *cases("wine_distances", metric="precomputed"),
                ),
            ),
            Witness(
                "zadu",
                (*cases(*DIGITS, *WINE, *PLAIN), *cases("wine_distances", metric="precomputed")),
                VALUE,
            ),
        ],
        Case("swissroll_good"),
        ideal=0.0,
    ),
]
