"""Entries for the measures on ranks and nearest neighbours."""

from collections.abc import Sequence
from dataclasses import replace

from indicatrix_conformance.catalogue.groups import (
    CLASSES,
    DELICATE,
    DIGITS,
    HARD,
    IRIS,
    ORDINARY,
    PLAIN,
    SCALE_MATTERS,
    TIED,
    VALUE,
    WINE,
    ambiguous,
    both_orders,
    every_metric,
    form_cases,
    metric_cases,
)
from indicatrix_conformance.entries import Case, Entry, Witness, cases

PROBE = Case("blobs_good", {"k": 10})
CURVES = ("value", "local", "curve", "chance")

# blobs_good has 80 points, so these are the largest k that each measure allows.
HALF, ALL_BUT_ONE, ALL = 40, 78, 79


def _transcribed(largest_k: int, *, monotone: bool = True) -> list[Witness]:
    """Compare a measure with its transcription, up to and just past its `largest_k`.

    `monotone` says that the best and the worst order of ties bound the score. Only then can it be checked
    on decimal data such as iris, whose ties are broken by rounding.
    """
    return [
        Witness("naive", (*cases(*ORDINARY, k=7), *both_orders(*TIED, k=5)), CURVES),
        Witness(
            "naive",
            (
                *cases(*HARD, k=5),
                *cases("three_points", "seven_points", k=1),
                *cases("four_points", "seven_points", "seven_offset", k=2),
                *both_orders("three_pairs", k=2),
                Case("blobs_good", {"k": largest_k}),
                Case("blobs_good", {"k": largest_k + 1}),
                *cases("wine_umap", "layout_3d"),
                *every_metric(k=5),
                *(ambiguous("iris_pca", k=10) if monotone else ()),
            ),
        ),
    ]


def _zadu(*, monotone: bool = True) -> list[Witness]:
    return [
        Witness(
            "zadu",
            (
                Case("digits_tsne", {"k": 20, "order": "input"}),
                *cases(*WINE, *PLAIN, k=20),
                *cases("wine_pca", k=1),
                *cases("wine_pca", k=88),
                *cases(*DELICATE, k=5),
                *cases(*TIED, k=5, order="input"),
                *(ambiguous("iris_tsne", k=10) if monotone else ()),
            ),
        ),
        Witness("zadu", cases("digits_umap", "digits_pca", k=20, order="input"), VALUE),
        Witness("zadu", metric_cases(k=5), note="zadu is handed its own distance matrix for the metric."),
    ]


def _curves(*references: str) -> list[Witness]:
    fixtures = ("wine_pca", "wine_tsne", "blobs_good", "blobs_shuffled")
    return [Witness(reference, cases(*fixtures, k=20), ("value", "curve")) for reference in references]


def _ranked(name: str, witnesses: Sequence[Witness], ideal: float = 1.0) -> Entry:
    return Entry(name, witnesses, PROBE, ideal=ideal)


_SKLEARN_CASES = (*cases(*WINE, "cancer_tsne", *PLAIN, k=20), *cases("wine_pca", k=1))
_EVERY_K = (*cases(*ORDINARY, *HARD), *both_orders(*TIED), *cases("four_points", "seven_below_chance"))
_WHOLE_CURVE = cases(*WINE, *PLAIN)


def _around_the_peak(name: str, *more: Witness) -> Entry:
    own = (*_EVERY_K, *every_metric(), *cases("wine_pca", "blobs_shuffled", "binary", curve="lcmc"))
    of_lcmc = tuple(replace(case, options={**case.options, "curve": "lcmc"}) for case in _WHOLE_CURVE)
    witnesses = [Witness("naive", own, VALUE), Witness("coranking", of_lcmc, VALUE), *more]
    return Entry(name, witnesses, Case("blobs_good"), ideal=1.0)


def _class_aware(name: str) -> Entry:
    own = (*cases(*ORDINARY, *HARD, *CLASSES, "one_class", k=5), *both_orders(*TIED, k=5), *every_metric(k=5))
    theirs = (
        *cases("digits_tsne", *TIED, k=5, order="input"),
        *cases(*WINE, *PLAIN, k=20),
        *cases(*CLASSES, k=5),
        *metric_cases(k=5),
    )
    return _ranked(name, [Witness("naive", own), Witness("zadu", theirs)])


