"""A table as people save it gives the clean numbers, or a message that names the cause and the option."""

import gzip
import io
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from indicatrix import InputError
from indicatrix.files.loading import load
from indicatrix.files.reading import Reading

DATA = (np.random.default_rng(0).normal(size=(12, 3)) * 900).round(2)
FRAME = pd.DataFrame(DATA, columns=["a", "b", "c"])
IDS = [f"p{row}" for row in range(12)]
BARE = FRAME.to_csv(index=False, header=False)
NAMED = FRAME.to_csv(index=False)


def saved(values, **options):
    np.savetxt(out := io.StringIO(), values, **options)
    return out.getvalue()


def read(text, notes=None, layout="layout.npy", **options):
    Path("data.csv").write_bytes(text if isinstance(text, bytes) else text.encode())
    readings = {"data": Reading("data", **options), "layout": Reading("layout")}
    return load("data.csv", [layout], readings=readings, tell=([] if notes is None else notes).append).data


def with_cell(cell, row=4):
    frame = FRAME.astype(object)
    frame.iloc[row, 1] = cell
    return frame.to_csv(index=False)


def grouped(value):
    return f"{value:,.2f}"


SAME = {
    "bare": BARE,
    "header": NAMED,
    "tabs": FRAME.to_csv(index=False, sep="\t"),
    "bars": FRAME.to_csv(index=False, sep="|"),
    "numpy": saved(DATA),
    "numpy, aligned": saved(DATA, fmt="%12.2f"),
    "numpy with comments": saved(DATA, header="made today\na b c", footer="the end"),
    "numpy with commas": saved(DATA, header="a,b,c", delimiter=","),
    "byte-order mark": "\ufeff" + BARE,
    "Windows line ends": NAMED.replace("\n", "\r\n"),
    "old Mac line ends": NAMED.replace("\n", "\r"),
    "empty rows": "\n" + NAMED.replace("\n", "\n\n", 3) + " \n,,\n",
    "trailing separator": NAMED.replace("\n", ",\n"),
    "trailing separator below the header only": "a,b,c\n" + BARE.replace("\n", ",\n"),
    "spaces after separators": NAMED.replace(",", ", "),
    "quoted": FRAME.to_csv(index=False, quoting=1),
    "typographic minus": NAMED.replace("-", "−"),
    "semicolons and decimal commas": FRAME.to_csv(index=False, sep=";", decimal=","),
    "the same, bare": FRAME.to_csv(index=False, header=False, sep=";", decimal=","),
    "quoted decimal commas": FRAME.to_csv(index=False, decimal=","),
    "title": "My measurements\n\n" + NAMED,
    "title without a header": "My measurements\n" + BARE,
    "padded title": "My measurements,,\nExported by,me,\n,,\n" + NAMED,
    "padded title over pandas": "My measurements,,,\n,,,\n" + pd.DataFrame(DATA).to_csv(),
    "Excel's separator line": "sep=;\n" + FRAME.to_csv(index=False, sep=";"),
    "units": NAMED.replace("\n", "\nmm,mm,kg\n", 1),
    "total": FRAME.set_axis(IDS).to_csv() + "Total,1.5,2.5,3.5\n",
    "pandas, index": FRAME.to_csv(),
    "pandas, 0,1,2": pd.DataFrame(DATA).to_csv(index=False),
    "pandas, index and 0,1,2": pd.DataFrame(DATA).to_csv(),
    "pandas, saved twice": pd.read_csv(io.StringIO(FRAME.to_csv())).to_csv(),
    "pandas, reset_index": FRAME.reset_index().to_csv(index=False),
    "pandas, shuffled index": FRAME.set_axis([5, 30, 2, 9, 8, 1, 77, 3, 4, 6, 11, 0]).to_csv(),
    "pandas, wavelengths": pd.DataFrame(DATA, columns=[400.5, 401.5, 402.5]).to_csv(),
    "R write.csv": FRAME.set_axis(map(str, range(1, 13))).to_csv(quoting=2),
    "R write.table": FRAME.set_axis(map(str, range(1, 13))).to_csv(quoting=2, sep=" ", index_label=False),
    "text ids": FRAME.set_axis(IDS).to_csv(index_label="specimen"),
    "text ids, bare": FRAME.set_axis(IDS).to_csv(header=False),
    "ids with underscores": FRAME.set_axis([f"1_{row}" for row in range(12)]).to_csv(header=False),
    "numeric ids": FRAME.assign(patient_id=np.arange(12) * 7 + 1000).to_csv(index=False),
    "numeric labels": FRAME.assign(label=np.arange(12) % 3).to_csv(index=False),
    "a true total and mean": FRAME.set_axis(IDS).to_csv() + FRAME.agg(["sum", "mean"]).to_csv(header=False),
    "a cell of several lines": FRAME.assign(note='one\n"two", 3\n\n# four').to_csv(index=False),
    "a lone quote for a name": "".join(
        f"{n}\t{a}\t{b}\t{c}\n" for n, (a, b, c) in zip(['"', '"a', *IDS[2:]], DATA, strict=True)
    ),
    "names that begin like comments": FRAME.set_axis(["##s", "#", *IDS[2:]]).to_csv(header=False, sep=" "),
    "spaces and decimal commas": FRAME.to_csv(index=False, header=False, sep=" ", decimal=","),
    "many comments on top": "# a remark\n" * 500 + NAMED,
    "vectors": FRAME.assign(text=IDS, v=DATA.tolist())[["text", "v"]].to_csv(index=False),
    "vectors as NumPy prints them": pd.DataFrame({"v": list(DATA)}).to_csv(),
    "vectors with semicolons": "id,v\n"
    + "".join(f"{n},{a};{b};{c}\n" for n, (a, b, c) in zip(IDS, DATA, strict=True)),
    "a list on each line": "".join(f"{row}\n" for row in DATA.tolist()),
    "dates": FRAME.assign(day="2024-01-02", tag="02.01.2024").to_csv(index=False),
}


