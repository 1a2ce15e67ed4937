"""Labels, and which row of one file goes with which of another."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import pdist, squareform

from indicatrix import InputError
from indicatrix.files.loading import load
from indicatrix.files.reading import Reading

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
    readings = {"labels": Reading("labels", **options)}
    return list(load("layout.npy", ["layout.npy"], "labels.txt", readings=readings).labels)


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
    "a word among numbers": (lines(["noise", 1] * 6), ["noise", "1"] * 6),
    "a second header row": (lines(["NAME,kind", "TYPE,group", *map("{},{}".format, IDS, WORDS)]), WORDS),
    "a second header row over numbers": (
        lines(["NAME,kind", "TYPE,group", *map("{},{}".format, IDS, NUMBERS)]),
        NUMBERS,
    ),
    "a class called average at the end": (lines(["good"] * 11 + ["average"]), ["good"] * 11 + ["average"]),
    "a separator after each": (lines(f"{word}," for word in ["tissue", *WORDS]), WORDS),
    "a header over a class of one": (lines(["tissue", "rare", *WORDS[1:]]), ["rare", *WORDS[1:]]),
    "markers": (lines(["CD4+", "CD4-", "CD4"] * 4), ["CD4+", "CD4-", "CD4"] * 4),
    "numbered words": (lines(["Cluster 1", "Cluster 2"] * 6), ["Cluster 1", "Cluster 2"] * 6),
    "subclusters": (lines(["1.1", "1.10"] * 6), ["1.1", "1.10"] * 6),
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


@pytest.mark.parametrize(
    ("usual", "slip"), [("alder", "Alder"), ("alder", "alder."), ("alder", "ａｌｄｅｒ"), ("1", "01")]
)
def test_two_spellings_of_a_label_are_refused_until_they_are_called_two_classes(usual, slip):
    labels = [usual, "7"] * 5 + [slip, "7"]
    with pytest.raises(
        InputError, match=f"line 11: the label '{slip}' may be a slip for '{usual}'.*--exact-labels"
    ):
        labels_in(lines(labels))
    assert labels_in(lines(labels), as_it_stands=True) == labels


def test_a_header_does_not_stand_in_for_a_missing_label():
    with pytest.raises(InputError, match=r"only 'tissue' occurs just once.*--header labels=no"):
        labels_in(lines(["tissue", *WORDS[:11]]))
    assert labels_in(lines(["tissue", *WORDS[:11]]), header=False) == ["tissue", *WORDS[:11]]


def test_a_label_column_after_numbered_ones():
    pd.DataFrame(DATA).assign(kind=WORDS).to_csv("data.csv", index=False)
    loaded = load("data.csv", ["layout.npy"], "kind")
    np.testing.assert_array_equal(loaded.data, DATA)
    assert list(loaded.labels) == WORDS


def test_a_column_of_an_array_that_holds_the_labels_is_no_feature():
    np.save("data.npy", np.column_stack([DATA, NUMBERS]))
    np.testing.assert_array_equal(load("data.npy", ["layout.npy"], "data.npy:4").data, DATA)


@pytest.mark.parametrize("header", [True, False])
@pytest.mark.parametrize("row", [0, 5, 11])
def test_a_layout_row_of_nan_is_named_by_its_line(row, header):
    layout = pd.DataFrame(LAYOUT, columns=["x", "y"], copy=True)
    layout.iloc[row] = np.nan
    layout.to_csv("umap.csv", index=False, header=header)
    with pytest.raises(InputError, match=f"umap.csv, line {row + 1 + header} holds no values"):
        load("layout.npy", ["umap.csv"])


def test_genes_by_cells():
    pd.DataFrame(DATA.T, ["g1", "g2", "g3"], IDS).to_csv("genes.csv")
    pd.DataFrame(LAYOUT, IDS, ["x", "y"]).iloc[SHUFFLE].to_csv("umap.csv")
    with pytest.raises(InputError, match="--transpose"):
        load("genes.csv", ["umap.csv"])
    loaded = load("genes.csv", ["umap.csv"], readings={"data": Reading(transpose=True)})
    np.testing.assert_array_equal(loaded.data, DATA)
    np.testing.assert_array_equal(loaded.layouts["umap"], LAYOUT)
    assert loaded.ids == IDS


@pytest.mark.parametrize("ids", [IDS, range(12), np.arange(12) * 7 + 1000])
def test_a_layout_of_some_of_the_points(ids):
    some = np.sort(SHUFFLE[:8])
    pd.DataFrame(DATA, ids).assign(kind=WORDS).to_csv("data.csv")
    pd.DataFrame(LAYOUT, ids, ["x", "y"]).iloc[SHUFFLE[:8]].to_csv("umap.csv")
    with pytest.raises(InputError, match="--align shared"):
        load("data.csv", ["umap.csv"], "kind")
    loaded = load("data.csv", ["umap.csv"], "kind", align="shared")
    np.testing.assert_array_equal(loaded.data, DATA[some])
    np.testing.assert_array_equal(loaded.layouts["umap"], LAYOUT[some])
    assert (list(loaded.labels), loaded.ids) == (
        [WORDS[row] for row in some],
        [str(ids[row]) for row in some],
    )


def test_a_column_in_two_orders_shows_that_rows_are_out_of_step():
    pd.DataFrame(DATA, columns=list("abc")).assign(kind=WORDS).to_csv("data.csv", index=False)
    layout = pd.DataFrame(LAYOUT, columns=["x", "y"]).assign(kind=WORDS)
    layout.sort_values("kind").to_csv("umap.csv", index=False)
    with pytest.raises(InputError, match=r"column 'kind' in another order.*--align position"):
        load("data.csv", ["umap.csv"])


def test_a_key_with_a_repeat_is_reported_under_any_names():
    names = [*IDS[:11], IDS[0]]
    pd.DataFrame(DATA, columns=list("abc")).assign(gene=names).to_csv("data.csv", index=False)
    pd.DataFrame(LAYOUT, columns=["x", "y"]).assign(symbol=names)[::-1].to_csv("umap.csv", index=False)
    with pytest.raises(InputError, match="'p0' occurs more than once"):
        load("data.csv", ["umap.csv"])


def test_whole_numbers_copied_to_the_layout_are_axes_and_no_key():
    table = pd.DataFrame({"income": SHUFFLE * 3 + 50, "debt": SHUFFLE[::-1] * 5 + 20, "rate": DATA[:, 0]})
    table.to_csv("data.csv", index=False)
    table[["income", "debt"]].to_csv("plot.csv", index=False)
    loaded = load("data.csv:income..rate", ["plot.csv"])
    np.testing.assert_array_equal(loaded.layouts["plot"], table[["income", "debt"]])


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
    with pytest.raises(InputError, match=r"column 3 .* --drop layout=3"):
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
    [
        (IDS, [*IDS[:11], "q"], "only one of them has 'p11', 'q'"),
        (IDS[:6] * 2, IDS[5::-1] * 2, "more than once"),
    ],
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
