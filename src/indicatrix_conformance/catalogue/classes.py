"""Entries for the measures that read labels."""

from collections.abc import Sequence

from indicatrix_conformance.catalogue.groups import (
    CLASSES,
    DIGITS,
    EXTREME,
    IRIS,
    ORDINARY,
    PLAIN,
    RELATIVE,
    SHAPES,
    TIED,
    VALUE,
    WINE,
    both_orders,
)
from indicatrix_conformance.entries import Case, Entry, Witness, cases

PROBE = Case("blobs_good")
SPARSE = Case("digits_few", form="sparse")

UNDEFINED = ("collapsed", "one_class")
UNTIED = (
    *ORDINARY,
    *CLASSES,
    *EXTREME,
    *UNDEFINED,
    "far_outlier",
    "near_ties",
    "distant_layout",
    "layout_10d",
)
# These are small enough to work out by hand.
BY_HAND = (
    "lone_point",
    "shared_centroid",
    "nanometres",
    "point_classes",
    "coincident_classmates",
    "between_centroids",
)
NAIVE_CASES = cases(*UNTIED, *TIED, *BY_HAND)
OUTSIDE_CASES = cases("digits_tsne", *WINE, "iris_tsne", *PLAIN, *CLASSES, "layout_3d")
SMALL = cases("wine_few", "wine_distances", "blobs_good", "blobs_shuffled", "unbalanced", "layout_3d")
FPC_CASES = cases(*WINE, "iris_tsne", "blobs_good", "unbalanced", "duplicates")
CENTROID_CASES = ("digits_tsne", "digits_umap", "digits_pca", "digits_few", "many_classes", "unbalanced")

IN_LAYOUT_UNITS = "It is a difference of two lengths, in the layout's own units."


def _ratio(name: str, *outside: Witness, more: Sequence[Case] = ()) -> Entry:
    """An unbounded ratio. Its mean over shuffles can diverge, so its chance level is the median."""
    return Entry(
        name, [Witness("naive", (*NAIVE_CASES, *more), VALUE), *outside], PROBE, chance_statistic="median"
    )


def _vote(name: str, quantities: tuple[str, ...], *outside: Witness) -> Entry:
    own = (*cases(*UNTIED, k=6), *both_orders(*TIED, k=4), *cases("blobs_good", k=79), Case("wine_pca"))
    sklearn = Witness(
        "sklearn",
        (*cases(*WINE, "cancer_tsne", *PLAIN, k=20), *cases(*CLASSES, "blobs_shuffled", k=4)),
        marks=("derived",),
        note="Read from the leave-one-out class probabilities of its nearest-neighbour classifier.",
    )
    return Entry(name, [Witness("naive", own, quantities), sklearn, *outside], Case("blobs_good", {"k": 10}))


def _label_reliability(name: str, **exempt: str) -> Entry:
    own = cases(
        *ORDINARY, *CLASSES, *EXTREME, *UNDEFINED, "large_offset", "invented_separation", "digits_few"
    )
    theirs = cases(*DIGITS, *WINE, *PLAIN, *CLASSES, "invented_separation")
    relabelled = Witness(
        "zadu", cases("wine_few", "invented_separation", "blobs_shuffled", cvm="ch_btw"), VALUE, seeds=8
    )
    witnesses = [Witness("naive", (*own, SPARSE), VALUE), Witness("zadu", theirs, VALUE), relabelled]
    return Entry(name, witnesses, PROBE, exempt, ideal=1.0)


