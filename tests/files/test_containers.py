import pickle
from pathlib import Path

import anndata
import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from scipy.io import mmwrite

from indicatrix import InputError
from indicatrix.files import containers
from indicatrix.files.loading import load
from indicatrix.files.reading import Reading

DATA = np.random.default_rng(0).normal(size=(12, 4))
LABELS = list("abc") * 4
IDS = [f"p{row}" for row in range(12)]


def data_in(name):
    return load(name, ["layout.npy"]).data


def test_npy_is_mapped_only_when_large(monkeypatch):
    np.save("data.npy", DATA.astype(np.float32))
    assert not isinstance(data_in("data.npy"), np.memmap)
    monkeypatch.setattr(containers, "MAPPED_BYTES", 100)
    mapped = data_in("data.npy")
    assert isinstance(mapped, np.memmap)
    np.testing.assert_array_equal(mapped, DATA.astype(np.float32))


def test_columns_of_an_array():
    np.save("data.npy", DATA)
    np.testing.assert_array_equal(data_in("data.npy:2..4"), DATA[:, 1:])
    np.save("records.npy", pd.DataFrame(DATA, columns=list("wxyz")).to_records())
    np.testing.assert_array_equal(data_in("records.npy"), DATA)


def test_npz():
    np.savez("one.npz", DATA)
    np.testing.assert_array_equal(data_in("one.npz"), DATA)
    np.savez("all.npz", X=DATA, Y=DATA[:, :2], y=np.array(LABELS, dtype="S"))
    loaded = load("all.npz:X", ["all.npz:Y"], "all.npz:y")
    np.testing.assert_array_equal(loaded.layouts["Y"], DATA[:, :2])
    assert list(loaded.labels) == LABELS
    for name, cause in {"all.npz": "holds 3 arrays", "all.npz:Z": "no array 'Z'"}.items():
        with pytest.raises(InputError, match=f"{cause}. Name one of 'X', 'Y', 'y', as in all.npz:X"):
            data_in(name)


def test_sparse_npz_stays_sparse():
    sparse.save_npz("data.npz", sparse.coo_array(DATA))
    np.testing.assert_array_equal(data_in("data.npz").toarray(), DATA)
    with pytest.raises(InputError, match="cannot be chosen among"):
        data_in("data.npz:data")


class Telltale:
    def __reduce__(self):
        return Path.touch, (Path("unpickled"),)


@pytest.mark.parametrize("name", ["objects.npy", "objects.npz", "renamed.npy", "plain.pkl", "renamed.csv"])
def test_nothing_is_unpickled(name):
    if name.startswith("objects"):
        (np.save if name.endswith("npy") else np.savez)(name, np.array([Telltale()] * 12))
    else:
        Path(name).write_bytes(pickle.dumps(Telltale()))
    with pytest.raises(InputError, match=r"pickle|is binary"):
        data_in(name)
    assert not Path("unpickled").exists()


@pytest.mark.parametrize("name", ["a.npy", "a.npz", "a.parquet", "a.h5ad", "a.xlsx"])
@pytest.mark.parametrize("content", [b"", b"\x93NUMPY\x01\x00v\x00{'descr'", b"PK\x03\x04 and no more"])
def test_damaged_and_foreign_files(name, content):
    Path(name).write_bytes(content)
    with pytest.raises(InputError, match=name):
        data_in(name)


def test_parquet_with_an_index_labels_and_an_awkward_name():
    frame = pd.DataFrame(DATA, columns=list("wxyz"), index=pd.Index(np.arange(12) * 3, name="well"))
    frame.assign(kind=pd.Categorical(LABELS)).to_parquet("it's [1]*.parquet")
    (frame + 1).to_parquet("it's 1.parquet")
    loaded = load("it's [1]*.parquet", ["layout.npy"], "kind")
    np.testing.assert_array_equal(loaded.data, DATA)
    assert (list(loaded.labels), loaded.ids[:2]) == (LABELS, ["0", "3"])


def test_parquet_column_of_vectors():
    pd.DataFrame({"text": IDS, "embedding": list(DATA), "length": DATA[:, 0]}).to_parquet("data.parquet")
    np.testing.assert_array_equal(data_in("data.parquet:embedding"), DATA)
    pd.DataFrame({"embedding": [*DATA[1:], DATA[0, :2]]}).to_parquet("ragged.parquet")
    with pytest.raises(
        InputError, match=r"row 12: the vectors in column .embedding. must all have the same length"
    ):
        data_in("ragged.parquet")


def test_parquet_null_is_refused():
    pd.DataFrame({"x": DATA[:, 0], "y": pd.array([1, 5, None] * 4, dtype="Int64")}).to_parquet("data.parquet")
    with pytest.raises(InputError, match="row 3, column 'y' is empty"):
        data_in("data.parquet")


@pytest.fixture
def cells():
    annotated = anndata.AnnData(sparse.csr_matrix(DATA), obs=pd.DataFrame({"kind": LABELS}, index=IDS))
    annotated.obsm["X_pca"], annotated.obsm["X_umap"] = DATA[:, :3], DATA[:, :2]
    annotated.layers["counts"] = DATA * 2
    annotated.write_h5ad("cells.h5ad")


