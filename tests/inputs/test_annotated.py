import sys

import anndata
import h5py
import matplotlib
import numpy as np
import pandas as pd
import pytest
from matplotlib import pyplot
from scipy import sparse

import indicatrix as ix
from indicatrix.inputs.annotated import as_annotated
from tests.samples import blobs, same_bits

DATA, LAYOUT, LABELS = blobs(40)
EXPECTED = ix.evaluate(DATA, LAYOUT, LABELS)


@pytest.fixture
def cells():
    names = pd.Index([f"cell{row}" for row in range(40)], dtype=object)
    obs = pd.DataFrame({"kind": pd.Categorical(LABELS), "other": LABELS}, index=names)
    obsm = {"X_umap": LAYOUT, "X_tsne": DATA[:, 2:4], "X_pca": np.hstack([DATA, DATA[::-1]])}
    whole = anndata.AnnData(DATA.copy(), obs, obsm=obsm, layers={"counts": sparse.csr_matrix(DATA)})
    whole.raw = whole
    return whole[:, :3].copy()


@pytest.mark.parametrize(
    "where", [{"use_raw": True}, {"use_rep": "raw"}, {"n_pcs": 8}, {"use_rep": "pca", "n_pcs": 8}]
)
def test_raw_and_the_first_components(cells, where, tmp_path):
    cells.write_h5ad(tmp_path / "cells.H5AD")
    cells.write_zarr(tmp_path / "cells.zarr")
    backed = anndata.read_h5ad(tmp_path / "cells.H5AD", backed="r")
    for source in (cells, backed, tmp_path / "cells.H5AD", f"{tmp_path}/cells.zarr/"):
        assert same_bits(ix.evaluate(source, "umap", "kind", **where), EXPECTED)
    assert same_bits(ix.compare(cells, ["umap", "tsne"], "kind", **where)["umap"], EXPECTED)


def test_a_stored_sparse_layer(cells, tmp_path):
    cells.write_zarr(tmp_path / "cells.zarr")
    assert ix.rnx(tmp_path / "cells.zarr", "umap", layer="counts").value == ix.rnx(DATA[:, :3], LAYOUT).value


def test_raw_itself_is_data(cells):
    assert same_bits(ix.evaluate(cells.raw, LAYOUT, LABELS), EXPECTED)


@pytest.mark.parametrize(
    ("where", "cause"),
    [
        ({"n_pcs": 17}, "X_pca has 16 columns"),
        ({"n_pcs": 0}, "at least 1"),
        ({"n_pcs": 2, "layer": "counts"}, "give one of them"),
        ({"use_raw": True, "use_rep": "X_pca"}, "give one of them"),
    ],
)
def test_data_that_is_not_there_is_refused(cells, where, cause):
    with pytest.raises(ix.InputError, match=cause):
        ix.evaluate(cells, "umap", **where)


def test_parts_that_are_not_asked_for_are_not_read(cells, tmp_path):
    cells.write_h5ad(path := tmp_path / "cells.h5ad")
    with h5py.File(path, "r+") as file:
        for element in ("X", "raw/X", "layers/counts", "obsm/X_tsne", "obs/other", "uns", "var"):
            file[element].attrs["encoding-type"] = "unknown"
    stored = as_annotated(path)
    assert ("other" in stored.obs, list(stored.layers), len(stored.obsm)) == (True, ["counts"], 3)
    assert same_bits(ix.evaluate(path, "umap", "kind", n_pcs=8), EXPECTED)
    assert ix.silhouette(path, "umap", "kind").value == EXPECTED["silhouette"].value
    with pytest.raises(ix.InputError, match="at obsm/X_tsne"):
        ix.silhouette(path, "tsne", "kind")


def test_an_unreadable_file_gives_its_cause(cells, tmp_path, monkeypatch):
    cells.write_h5ad(path := tmp_path / "cells.h5ad")
    path.write_bytes(path.read_bytes()[:5000])
    with pytest.raises(ix.InputError, match="truncated") as caught:
        as_annotated(path)
    assert "Check the path" not in str(caught.value)
    with pytest.raises(ix.InputError, match=r"No such file.*Check the path"):
        as_annotated(tmp_path / "absent.zarr")
    monkeypatch.setitem(sys.modules, "zarr", None)
    with pytest.raises(ix.InputError, match="the extra 'anndata'") as caught:
        as_annotated(tmp_path / "cells.zarr")
    assert caught.value.missing_package == "zarr"


