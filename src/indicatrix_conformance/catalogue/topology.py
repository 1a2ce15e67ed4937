"""Entries for the persistence measures, and for the distances between diagrams."""

from indicatrix_conformance.catalogue.groups import (
    DAMAGED,
    DELICATE,
    EXTREME,
    HARD,
    ORDINARY,
    PLAIN,
    TIED,
    VALUE,
    WINE,
    both_orders,
    every_metric,
    metric_cases,
)
from indicatrix_conformance.entries import Case, Entry, Tolerance, Witness, cases

DIAGRAMS = ("value", "data_diagram", "layout_diagram")
SINGLE_PRECISION = Tolerance(1e-7, "ripser holds distances in single precision.")
BLIND = {"chance": "It sees each space's shape alone, so shuffling the layout's rows changes nothing."}

SMALL_DIAGRAMS = ("diagrams_four_and_two", "diagrams_repeated", "diagrams_one_empty")
ALL_DIAGRAMS = (*SMALL_DIAGRAMS, "diagrams_unequal", "diagrams_close")

ENTRIES = [
    Entry(
        "topological_h0",
        [
            Witness(
                "naive",
                (
                    *cases(*ORDINARY, *HARD, "zero_edge", "three_points"),
                    *both_orders(*TIED),
                    *cases("blobs_good", "duplicates", normalize=False),
                    *cases("wine_few", "binary", distance="wasserstein"),
                    *cases("wine_few", distance="wasserstein", p=2),
                    *every_metric(),
                ),
                ("value", "local"),
            ),
            Witness(
                "gudhi",
                (
                    *cases(*WINE, "iris_pca", "cancer_tsne", "blobs_good", *TIED, *DAMAGED),
                    *cases("wine_pca", normalize=False),
                    *cases("wine_tsne", "blobs_good", distance="wasserstein"),
                    *cases("wine_umap", distance="wasserstein", p=2),
                    *metric_cases(),
                ),
                DIAGRAMS,
            ),
            Witness(
                "ripser",
                cases("wine_few", "wine_pca", "blobs_good", "duplicates"),
                DIAGRAMS,
                SINGLE_PRECISION,
            ),
            Witness("scipy", cases("wine_tsne", "blobs_good", "lattice"), DIAGRAMS[1:]),
        ],
        Case("blobs_good"),
        BLIND,
        ideal=0.0,
    ),
    Entry(
        "topological_h1",
        [
            Witness(
                "naive",
                (
                    *cases("wine_few", "duplicates", "lattice", "near_ties", "high_dimension", *EXTREME),
                    *cases("seven_points", "three_points", "collapsed"),
                ),
                DIAGRAMS,
            ),
            Witness(
                "gudhi",
                (
                    *cases(*WINE, "iris_pca", "noisy_ring", "cut_circle", *PLAIN, *TIED, *DELICATE),
                    *cases("noisy_ring", "layout_3d", normalize=False),
                    *metric_cases(),
                ),
                DIAGRAMS,
            ),
            Witness(
                "ripser",
                cases(*WINE, "cancer_tsne", "noisy_ring", "swissroll_good", "duplicates"),
                DIAGRAMS,
                SINGLE_PRECISION,
            ),
        ],
        Case("noisy_ring"),
        BLIND,
        ideal=0.0,
    ),
    Entry(
        "bottleneck_distance",
        [
            Witness("naive", cases(*ALL_DIAGRAMS), VALUE),
            Witness("gudhi", cases(*ALL_DIAGRAMS), VALUE),
            Witness("gudhi_default", cases(*ALL_DIAGRAMS[1:]), VALUE),
        ],
        tool=True,
    ),
    Entry(
        "wasserstein_distance",
        [
            Witness("naive", (*cases(*SMALL_DIAGRAMS, p=1), *cases(*SMALL_DIAGRAMS, p=2)), VALUE),
            Witness("gudhi", (*cases(*ALL_DIAGRAMS, p=1), *cases(*ALL_DIAGRAMS, p=2)), VALUE),
        ],
        tool=True,
    ),
]
