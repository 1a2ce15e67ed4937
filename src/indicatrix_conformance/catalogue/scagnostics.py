"""Entries for the nine scagnostics."""

from indicatrix_conformance.catalogue.groups import EXTREME, WINE, both_orders
from indicatrix_conformance.entries import Case, Entry, Tolerance, Witness, cases

VALUE = ("value",)
EXEMPT = {
    "rigid_motion": "Each axis is scaled to the unit interval on its own, so a rotation changes the shape.",
    "chance": "It reads the layout alone, so there is nothing to shuffle it against.",
}
TEN_DECIMALS = Tolerance(1e-7, "Scagnostics2018 rounds each length to ten decimals, and these are near 0.01.")
REDRAWN = Tolerance(3e-2, "Scagnostics2018 redraws the boundary through its vertices in order of bearing.")

SHAPES = (
    "wine_tsne",
    "blobs_good",
    "swissroll_good",
    "noisy_ring",
    "thick_ring",
    "tight_clumps",
    "far_outlier",
)
OWN_CASES = (
    *both_orders(*SHAPES),
    *cases("wine_few", "duplicates", "falling_line", "collapsed", "layout_3d", *EXTREME),
)
THEIR_CASES = cases(
    *WINE, "digits_tsne", "iris_tsne", "wine_few", *SHAPES[1:], "crowded_square", order="input"
)
STAR_SHAPED = cases("filled_disc", "notched_disc", order="input")


def _entry(name: str, *witnesses: Witness) -> Entry:
    return Entry(name, witnesses, Case("blobs_good"), EXEMPT)


def _on_the_tree(name: str, tolerance: Tolerance) -> Entry:
    return _entry(
        name,
        Witness("naive", (*OWN_CASES, Case("crowded_square")), VALUE),
        Witness("scagnostics2018", THEIR_CASES, VALUE, tolerance),
    )


def _on_the_alpha_shape(name: str) -> Entry:
    return _entry(
        name,
        Witness("naive", (*OWN_CASES, *STAR_SHAPED), VALUE),
        Witness("scagnostics2018", THEIR_CASES, ("boundary",)),
        Witness("scagnostics2018", STAR_SHAPED, VALUE, REDRAWN),
    )


ENTRIES = [
    *(_on_the_tree(name, TEN_DECIMALS) for name in ("outlying", "skewed", "clumpy", "sparse")),
    *(_on_the_tree(name, Tolerance()) for name in ("striated", "stringy", "monotonic")),
    _on_the_alpha_shape("convex"),
    _on_the_alpha_shape("skinny"),
]