def test_measures_without_data_take_keys(cells):
    expected = EXPECTED["silhouette"]
    assert same_bits(ix.silhouette(cells, "X_umap", "kind"), expected)
    assert same_bits(ix.silhouette(cells, layout="umap", labels=cells.obs["kind"][::-1]), expected)
    assert ix.skinny(cells, "umap").value == ix.skinny(LAYOUT).value
    with pytest.raises(TypeError, match="too many"):
        ix.silhouette(DATA, LAYOUT, LABELS)


def test_figures_find_the_layout(cells):
    def drawn(ax):
        return ax.collections[-1].get_offsets().tolist()

    matplotlib.use("agg")
    score = ix.rnx(cells, "tsne")
    expected = drawn(ix.plot.points(DATA[:, 2:4], score))
    assert drawn(ix.plot.points(cells, score)) == drawn(ix.plot.points(cells[::-1], score)) == expected
    assert drawn(ix.plot.points(cells, score, basis="umap")) == drawn(ix.plot.points(LAYOUT, score))
    assert drawn(ix.plot.classes(cells, "kind", basis="umap")) == drawn(ix.plot.classes(LAYOUT, LABELS))
    with pytest.raises(ix.InputError, match=r"basis=.*'X_umap'"):
        ix.plot.points(cells, EXPECTED["rnx"])
    pyplot.close("all")


def test_a_second_layout_never_replaces_the_first_unasked(cells, tmp_path):
    first = ix.evaluate(cells, "umap", measures="rnx", k=5, n_pcs=8, metric="cosine")
    second = ix.evaluate(cells, "tsne", "kind")
    first.write_to(cells)
    first.write_to(cells)
    with pytest.raises(ix.InputError, match=r"from X_umap.*key_added="):
        second.write_to(cells)
    assert list(cells.obs) == ["kind", "other", "indicatrix_rnx"]
    second.save(tmp_path / "second.json")
    ix.load_report(tmp_path / "second.json").write_to(cells, key_added="tsne")

    cells.write_h5ad(tmp_path / "cells.h5ad")
    saved = anndata.read_h5ad(tmp_path / "cells.h5ad")
    assert np.array_equal(saved.obs["indicatrix_rnx"], first["rnx"].local)
    assert np.array_equal(saved.obs["indicatrix_tsne_rnx"], second["rnx"].local)
    assert saved.uns["indicatrix"]["indicatrix_rnx"] == {
        "measure": "rnx",
        "value": first["rnx"].value,
        "layout": "X_umap",
        "representation": "X_pca[:, :8]",
        "metric": "cosine",
        "k": 5,
    }
    assert saved.uns["indicatrix"]["indicatrix_tsne_rnx"]["layout"] == "X_tsne"
    second.write_to(saved, overwrite=True)
    assert np.array_equal(saved.obs["indicatrix_rnx"], second["rnx"].local)
    assert saved.uns["indicatrix"]["indicatrix_rnx"]["layout"] == "X_tsne"


@pytest.mark.filterwarnings("ignore::anndata.OldFormatWarning")
def test_a_file_in_the_layout_of_anndata_0_7(tmp_path):
    with h5py.File(path := tmp_path / "cells.h5ad", "w") as file:
        file["X"], file["obsm/X_umap"], file["obs/kind"] = DATA, LAYOUT, LABELS
        file["obs/_index"] = [f"cell{row}" for row in range(40)]
        file["obs/__categories/kind"] = list("abcd")
        file["obs/kind"].attrs["categories"] = file["obs/__categories/kind"].ref
        frame = {"encoding-type": "dataframe", "encoding-version": "0.1.0", "_index": "_index"}
        file["obs"].attrs.update(frame | {"column-order": ["kind"]})
    report = ix.evaluate(path, "umap", "kind")
    assert same_bits(report, EXPECTED)
    assert (report.classes.names, report.row_names[3]) == (tuple("abcd"), "cell3")
