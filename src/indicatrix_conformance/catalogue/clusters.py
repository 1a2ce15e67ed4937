"""Entries for the measures that cluster the points themselves."""

from indicatrix_conformance.catalogue.groups import VALUE
from indicatrix_conformance.entries import Case, Entry, Witness, cases

RANDOM_WALKS = "Its random walks can be compared only as distributions over seeds."


def _cluster_reliability(name: str) -> Entry:
    return Entry(
        name,
        [
            Witness(
                "naive",
                cases("wine_few", "blobs_good", "blobs_shuffled", "layout_3d", "collapsed", iteration=40),
                VALUE,
                seeds=12,
            ),
            Witness("zadu", cases("wine_pca", "blobs_good", "blobs_shuffled", iteration=40), VALUE, seeds=12),
            Witness("zadu", cases("wine_few", "blobs_good", "blobs_shuffled"), VALUE, seeds=6),
            Witness(
                "zadu",
                cases(
                    "blobs_good",
                    iteration=30,
                    k=12,
                    alpha=0.3,
                    walk_num_ratio=0.6,
                    clustering_strategy="kmeans",
                ),
                VALUE,
                marks=("shared library",),
                note="Both split clusters with scikit-learn's k-means.",
                seeds=8,
            ),
        ],
        Case("blobs_good", {"iteration": 40, "seed": 0}),
        ideal=1.0,
        no_fuzz=RANDOM_WALKS,
    )


ENTRIES = [
    _cluster_reliability("steadiness"),
    _cluster_reliability("cohesiveness"),
    Entry(
        "clustering_agreement",
        [
            Witness(
                "naive",
                cases("far_apart_classes", "nanometres", "point_classes", "collapsed", "one_class"),
                VALUE,
            ),
            Witness(
                "zadu",
                (
                    *cases("digits_tsne", "wine_pca", "iris_umap", "blobs_good", "unbalanced", order="input"),
                    *(
                        Case("wine_pca", {"agreement": agreement, "n_clusters": 5, "order": "input"})
                        for agreement in ("ami", "nmi", "vmeasure")
                    ),
                    *cases("wine_pca", clustering="dbscan", eps=0.6, min_samples=4, order="input"),
                ),
                VALUE,
                marks=("shared library",),
                note="Both find the clusters with scikit-learn.",
            ),
            Witness(
                "zadu",
                cases("wine_pca", "iris_umap", "blobs_good", "unbalanced"),
                VALUE,
                marks=("shared library",),
                note="Both find the clusters with scikit-learn. zadu is handed the rows in the content "
                "order, as the transcription sorts them.",
            ),
        ],
        Case("blobs_good"),
        no_fuzz="Where groups touch, k-means depends on a seeding that the transcription does not copy.",
    ),
]
