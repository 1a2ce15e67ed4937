import numpy as np
import pandas as pd
import polars as pl
import pytest

import indicatrix as ix
from indicatrix.model.classes import as_classes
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


@pytest.mark.parametrize(("labels", "ignored"), [(CODES.astype(str), 1), (CODES, "1")])
def test_an_ignored_label_of_the_wrong_type_is_refused(labels, ignored):
    with pytest.raises(ix.InputError, match="types must match"):
        ix.silhouette(LAYOUT, labels, ignore_labels=[ignored])
    for harmless in ([1, "1"], [1, "1", -1]):
        assert len(ix.silhouette(LAYOUT, labels, ignore_labels=harmless).rows) == (CODES != 1).sum()


def test_one_ignored_label_needs_no_list():
    expected = np.flatnonzero(CODES != 1).tolist()
    assert ix.silhouette(LAYOUT, CODES, ignore_labels=np.array(1)).rows.tolist() == expected
    gaps = pd.Series(CODES, dtype="Int64").mask(CODES == 1)
    assert ix.silhouette(LAYOUT, gaps, ignore_labels=pd.NA).rows.tolist() == expected


def test_ignoring_labels_copies_the_data_only_for_measures_that_read_both(tmp_path, monkeypatch):
    np.save(tmp_path / "data.npy", DATA)
    mapped, parts, subset = np.load(tmp_path / "data.npy", mmap_mode="r"), [], ix.Dataset.subset
    monkeypatch.setattr(ix.Dataset, "subset", lambda *given: parts.append(subset(*given)) or parts[-1])
    ix.evaluate(mapped, LAYOUT, CODES, ignore_labels=[1])
    assert not parts
    score, kept = ix.class_aware_continuity(mapped, LAYOUT, CODES, ignore_labels=[1]), CODES != 1
    assert score.value == ix.class_aware_continuity(DATA[kept], LAYOUT[kept], CODES[kept]).value
    assert [part.table.mapped for part in parts] == [True]


@pytest.mark.parametrize("kind", [np.int8, np.int64])
def test_whole_numbers_at_the_ends_of_their_type_keep_their_names(kind):
    least, greatest = np.iinfo(kind).min, np.iinfo(kind).max
    for names in [(least, least + 2), (greatest - 2, greatest), (least, 0, greatest)]:
        labels = np.resize(np.array(names[::-1], dtype=kind), 300)
        classes = as_classes(labels)
        assert classes.names == names
        assert [classes.names[code] for code in classes.codes] == labels.tolist()