ENTRIES = [
    Entry(
        "silhouette",
        [Witness("naive", NAIVE_CASES), Witness("sklearn", OUTSIDE_CASES), Witness("fpc", FPC_CASES, VALUE)],
        PROBE,
    ),
    _ratio("calinski_harabasz", Witness("sklearn", OUTSIDE_CASES, VALUE), Witness("fpc", FPC_CASES, VALUE)),
    _ratio("davies_bouldin", Witness("sklearn", OUTSIDE_CASES, VALUE)),
    _ratio(
        "dunn_index",
        Witness("fpc", FPC_CASES, VALUE),
        more=cases("wine_pca", "blobs_good", "singletons", "shared_centroid", separation="centroid"),
    ),
    Entry(
        "distance_consistency", [Witness("naive", NAIVE_CASES), Witness("zadu", OUTSIDE_CASES, VALUE)], PROBE
    ),
    _ratio(
        "average_between_within",
        Witness("vegan", (*FPC_CASES, Case("singletons")), VALUE),
        Witness("bibal", SMALL, VALUE),
    ),
    Entry(
        "hypothesis_margin",
        [
            Witness("naive", cases(*(name for name in UNTIED if name not in EXTREME), *TIED, *BY_HAND)),
            Witness("naive", cases(*EXTREME), tolerance=RELATIVE),
            Witness("bibal", SMALL, VALUE),
        ],
        PROBE,
        {"layout_scale": IN_LAYOUT_UNITS, "joint_scale": IN_LAYOUT_UNITS},
    ),
    _vote(
        "neighborhood_hit",
        ("value", "local", "chance"),
        Witness(
            "zadu",
            (
                *cases("digits_tsne", *IRIS, *TIED, k=10, order="input"),
                *cases(*WINE, *CLASSES, *SHAPES, k=20),
            ),
        ),
    ),
    _vote("classification_error", ("value", "local")),
    Entry(
        "gabriel_classification_error",
        [
            Witness(
                "naive",
                (
                    *cases("wine_tsne", *PLAIN, *CLASSES, *EXTREME, *UNDEFINED),
                    *cases("near_ties", "large_offset", "far_outlier", "layout_3d"),
                    *both_orders(*TIED),
                    *cases("cancer_cosine_umap", metric="cosine"),
                    *cases("wine_distances", metric="precomputed"),
                ),
            ),
            Witness(
                "drquality",
                (
                    *cases(*WINE, "cancer_tsne", *PLAIN, *CLASSES),
                    *cases("digits_few", order="input"),
                ),
            ),
        ],
        PROBE,
        {"identity": "It counts neighbours of other classes, which a faithful layout can have too."},
    ),
    _label_reliability("label_trustworthiness"),
    _label_reliability(
        "label_continuity",
        noise="It charges only for separation that the layout adds, and noise takes separation away.",
    ),
    Entry(
        "class_angular_distortion",
        [
            Witness(
                "naive",
                (
                    *cases("wine_tsne", "blobs_shuffled", "unbalanced", "singletons", n_triplets=50_000),
                    *cases("tiny_units", "large_offset", "duplicates", "layout_3d", n_triplets=50_000),
                    *cases("wine_distances", metric="precomputed", n_triplets=50_000),
                    *cases(*UNDEFINED),
                ),
                VALUE,
                seeds=12,
            ),
            Witness("zadu", cases("wine_tsne", "iris_umap", "blobs_good", "singletons"), VALUE, seeds=20),
        ],
        PROBE,
        ideal=0.0,
        no_fuzz="Its sampled triplets can be compared only as distributions over seeds.",
    ),
    Entry(
        "class_neighbor_preservation",
        [
            Witness(
                "naive",
                (
                    *cases("digits_few", "many_classes", *PLAIN, *SHAPES, "singletons", *EXTREME, *UNDEFINED),
                    *cases("digits_few", "many_classes", class_k=4),
                    SPARSE,
                ),
            ),
            Witness("rna_seq_tsne", (*cases(*CENTROID_CASES, class_k=2), *cases(*DIGITS, class_k=4)), VALUE),
        ],
        Case("many_classes", {"class_k": 3}),
        ideal=1.0,
    ),
    Entry(
        "centroid_triplet_accuracy",
        [
            Witness(
                "naive",
                (
                    *cases(
                        "digits_few", "equal_centroid_gaps", *SHAPES, *CLASSES, *PLAIN, *EXTREME, *UNDEFINED
                    ),
                    SPARSE,
                ),
                VALUE,
            ),
            Witness("pacmap", cases(*CENTROID_CASES, *WINE, "equal_centroid_gaps"), VALUE),
        ],
        Case("many_classes"),
        ideal=1.0,
    ),
]
