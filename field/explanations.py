"""What each implementation's code does that gives a difference, as read in the pinned version."""

from typing import NamedTuple

from indicatrix_conformance.levels import Concern


class Explanation(NamedTuple):
    """It holds for these implementations where the suite's cause contains `cause`.

    `measures` narrows it to some measures. The first explanation that fits is shown.
    """

    implementations: tuple[str, ...]
    cause: str
    says: str
    measures: tuple[str, ...] = ()


EXPLANATIONS = [
    Explanation(
        ("pydrmetrics",),
        Concern.WRONG_VALUE,
        "At k it counts the intruders among only k - 1 neighbours, and divides by k(N-1)(N-1-k) "
        "where the published formula has Nk(2N-3k-1)/2. The first value of its curve is therefore always 1.",
        ("trustworthiness", "continuity"),
    ),
    Explanation(
        ("pydrmetrics",),
        "normaliser_too_small",
        "It divides the shared neighbours of N points by k(N-1), so a perfect layout scores N/(N-1).",
    ),
    Explanation(
        ("pydrmetrics",),
        Concern.WRONG_VALUE,
        "It starts from a qnx that is too large by N/(N-1), and subtracts k/(N-2) for k/(N-1).",
        ("lcmc",),
    ),
    Explanation(
        ("pydrmetrics",),
        Concern.WRONG_VALUE,
        "It averages a qnx that is too large by N/(N-1), from the peak up to k = N-2.",
        ("q_global",),
    ),
    Explanation(
        ("pydrmetrics",),
        "diagonal",
        "It correlates the two whole distance matrices, the zeros of their diagonals included.",
    ),
    Explanation(
        ("sicklejs",),
        "diagonal",
        "It correlates the two whole distance matrices, the zeros of their diagonals included. Its "
        "documentation of pearsonR says so, and gives zadu as its model; zadu 0.4.2 did the same.",
    ),
    Explanation(
        ("sicklejs",),
        Concern.WRONG_VALUE,
        "It takes its candidate edges from a triangulation, which leaves out a duplicate point. That point "
        "then has no Gabriel neighbours.",
        ("gabriel_classification_error",),
    ),
    Explanation(
        ("sicklejs",),
        Concern.WRONG_VALUE,
        "Like Scagnostics2018, it redraws each boundary by sorting its vertices by bearing. That gives the "
        "alpha shape only if the shape is one star-shaped loop.",
        ("convex", "skinny"),
    ),
    *(
        Explanation(
            ("sicklejs",),
            cause,
            "Its search for a point's bandwidth starts with the weights exp(-distance²), and stops if "
            "they all underflow. They do once the nearest neighbour is more than about 27 away.",
            ("nerv",),
        )
        for cause in (Concern.WRONG_VALUE, Concern.ROUNDING)
    ),
    Explanation(
        ("sicklejs",),
        Concern.ROUNDING,
        "It takes the stress from sums of squares and products, which cancel for a nearly perfect layout.",
        ("scale_normalized_stress",),
    ),
    Explanation(
        ("sklearn",),
        Concern.UNITS,
        "It returns 0 whenever the classes' spreads are under an absolute 1e-8, and its squares overflow "
        "in units near 1e160.",
        ("davies_bouldin",),
    ),
    Explanation(
        ("sklearn",),
        Concern.ROUNDING,
        "It takes distances from dot products, so a class of one point gets a spread of about 1e-8, not 0.",
        ("davies_bouldin",),
    ),
    Explanation(
        ("sklearn",),
        Concern.OFFSETS,
        "It averages the coordinates as they are, so a centroid far from the origin loses its last digits.",
        ("calinski_harabasz",),
    ),
    Explanation(
        ("sicklejs",),
        Concern.OFFSETS,
        "It averages the coordinates as they are, so a centroid far from the origin loses its last digits.",
        ("calinski_harabasz", "davies_bouldin"),
    ),
    Explanation(
        ("sicklejs",),
        Concern.OFFSETS,
        "Nearly all of this difference is its convention of measuring the gap between centroids. The offset "
        "changes only the last digits.",
        ("dunn_index",),
    ),
    Explanation(
        ("scib_metrics",),
        Concern.OFFSETS,
        "The coordinates are rounded to single precision, which cannot tell points apart that far from the "
        "origin. Subtracting their mean first avoids it.",
    ),
    Explanation(
        ("coranking", "nxcurve", "pydrmetrics", "sklearn", "torchdr"),
        Concern.OFFSETS,
        "It takes distances from dot products, which cancel when the points lie far from the origin. "
        "Subtracting their mean first avoids it.",
    ),
    Explanation(
        ("coranking", "fpc", "nxcurve", "pydrmetrics", "sicklejs", "sklearn", "umap_learn", "zadu"),
        Concern.UNITS,
        "Squared distances vanish in units near 1e-170, and overflow in units near 1e160.",
    ),
]


def explanation_of(name: str, measure: str, cause: str) -> str:
    for each in EXPLANATIONS:
        if name in each.implementations and each.cause in cause and measure in (each.measures or (measure,)):
            return each.says
    return ""