def _on_neighbours(*more: Case) -> list[Witness]:
    return [
        Witness("naive", (*cases(*ORDINARY, *HARD, k=7), *both_orders(*TIED, k=5), *more)),
        Witness(
            "zadu",
            (*cases(*WINE, *PLAIN, k=20), *cases("digits_tsne", "lattice", k=10, order="input"), *more),
            VALUE,
        ),
    ]


ENTRIES = [
    _ranked(
        "trustworthiness",
        [
            *_transcribed(HALF),
            Witness("naive", (*cases("six_angles", k=1), *cases("six_angles", k=1, metric="cosine"))),
            *_zadu(),
            Witness("zadu", cases(*DIGITS, k=100, order="input"), VALUE),
            Witness(
                "sklearn",
                (*_SKLEARN_CASES, *ambiguous(*IRIS, "binary", k=10), *metric_cases(k=5), *form_cases(k=5)),
                VALUE,
            ),
            Witness(
                "sklearn",
                cases("layout_3d", metric="chebyshev", k=5),
                VALUE,
                marks=("shared library",),
                note="Both take this metric from SciPy.",
            ),
        ],
    ),
    _ranked(
        "continuity",
        [
            *_transcribed(HALF),
            *_zadu(),
            Witness("zadu", (*form_cases(k=5), Case("digits_few", {"k": 5, "order": "input"}, "uint8"))),
            Witness(
                "sklearn",
                _SKLEARN_CASES,
                VALUE,
                marks=("derived",),
                note="Its trustworthiness, with the two spaces exchanged.",
            ),
        ],
    ),
    _ranked(
        "qnx",
        [
            *_transcribed(ALL),
            *_curves("drquality", "coranking", "nxcurve"),
            Witness("drquality", cases("lattice", "digits_few", k=10, order="input"), ("value", "curve")),
            Witness("coranking", ambiguous("iris_tsne", "lattice", k=10), VALUE),
        ],
    ),
    _ranked("lcmc", [*_transcribed(ALL), *_zadu(), *_curves("coranking")], ideal=1 - 10 / 79),
    _ranked("rnx", [*_transcribed(ALL_BUT_ONE), *_curves("drquality", "coranking", "nxcurve")]),
    Entry(
        "auc_log_rnx",
        [
            Witness(
                "naive", (*_EVERY_K, *every_metric(), *ambiguous("iris_pca")), ("value", "local", "chance")
            ),
            Witness("coranking", (*_WHOLE_CURVE, Case("seven_below_chance")), VALUE),
            Witness("nxcurve", _WHOLE_CURVE, VALUE),
        ],
        Case("blobs_good"),
        ideal=1.0,
    ),
    *(
        _ranked(name, [*_transcribed(ALL, monotone=False), *_zadu(monotone=False)])
        for name in ("mrre_false", "mrre_missing")
    ),
    Entry(
        "triplet_accuracy",
        [
            Witness(
                "naive",
                (*_EVERY_K, Case("three_points"), *every_metric(), *ambiguous("iris_pca")),
                ("value", "local", "chance"),
            ),
            Witness(
                "scipy",
                (*cases(*WINE, *PLAIN, "near_ties"), *metric_cases()),
                marks=("derived",),
                note="Half of one plus Kendall's tau, for each point.",
            ),
        ],
        Case("blobs_good"),
        ideal=1.0,
    ),
    Entry(
        "density_preservation",
        [
            Witness(
                "naive",
                (
                    *cases(*ORDINARY, *HARD, *TIED, "wine_umap", "iris_umap", "flattened_density", k=7),
                    *cases("duplicates", k=2),
                    *cases("wine_pca", "blobs_good", "duplicates", k=7, method="spearman"),
                    *every_metric(k=5),
                    Case("wine_pca"),
                ),
                ("value", "chance"),
            )
        ],
        Case("flattened_density", {"k": 10}),
        ideal=1.0,
        unchecked=("No outside implementation is known: densMAP's radii follow another definition.",),
    ),
    _around_the_peak("q_local", Witness("dimred", cases(*WINE, *PLAIN, curve="qnx"), VALUE)),
    _around_the_peak("q_global"),
    _class_aware("class_aware_trustworthiness"),
    _class_aware("class_aware_continuity"),
    *(
        _ranked(name, _on_neighbours(*metric_cases(k=5)), ideal=0.0)
        for name in ("neighbor_dissimilarity", "topographic_product")
    ),
    Entry(
        "procrustes",
        _on_neighbours(Case("sparse_features", {"k": 5}, "sparse")),
        PROBE,
        SCALE_MATTERS,
        ideal=0.0,
    ),
]