@pytest.mark.usefixtures("cells")
def test_h5ad_by_keys():
    loaded = load("cells.h5ad", ["umap", "cells.h5ad:X_pca"], "kind")
    np.testing.assert_array_equal(loaded.data.toarray(), DATA)
    np.testing.assert_array_equal(loaded.layouts["umap"], DATA[:, :2])
    assert (list(loaded.labels), loaded.ids) == (LABELS, IDS)
    np.testing.assert_array_equal(data_in("cells.h5ad:X_pca"), DATA[:, :3])
    np.testing.assert_array_equal(data_in("cells.h5ad:layers/counts"), DATA * 2)
    for layout in ("tsne", "cells.h5ad"):
        with pytest.raises(InputError, match="obsm holds 'X_pca', 'X_umap'"):
            load("cells.h5ad", [layout])


@pytest.mark.usefixtures("cells")
def test_a_layout_file_is_matched_to_the_cells_by_name():
    pd.DataFrame(DATA[:, :2], index=IDS)[::-1].to_csv("umap.csv")
    np.testing.assert_array_equal(load("cells.h5ad", ["umap.csv"]).layouts["umap"], DATA[:, :2])


FRAME = pd.DataFrame(DATA).add_prefix("f")


def test_feather_matrix_market_and_compressed_parquet():
    FRAME.to_feather("data.feather")
    FRAME.to_parquet("data.parquet.gzip", compression="gzip")
    mmwrite("dense.mtx", DATA, precision=17)
    for name in ("data.feather", "data.parquet.gzip", "dense.mtx"):
        np.testing.assert_array_equal(data_in(name), DATA)
    mmwrite("genes.mtx", sparse.coo_array(DATA.T), precision=17)
    loaded = load("genes.mtx", ["layout.npy"], readings={"data": Reading(transpose=True)})
    np.testing.assert_array_equal(loaded.data.toarray(), DATA)


def test_the_parts_of_a_parquet_folder_go_by_number():
    Path("parts").mkdir()
    Path("parts/_SUCCESS").touch()
    for row in range(12):
        FRAME[row : row + 1].to_parquet(f"parts/part-{row}.parquet")
    np.testing.assert_array_equal(data_in("parts"), DATA)


def test_a_partitioned_folder_is_paired_only_by_id():
    FRAME.assign(id=IDS, site=np.arange(12) % 3).to_parquet("parts", partition_cols=["site"], index=False)
    with pytest.raises(InputError, match="partitioned, which loses the order"):
        data_in("parts")
    FRAME[["f0", "f1"]].assign(id=IDS).to_csv("plot.csv", index=False)
    loaded = load("parts", ["plot.csv"])
    np.testing.assert_array_equal(loaded.data[:, :2], loaded.layouts["plot"])
    assert loaded.data.shape == DATA.shape


def test_parquet_keeps_categories_letter_case_and_a_reversed_range():
    table = FRAME.set_axis(["a", "A", "b", "c"], axis=1)
    table.assign(kind=pd.Categorical(list("123") * 4)).to_parquet("data.parquet")
    np.testing.assert_array_equal(data_in("data.parquet"), DATA)
    np.testing.assert_array_equal(data_in("data.parquet:A,b"), DATA[:, 1:3])
    FRAME[["f0", "f1"]][::-1].to_parquet("plot.parquet")
    with pytest.raises(InputError, match="--align index"):
        load("data.parquet", ["plot.parquet"])
    np.testing.assert_array_equal(
        load("data.parquet", ["plot.parquet"], align="index").layouts["plot"], DATA[:, :2]
    )


def test_labels_alone_in_a_parquet_file():
    pd.DataFrame({"stage": [1.0, 1.5] * 6}).to_parquet("labels.parquet")
    assert list(load("layout.npy", ["layout.npy"], "labels.parquet").labels) == ["1", "1.5"] * 6


def test_a_workbook_with_a_title_a_margin_and_several_sheets():
    with pd.ExcelWriter("book.xlsx") as book:
        FRAME.round(3).assign(kind=LABELS).to_excel(
            book, sheet_name="data", startrow=2, startcol=1, index=False
        )
        book.sheets["data"]["B1"] = "Measurements, 2024"
        FRAME.round(3).to_excel(book, sheet_name="plot")
    with pytest.raises(InputError, match=r"holds 2 sheets. Name one of 'data', 'plot', as in book.xlsx:data"):
        data_in("book.xlsx")
    # A stated decimal mark is for typed text, and must not turn the cell 1.234 into 1234.
    for decimal in (None, ","):
        readings = {"data": Reading(decimal=decimal)}
        loaded = load("book.xlsx:data", ["book.xlsx:plot:f0,f1"], "kind", readings=readings)
        np.testing.assert_array_equal(loaded.data, DATA.round(3))
        np.testing.assert_array_equal(loaded.layouts["book"], DATA[:, :2].round(3))
        assert list(loaded.labels) == LABELS


def test_a_cell_that_a_spreadsheet_turned_into_a_date_is_named_by_its_row():
    table = FRAME.astype(object)
    table.iloc[3, 1] = pd.Timestamp("2024-05-01")
    table.to_excel("book.xlsx", index=False)
    with pytest.raises(InputError, match="line 5, column 'f1' holds '2024-05-01"):
        data_in("book.xlsx")


@pytest.mark.filterwarnings("ignore:Writing zarr")
def test_zarr_and_a_key_with_a_dot():
    cells = anndata.AnnData(DATA, pd.DataFrame({"kind": LABELS}, IDS), obsm={"umap.harmony": DATA[:, :2]})
    cells.write_zarr("cells.zarr")
    loaded = load("cells.zarr", ["umap.harmony"], "kind")
    np.testing.assert_array_equal(loaded.data, DATA)
    np.testing.assert_array_equal(loaded.layouts["umap.harmony"], DATA[:, :2])
    assert (list(loaded.labels), loaded.ids) == (LABELS, IDS)