@pytest.mark.parametrize("text", SAME.values(), ids=SAME)
def test_gives_the_clean_numbers(text):
    np.testing.assert_array_equal(read(text), DATA)


SETTLED = {
    "index without a header": (FRAME.to_csv(header=False), "--drop data=1", {"drop": ("1",)}),
    "filtered index without a header": (
        FRAME.set_axis(np.arange(12) ** 2).to_csv(header=False),
        "--drop data=1",
        {"id_column": "1"},
    ),
    "counter under another name": (
        FRAME.assign(X=range(1, 13)).to_csv(index=False),
        "--drop data=X",
        {"id_column": "X"},
    ),
    "R's filtered row names, read and saved again": (
        FRAME.assign(X=np.arange(12) * 3 + 1)[["X", "a", "b", "c"]].to_csv(quoting=2),
        "--drop data=X",
        {"drop": ("X",)},
    ),
    "filtered index, moved to the end": (
        FRAME.assign(**{"": np.arange(12) ** 2}).to_csv(index=False),
        "--drop data=4",
        {"id_column": "4"},
    ),
    "thousands": (FRAME.map(grouped).to_csv(index=False), "--decimal data=point", {"decimal": "."}),
    "thousands points": (
        FRAME.map(grouped).to_csv(index=False, sep=";").translate(str.maketrans(",.", ".,")),
        "--decimal data=comma",
        {"decimal": ","},
    ),
    "numbers for a header": ("400,410,420\n" + BARE, "--header data=yes", {"header": True}),
    "a line of counts on top": ("12 3\n" + saved(DATA), "--skip-rows data=1", {"skip_rows": 1}),
    "UTF-16": (NAMED.encode("utf-16"), "--encoding data=utf-16", {"encoding": "utf-16"}),
    "Windows-1252": (("é" + NAMED).encode("cp1252"), "--encoding data=cp1252", {"encoding": "cp1252"}),
    "percentages": (FRAME.assign(share="12%").to_csv(index=False), "--drop data=share", {"drop": ("share",)}),
}


@pytest.mark.parametrize(("text", "option", "answer"), SETTLED.values(), ids=SETTLED)
def test_the_option_that_a_refusal_names_settles_it(text, option, answer):
    with pytest.raises(InputError, match=option):
        read(text)
    np.testing.assert_array_equal(read(text, **answer), DATA)


