"""Entries for the nine scagnostics."""

from indicatrix_conformance.catalogue.groups import EXTREME, VALUE, WINE, both_orders
from indicatrix_conformance.entries import Case, Entry, Witness, cases

EXEMPT = {
    "rigid_motion": "Each axis is scaled to the unit interval on its own, so a rotation changes the shape.",
    "chance": "It reads the layout alone, so there is nothing to shuffle it against.",
}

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
THEIR_FIXTURES = (*WINE, "digits_tsne", "iris_tsne", "wine_few", *SHAPES[1:], "crowded_square")
THEIR_CASES = cases(*THEIR_FIXTURES, order="input")
REORDERED = "For the default order, Scagnostics2018 is handed the rows already in that order."
# Scagnostics2018 draws the true outline only where that is one loop, visible in full from its centre.
STAR_SHAPED = both_orders("digits_zeros", "wine_cultivar", "iris_setosa", "filled_disc")
ONE_LOOP = "on layouts whose outline is one star-shaped loop"


def _on_the_tree(name: str) -> Entry:
    own = (*OWN_CASES, *both_orders("lattice"), Case("crowded_square"))
    witnesses = [
        Witness("naive", own, VALUE),
        Witness("scagnostics2018", THEIR_CASES, VALUE),
        Witness("scagnostics2018", cases(*THEIR_FIXTURES), VALUE, note=REORDERED),
    ]
    return Entry(name, witnesses, Case("blobs_good"), EXEMPT)


def _on_the_alpha_shape(name: str) -> Entry:
    witnesses = [
        Witness("naive", OWN_CASES, VALUE),
        Witness("scagnostics2018", STAR_SHAPED, VALUE, note=REORDERED, limited_to=ONE_LOOP),
        Witness("scagnostics2018", THEIR_CASES, ("boundary",)),
    ]
    unchecked = (
        "Where the alpha shape has holes, parts or deep bays, as most layouts of several classes do, only "
        "its vertices have an outside witness. Scagnostics2018 gives another score there."
    )
    return Entry(name, witnesses, Case("blobs_good"), EXEMPT, unchecked=(unchecked,))


ENTRIES = [
    *map(_on_the_tree, ("outlying", "skewed", "clumpy", "sparse", "striated", "stringy", "monotonic")),
    *map(_on_the_alpha_shape, ("convex", "skinny")),
]
