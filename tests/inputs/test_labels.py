import numpy as np
import pandas as pd
import polars as pl
import pytest

import indicatrix as ix
from tests.samples import blobs

DATA, LAYOUT, CODES = blobs(40)
WORDS = np.array(["ant", "bee", "cat", "dog"])[CODES]


@pytest.mark.parametrize(
    "labels",
    [
        WORDS,
        list(WORDS),
        pd.Categorical(WORDS),
        pd.Series(WORDS),
        pl.Series(WORDS),
        CODES / 2,
        CODES[:, None],
        [[1, "1", 2.5, "b"][c] for c in CODES],
    ],
)
def test_labels_may_be_strings_categoricals_or_numbers(labels):
    assert ix.silhouette(LAYOUT, labels).value == pytest.approx(ix.silhouette(LAYOUT, CODES).value, abs=1e-15)


@pytest.mark.parametrize("missing", [None, np.nan, "", " ", pd.NA])
def test_missing_labels_are_counted_or_left_out(missing):
    labels = [*WORDS[:37], missing, missing, missing]
    with pytest.raises(ix.InputError, match=r"3 of 40 labels are missing.*row 37.*ignore_labels"):
        ix.silhouette(LAYOUT, labels)
    score = ix.silhouette(LAYOUT, labels, ignore_labels=[None])
    assert score.value == ix.silhouette(LAYOUT[:37], WORDS[:37]).value
    assert np.isnan(score.local[37:]).all()
    assert list(score.rows) == list(range(37))
    ix.check_contract(score)


def test_ignored_labels_leave_the_other_measures_whole():
    labels = np.where(np.arange(40) < 5, -1, CODES)
    report = ix.evaluate(DATA, LAYOUT, labels, ignore_labels=-1)
    assert report["neighborhood_hit"].value == ix.neighborhood_hit(LAYOUT[5:], CODES[5:]).value
    assert report["trustworthiness"].value == ix.trustworthiness(DATA, LAYOUT).value


@pytest.mark.parametrize(
    ("labels", "message"),
    [(CODES[:-1], "39 entries"), (LAYOUT, "one label per point"), ("kind", "flat list")],
)
def test_malformed_labels_are_refused(labels, message):
    with pytest.raises(ix.InputError, match=message):
        ix.silhouette(LAYOUT, labels)