REFUSED = {
    "empty cell": (with_cell(""), "line 6, column 'b' is empty"),
    "NaN": (with_cell("NaN"), "line 6, column 'b' holds 'NaN'|line 6, column 'b' holds 'nan'"),
    "infinity": (with_cell("-inf"), "line 6, column 'b' holds '-inf'"),
    "spreadsheet error": (with_cell("#DIV/0!"), "line 6, column 'b' holds '#DIV/0!'"),
    "word in the first point": (with_cell("oops", 0), "line 2, column 'b' holds 'oops'"),
    "brackets": (with_cell("(12.5)"), r"holds '\(12.5\)'"),
    "short row": (NAMED + "1.5,2.5\n", "line 14: .* has 2 cells, and most rows have 3"),
    "long row": (NAMED + "1,2,3,4\n", "line 14: .* has 4 cells"),
    "whole amounts": (FRAME.assign(height=[f"{n}cm" for n in range(150, 162)]).to_csv(), "holds '150cm'"),
    "libsvm": ("".join(f"1 0:{a} 1:{b}\n" for a, b, _ in DATA), "line 1, column 2 holds '0:"),
    "vectors cut short": ("v\n" + "[0.1 0.2 ... 0.3]\n" * 12, "vectors in column 'v'"),
    "unquoted decimal commas": ("a,b\n" + "1,5,2,25\n" * 12, "line 1 has 2 cells, and the rows below have 4"),
    "unquoted lists": ("".join(f"p,{row}\n" for row in DATA.tolist()), r"column 2 holds '\["),
    "a gap in each vector": (FRAME.assign(v="[nan, 0.5, 1.5]").to_csv(), "beside the vectors in column 'v'"),
    "timestamps": (FRAME.assign(at=1.7e9 + DATA[:, 0]).to_csv(), "'at' looks like timestamps"),
    "binary": (bytes(range(256)), "is binary"),
    "nothing": ("\n\n", "holds no rows"),
    "header alone": ("a,b,c\n", "has 12 rows but data.csv has 1|has a header and no rows"),
    "only text": ("a,b\n" + "x,y\n" * 12, "no column of coordinates"),
    "transposed": (saved(DATA.T), "pass --transpose"),
    "decimal commas in one column": ("x\n" + "1,5\n2,25\n" * 6, "--decimal data=comma"),
}


@pytest.mark.parametrize(("text", "cause"), REFUSED.values(), ids=REFUSED)
def test_refusal_names_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)


@pytest.mark.parametrize(("mark", "other"), [(",", "."), (".", ",")])
def test_three_digits_after_a_mark_may_be_thousands(mark, other):
    text = "a;b\n" + "".join(f"{row + 1}{mark}250;3{mark}125\n" for row in range(12))
    with pytest.raises(InputError, match="decimals or thousands"):
        read(text)
    assert read(text, decimal=mark)[0].tolist() == [1.25, 3.125]
    assert read(text, decimal=other, id_column="none")[0].tolist() == [1250, 3125]


@pytest.mark.parametrize("header", ["", "x\n", '"x"\n'])
@pytest.mark.parametrize("telling", [3.05, -0.5, 7.5])
def test_one_column_of_decimal_commas(header, telling):
    values = [*(np.arange(10) * 7 + 1.25), 80, telling]
    text = header + "".join(f"{value:g}\n" for value in values).replace(".", ",")
    with pytest.raises(InputError, match=r"one number .* --decimal data=comma .* --delimiter data=comma"):
        read(text)
    assert read(text, decimal=",")[:, 0].tolist() == values


WHOLE = np.column_stack([np.arange(12) ** 2 + 2, np.arange(12) % 5 * 5])[[*range(1, 12), 0]]
WHOLE_TABLES = {
    "plain": (saved(WHOLE, fmt="%d", delimiter=","), {}),
    "padded": (saved(WHOLE, fmt="%03d", delimiter=","), {}),
    "padded under a header": ("year,month\n" + saved(WHOLE, fmt="%d,%02d"), {}),
    "padded, and said to be two": (saved(WHOLE, fmt="%d,%02d"), {"delimiter": ","}),
}


@pytest.mark.parametrize(("text", "answer"), WHOLE_TABLES.values(), ids=WHOLE_TABLES)
def test_two_columns_of_whole_numbers_stay_two(text, answer):
    np.testing.assert_array_equal(read(text, **answer), WHOLE)


