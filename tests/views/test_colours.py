import numpy as np
import pytest

import indicatrix as ix
from indicatrix.views import colours
from indicatrix.views.colours import AMBER, EXCLUDED, PURPLE_TO_PINK, UNSAMPLED

RANDOM = np.random.default_rng(0)
DATA, LABELS = RANDOM.normal(size=(60, 4)), np.arange(60) % 3


def score_of(local, direction="higher", span=(0, 1), kind="partial-mean", **fields):
    declared = ix.Measure(
        name="mine", family="own", summary="", direction=direction, range=span, compute=float, local_kind=kind
    )
    return ix.Score(measure=declared, value=0.5, local=np.array(local, dtype=float), **fields)


def drawn(colouring):
    return [colouring.palette[shade] if shade >= 0 else shade for shade in colouring.shades]


@pytest.mark.parametrize(("direction", "best", "worst"), [("higher", 1, 0), ("lower", 0, 1)])
def test_purple_is_best_and_the_worst_lie_on_top(direction, best, worst):
    colouring = colours.score_colouring(score_of([worst, np.nan, best], direction))
    assert drawn(colouring) == [PURPLE_TO_PINK[-1], EXCLUDED, PURPLE_TO_PINK[0]]
    assert colouring.ends[best] == "better"
    assert colouring.drawing_order().tolist() == [2, 0]


def test_in_a_crowd_the_worst_do_not_bury_the_rest():
    local = np.arange(10_000) % 2
    last = colours.score_colouring(score_of(local)).drawing_order()[-1000:]
    assert local[last].mean() == pytest.approx(0.5, abs=0.1)


def test_a_bounded_value_has_one_colour_in_every_plot():
    narrow, wide = (drawn(colours.score_colouring(score_of([0.9, other]))) for other in (0.91, 0.1))
    assert narrow[0] == wide[0]


@pytest.mark.parametrize(("span", "kind"), [((0, np.inf), "mean"), ((0, 1), "share"), ((0, 1), "sum")])
def test_unbounded_values_shares_and_sums_are_fitted_in_amber(span, kind):
    colouring = colours.score_colouring(score_of([0.01, 0.02], "lower", span, kind))
    assert drawn(colouring) == [AMBER[0], AMBER[-1]]
    assert colouring.span == (0.01, 0.02)


def test_neither_rounding_nor_an_infinity_stretches_the_scale():
    flat = colours.score_colouring(score_of([0.1, 0.1 + 1e-15, 0.1 - 1e-15], "lower", kind="sum"))
    assert len(set(flat.shades)) == 1
    endless = colours.score_colouring(score_of([1, 2, np.inf], "lower", (0, np.inf)))
    assert drawn(endless) == [AMBER[0], AMBER[-1], AMBER[-1]]


def test_unsampled_points_differ_from_excluded_ones():
    sampled = colours.score_colouring(ix.rnx(DATA, DATA[:, :2], sample=20))
    assert sampled.marks == {UNSAMPLED: "not in the sample (40)"}
    ignored = colours.score_colouring(ix.silhouette(DATA[:, :2], LABELS, ignore_labels=[0]))
    assert np.array_equal(ignored.shades == EXCLUDED, LABELS == 0)


def test_bands_are_cut_at_chance_or_by_rousseeuw():
    assert colours.band_colouring(score_of([0.2, 0.4, 0.6], chance=0.4)).shades.tolist() == [0, 0, 1]
    assert colours.band_colouring(score_of([0.2, 0.4, 0.6], "lower", chance=0.4)).shades.tolist() == [1, 0, 0]
    silhouette = ix.Score(
        measure=ix.MEASURES["silhouette"], value=0, local=np.array([0.25, 0.26, 0.51, 0.71])
    )
    assert colours.band_colouring(silhouette).shades.tolist() == [0, 1, 2, 3]
    for unbanded in (score_of([0.2]), score_of([1.0], kind="share", chance=0.4)):
        with pytest.raises(ix.InputError, match="no bands"):
            colours.band_colouring(unbanded)


def test_classes_have_colours_of_their_own():
    assert len(set(colours.distinct(200))) == 200
