"""Labels, and which row of one file goes with which of another."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import pdist, squareform

from indicatrix import InputError
from indicatrix.files.loading import load

DATA = np.random.default_rng(0).normal(size=(12, 3))
LAYOUT = DATA[:, :2] * 2
IDS = [f"p{row}" for row in range(12)]
SHUFFLE = np.random.default_rng(0).permutation(12)
WORDS = ["T cell", "B cell", "café"] * 4
NUMBERS = [0, 1, 2] * 4


def lines(cells):
    return "".join(f"{cell}\n" for cell in cells)


def labels_in(text, **options):
    Path("labels.txt").write_text(text, encoding="utf-8")
    return list(load("layout.npy", ["layout.npy"], "labels.txt", **options).labels)


LABEL_FILES = {
    "words": (lines(WORDS), WORDS),
    "numbers": (lines(NUMBERS), NUMBERS),
    "numpy": (lines(f"{number:.18e}" for number in NUMBERS), NUMBERS),
    "any header over words": (lines(["tissue", *WORDS]), WORDS),
    "any header over numbers": (lines(["y", *NUMBERS]), NUMBERS),
    "title": (lines(["My labels", "", "label", *WORDS]), WORDS),
    "pandas' 0 over numbers": (pd.Series(NUMBERS).to_csv(index=False), NUMBERS),
    "pandas' 0 over words": (pd.Series(WORDS).to_csv(index=False), WORDS),
    "pandas' index and numbers": (pd.Series(NUMBERS).to_csv(), NUMBERS),
    "pandas' index and words": (pd.Series(WORDS).to_csv(), WORDS),
    "ids, bare": (pd.Series(NUMBERS, index=IDS).to_csv(header=False), NUMBERS),
    "R write.table": ('"x"\n' + lines(f'"{row}" "{word}"' for row, word in enumerate(WORDS, 1)), WORDS),
    "one column named like labels": (pd.DataFrame({"remark": "ok", "label": WORDS}).to_csv(), WORDS),
    "a word among numbers": (lines(["noise", *NUMBERS[1:]]), ["noise", *map(str, NUMBERS[1:])]),
    "numbered words": (lines(["Cluster 1", "Cluster 2"] * 6), ["Cluster 1", "Cluster 2"] * 6),
    "subclusters": (lines(["1.1", "1.10"] * 6), ["1.1", "1.10"] * 6),
    "leading zeros": (lines(["01", "1"] * 6), ["01", "1"] * 6),
    "colours": (lines(["#ff0000", "#00ff00"] * 6), ["#ff0000", "#00ff00"] * 6),
    "separate accents": (lines(["cafe\u0301", "café"] * 6), ["café"] * 12),
    "NA": (lines([*WORDS[:11], "NA"]), [*WORDS[:11], None]),
    "empty line": (lines([1, 2, "", *NUMBERS[3:]]), [1, 2, None, *NUMBERS[3:]]),
    "pandas' gaps": (pd.Series([1, None] * 6, name="y").to_csv(index=False), [1, None] * 6),
    "pandas' gap on top": (pd.Series([None, "a"] * 6, name="y").to_csv(index=False), [None, "a"] * 6),
    "gaps beside an index": (pd.Series([None, 1] * 6, name="y").to_csv(), [None, 1] * 6),
}


@pytest.mark.parametrize(("text", "expected"), LABEL_FILES.values(), ids=LABEL_FILES)
def test_label_files(text, expected):
    assert labels_in(text) == expected


def test_na_can_be_a_class():
    assert labels_in(lines(["NA", "EU"] * 6), kept_labels=["NA"]) == ["NA", "EU"] * 6


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (lines(["label", *WORDS[:11]]), "has 11 rows but layout.npy has 12"),
        (lines([2, *NUMBERS]), "has 13 rows .* --header labels=yes"),
        (pd.DataFrame({"site": WORDS, "sex": WORDS}).to_csv(), "--labels labels.txt:sex"),
    ],
)
def test_label_files_that_are_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        labels_in(text)


def test_one_table_holds_everything():
    columns = {"a": DATA[:, 0], "x": LAYOUT[:, 0], "b": DATA[:, 1], "y": LAYOUT[:, 1], "c": DATA[:, 2]}
    pd.DataFrame(columns | {"stage": ["1.1", "1.10"] * 6}).to_csv("all.csv")
    loaded = load("all.csv", ["all.csv:x,y"], "Stage")
    np.testing.assert_array_equal(loaded.data, DATA)
    np.testing.assert_array_equal(loaded.layouts["all"], LAYOUT)
    assert list(loaded.labels) == ["1.1", "1.10"] * 6
    with pytest.raises(InputError, match=r"no column 'z'. Its columns are '', 'a', 'x'"):
        load("all.csv", ["all.csv:x,z"])
    with pytest.raises(InputError, match="'phase' is neither a file nor a column"):
        load("all.csv", ["layout.npy"], "phase")


def test_the_label_column_is_a_coordinate_of_neither_file():
    pd.DataFrame(DATA).assign(y=NUMBERS).to_csv("data.csv", index=False)
    pd.DataFrame(LAYOUT).assign(y=NUMBERS).to_csv("layout.csv", index=False)
    loaded = load("data.csv", ["layout.csv"], "y")
    assert (loaded.data.shape, loaded.layouts["layout"].shape) == ((12, 3), (12, 2))


def test_a_coordinate_that_shares_the_label_columns_name_stays():
    pd.DataFrame(DATA).assign(y=NUMBERS).to_csv("data.csv", index=False)
    pd.DataFrame(LAYOUT, columns=["x", "y"]).to_csv("layout.csv", index=False)
    np.testing.assert_array_equal(load("data.csv", ["layout.csv"], "y").layouts["layout"], LAYOUT)


def test_a_layout_with_unnamed_class_codes():
    np.savetxt("layout.txt", np.column_stack([LAYOUT, NUMBERS]))
    with pytest.raises(InputError, match=r"--drop layout=3, .* layout.txt:1,2,3"):
        load("layout.npy", ["layout.txt"])
    assert load("layout.npy", ["layout.txt:1,2,3"]).layouts["layout"].shape == (12, 3)
    loaded = load("layout.npy", ["layout.txt"], "layout.txt:3")
    assert (loaded.layouts["layout"].shape, list(loaded.labels)) == ((12, 2), NUMBERS)


def paired(data_ids, layout_ids, name=None, **options):
    pd.DataFrame(DATA, index=data_ids).to_csv("data.csv", index_label=name)
    pd.DataFrame(LAYOUT[SHUFFLE], index=layout_ids).to_csv("layout.csv", index_label=name)
    return load("data.csv", ["layout.csv"], **options).layouts["layout"]


@pytest.mark.parametrize(
    ("ids", "name"),
    [(IDS, None), (IDS, "specimen"), (range(1, 13), "id"), (10**17 + np.arange(12), "id"), (SHUFFLE, None)],
)
def test_rows_are_matched_by_id(ids, name):
    np.testing.assert_array_equal(paired(ids, np.array(ids)[SHUFFLE], name), LAYOUT)


def test_a_shuffled_index_against_the_default_one_is_ambiguous():
    with pytest.raises(InputError, match=r"--align index .* --align position"):
        paired(range(12), SHUFFLE)
    np.testing.assert_array_equal(paired(range(12), SHUFFLE, align="index"), LAYOUT)
    np.testing.assert_array_equal(paired(range(12), SHUFFLE, align="position"), LAYOUT[SHUFFLE])


@pytest.mark.parametrize(("data_ids", "layout_ids"), [(IDS, range(12)), (range(1, 13), range(12))])
def test_an_index_that_only_counts_pairs_by_position(data_ids, layout_ids):
    np.testing.assert_array_equal(paired(data_ids, layout_ids), LAYOUT[SHUFFLE])


@pytest.mark.parametrize(
    ("data_ids", "layout_ids", "cause"),
    [(IDS, [*IDS[:11], "q"], "only the first has 'q'"), (IDS[:6] * 2, IDS[5::-1] * 2, "more than once")],
)
def test_ids_that_cannot_be_matched(data_ids, layout_ids, cause):
    with pytest.raises(InputError, match=f"{cause}.*--align position"):
        paired(data_ids, layout_ids)


def test_labels_follow_the_layouts_ids_when_the_data_only_counts():
    pd.Series(WORDS, index=IDS, name="kind").iloc[SHUFFLE].to_csv("labels.csv")
    pd.DataFrame(DATA).to_csv("data.csv")
    pd.DataFrame(LAYOUT, index=IDS).to_csv("layout.csv")
    assert list(load("data.csv", ["layout.csv"], "labels.csv").labels) == WORDS


def test_precomputed_distances_square_and_condensed():
    pd.DataFrame(squareform(pdist(DATA)), index=IDS, columns=IDS).to_csv("square.csv")
    np.savetxt("condensed.txt", pdist(DATA))
    for name, expected in {"square.csv": squareform(pdist(DATA)), "condensed.txt": pdist(DATA)}.items():
        np.testing.assert_array_equal(load(name, ["layout.npy"], precomputed=True).data, expected)


def test_layouts_get_distinct_names():
    for folder in "ab":
        Path(folder).mkdir()
        np.save(f"{folder}/umap.npy", LAYOUT)
    assert list(load("layout.npy", ["a/umap.npy", "layout.npy"]).layouts) == ["umap", "layout"]
    assert list(load("layout.npy", ["a/umap.npy", "b/umap.npy"]).layouts) == ["a/umap.npy", "b/umap.npy"]
    with pytest.raises(InputError, match="given twice"):
        load("layout.npy", ["a/umap.npy", "a/umap.npy"])


def test_every_level_of_a_pandas_index_is_set_aside():
    frame = pd.DataFrame(DATA, pd.MultiIndex.from_product([range(3), range(4)]), list("abc"))
    frame.to_csv("data.csv")
    frame.rename_axis(["subject", "trial"]).to_parquet("data.parquet")
    for name in ("data.csv", "data.parquet"):
        np.testing.assert_array_equal(load(name, ["layout.npy"]).data, DATA)