def test_a_doubtful_column_is_a_feature_once_it_is_kept():
    text = FRAME.assign(dose=np.arange(12) % 3).to_csv(index=False)
    with pytest.raises(InputError, match=r"'dose' looks like class codes.*--keep"):
        read(text)
    np.testing.assert_array_equal(read(text, keep=("dose",)), np.column_stack([DATA, np.arange(12) % 3]))


@pytest.mark.parametrize("name", ["Total", "Summe"])
def test_a_total_in_every_file_is_no_point(name):
    frame = FRAME.set_axis(IDS)
    frame.loc[name] = frame.sum()
    frame[["a", "b"]].to_csv("plot.csv")
    np.testing.assert_array_equal(read(frame.to_csv(), layout="plot.csv"), DATA)


def test_a_counter_can_be_kept_as_a_measurement():
    assert read(FRAME.to_csv(header=False), id_column="none")[:, 0].tolist() == list(range(12))


def test_true_and_false_are_features():
    assert read(FRAME.assign(flag=[True, False] * 6).to_csv(index=False))[:2, 3].tolist() == [1, 0]


def test_the_other_file_settles_a_first_row_of_0_1_2():
    counts = np.random.default_rng(0).integers(0, 4, (12, 3))
    np.testing.assert_array_equal(read(pd.DataFrame(counts).to_csv(index=False)), counts)
    counts[0] = [0, 1, 2]
    np.testing.assert_array_equal(read(saved(counts, fmt="%d")), counts)


def test_0_1_2_in_every_file():
    pd.DataFrame(DATA[:, :2]).to_csv("floats.csv", index=False)
    counts = np.random.default_rng(0).integers(0, 4, (12, 3))
    text = pd.DataFrame(counts).to_csv(index=False)
    np.testing.assert_array_equal(read(text, layout="floats.csv"), counts)
    pd.DataFrame(counts[:, :2]).to_csv("whole.csv", index=False, sep=";")
    with pytest.raises(InputError, match=r"header or a point.*--header yes"):
        read(text, layout="whole.csv")


def test_says_what_was_read():
    notes = []
    read("Title\n\n" + FRAME.assign(note="fine").to_csv(sep=";", decimal=","), notes)
    assert notes == [
        "data: data.csv: 12 rows, 3 columns; skipped 1 line above the table; header on line 3 "
        "('', 'a', 'b' and 2 more); set aside column 1 (row ids), column 'note' (text)",
        "layout: layout.npy: 12 rows, 2 columns",
    ]


def test_a_fault_far_below_the_lines_that_were_judged():
    values = np.random.default_rng(0).normal(size=(1000, 2))
    np.save("layout.npy", values)
    lines = saved(values, delimiter=",").splitlines(keepends=True)
    np.testing.assert_array_equal(read("".join(lines)), values)
    lines[900] = "1.5,oops\n"
    with pytest.raises(InputError, match="line 901, column 2 holds 'oops'"):
        read("".join(lines))


def test_gzip():
    np.savetxt("data.txt.gz", DATA)
    np.testing.assert_array_equal(load("data.txt.gz", ["layout.npy"]).data, DATA)
    Path("cut.csv.gz").write_bytes(gzip.compress(NAMED.encode())[:-20])
    with pytest.raises(InputError, match="cut off"):
        load("cut.csv.gz", ["layout.npy"])


CELLS = st.sampled_from(
    ["", "0", "1", "2", "1.5", "1,5", "a", "id", "label", '"', "NA", "# x", "Total", "inf", " "]
)


@settings(max_examples=400, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.lists(st.lists(CELLS, max_size=4), max_size=7), st.sampled_from(",; \t"), st.booleans())
def test_any_text_is_read_or_refused(rows, delimiter, as_labels):
    Path("odd.csv").write_text("\n".join(map(delimiter.join, rows)))
    Path("other.csv").write_text(Path("odd.csv").read_text())
    np.save("few.npy", np.random.default_rng(0).normal(size=(max(len(rows) - 1, 2), 2)))
    try:
        loaded = load("few.npy", ["few.npy"], "odd.csv") if as_labels else load("odd.csv", ["other.csv"])
    except InputError:
        return
    assert np.isfinite(loaded.data).all()
    assert not as_labels or len(loaded.labels) == len(loaded.data)
