import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import indicatrix as ix
from indicatrix.model.classes import as_classes, folded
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


DAYS = pd.Series(pd.date_range("2020-01-01", periods=4).as_unit("ns")[CODES])
ZONED = DAYS.dt.tz_localize("Asia/Tokyo")
FIRST, SECOND = pd.Timestamp("2020-01-01"), "2020-01-02"
NANOSECOND = pd.Timedelta(1, "ns")


@pytest.mark.parametrize(
    ("labels", "ignored", "first_kept"),
    [
        (DAYS, FIRST, SECOND),
        (DAYS, FIRST.date(), SECOND),
        (DAYS, np.datetime64("2020-01-01"), SECOND),
        (DAYS.astype("category"), FIRST.to_datetime64(), SECOND),
        (DAYS.to_numpy().astype("M8[D]"), FIRST, SECOND),
        (list(DAYS.to_numpy()), FIRST, SECOND),
        (DAYS + NANOSECOND, FIRST + NANOSECOND, SECOND),
        (DAYS.mask(CODES == 0), pd.NaT, SECOND),
        (np.ma.masked_array(DAYS.to_numpy(), CODES == 0), None, SECOND),
        (pl.from_pandas(DAYS), FIRST, SECOND),
        (pl.from_pandas(DAYS).dt.date(), FIRST, SECOND),
        (ZONED, FIRST.tz_localize("Asia/Tokyo").tz_convert("UTC"), SECOND),
        (pl.from_pandas(ZONED), FIRST.tz_localize("Asia/Tokyo"), SECOND),
        (pa.array(ZONED), FIRST.tz_localize("Asia/Tokyo"), SECOND),
        (DAYS - FIRST, pd.Timedelta(0), "1 day"),
        (pl.from_pandas(DAYS - FIRST), np.timedelta64(0, "D"), "1 day"),
        (((CODES + 1) / 10).astype(np.float32), 0.1, "0.2"),
    ],
)
def test_labels_are_named_and_ignored_by_what_they_stand_for(labels, ignored, first_kept):
    report = ix.evaluate(None, LAYOUT, labels, "silhouette", ignore_labels=[ignored])
    assert report["silhouette"].value == ix.silhouette(LAYOUT[CODES > 0], CODES[CODES > 0]).value
    assert str(report.to_dict()["classes"]["names"][0]).startswith(first_kept)


@pytest.mark.parametrize(
    ("labels", "ignored", "named"),
    [
        (WORDS, "Ant", "'ant'"),
        (WORDS, " ant.", "'ant'"),
        (WORDS.astype("S"), "ant", "b'ant'"),
        ((CODES - 1.0).astype(str), -1, "'-1.0'"),
        (DAYS, "2020-01-01", "2020, 1, 1"),
        (DAYS, FIRST.value, "2020, 1, 1"),
        (ZONED, FIRST, "Tokyo"),
        (DAYS.astype(str), FIRST, "'2020-01-01'"),
    ],
)
def test_a_near_match_is_refused_by_name(labels, ignored, named):
    with pytest.raises(ix.InputError, match=f"no point's label, but .*{named}"):
        ix.silhouette(LAYOUT, labels, ignore_labels=[ignored])


@pytest.mark.parametrize(
    ("labels", "absent"), [(WORDS, "ants"), (CODES, -1), (DAYS, -1), (DAYS, FIRST - NANOSECOND * 10**9)]
)
def test_a_label_that_is_simply_absent_is_harmless(labels, absent):
    assert ix.silhouette(LAYOUT, labels, ignore_labels=[absent]).rows is None


def test_folding_joins_slips_and_keeps_classes_apart():
    groups = [
        ["alder", "Alder", "alder.", "ａｌｄｅｒ", ' "alder" '],
        [-1, "-1.0", "−1", "(-1)"],
        [1, 1.0, "01", "1e0", "+1"],
        [0.5, ".5"],
        [0, "-0.0"],
        *([label] for label in (5, 12, "1_2", "CD4", "CD4+", "CD4-", "?", "!", 10**30, 10**30 + 1)),
    ]
    spellings = [{folded(label) for label in group} for group in groups]
    assert all(len(group) == 1 for group in spellings)
    assert len(set.union(*spellings)) == len(groups)
