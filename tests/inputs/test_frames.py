import anndata
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from scipy import sparse
from scipy.spatial.distance import pdist

import indicatrix as ix
from tests.samples import blobs, same_bits

DATA, LAYOUT, LABELS = blobs(40)
NAMES = [f"cell{row}" for row in range(40)]
EXPECTED = ix.evaluate(DATA, LAYOUT, LABELS)


def shuffled(frame, seed=0):
    return frame.sample(frac=1, random_state=seed)


def test_frames_with_the_same_names_are_aligned_by_name():
    layout, labels = shuffled(pd.DataFrame(LAYOUT, NAMES)), shuffled(pd.Series(LABELS, NAMES), 1)
    assert same_bits(ix.evaluate(pd.DataFrame(DATA, NAMES), layout, labels), EXPECTED)


def test_a_shuffled_frame_against_a_default_index_is_ambiguous():
    data = shuffled(pd.DataFrame(DATA))
    by_name, by_position = pd.DataFrame(LAYOUT), pd.DataFrame(LAYOUT[data.index])
    with pytest.raises(ix.InputError, match=r'align="index".*align="position"'):
        ix.trustworthiness(data, by_name)
    assert ix.trustworthiness(data, by_name, align="index").value == EXPECTED["trustworthiness"].value
    assert ix.trustworthiness(data, by_position, align="position").value == EXPECTED["trustworthiness"].value


@pytest.mark.parametrize("names", [None, ["twin", *NAMES[:-2], "twin"], [f"other {name}" for name in NAMES]])
@pytest.mark.parametrize("align", [None, "index"])
def test_other_names_are_refused(names, align):
    with pytest.raises(ix.InputError, match="row names of the layout differ"):
        ix.trustworthiness(pd.DataFrame(DATA, NAMES), pd.DataFrame(LAYOUT, names), align=align)


@pytest.mark.parametrize(
    "frame", [pl.DataFrame, pd.DataFrame, lambda values: pd.DataFrame(values).convert_dtypes()]
)
def test_frames_score_as_their_numbers(frame):
    assert same_bits(ix.evaluate(frame(DATA), frame(LAYOUT), LABELS), EXPECTED)


@pytest.mark.parametrize("frame", [pl.DataFrame, pd.DataFrame])
def test_a_text_column_or_a_gap_is_named(frame):
    with pytest.raises(ix.InputError, match="column 'species'"):
        ix.stress(frame({"x": DATA[:, 0], "species": NAMES}), LAYOUT)
    with pytest.raises(ix.InputError, match="row 2, column 0"):
        ix.stress(frame({"x": [1, 2, None]}), [1, 2, 3])


@pytest.fixture
def annotated():
    obs = pd.DataFrame({"kind": pd.Categorical(LABELS)}, index=pd.Index(NAMES, dtype=object))
    var = pd.DataFrame(index=pd.Index(list("abcdefgh"), dtype=object))
    noise = sparse.random(40, 8, density=0.9, format="csr", random_state=0)
    return anndata.AnnData(noise, obs, var, obsm={"X_umap": LAYOUT, "X_pca": DATA}, layers={"counts": DATA})


@pytest.mark.parametrize("where", [{"use_rep": "X_pca"}, {"layer": "counts"}])
def test_anndata_parts_are_named_by_key(annotated, where, tmp_path):
    assert same_bits(ix.evaluate(annotated, "umap", "kind", **where), EXPECTED)
    annotated.write_h5ad(tmp_path / "cells.h5ad")
    assert same_bits(ix.evaluate(tmp_path / "cells.h5ad", "X_umap", "kind", **where), EXPECTED)


def test_anndata_defaults_to_x_and_is_written_only_on_request(annotated):
    report = ix.evaluate(annotated, "X_umap")
    assert report["rnx"].value == ix.rnx(annotated.X.toarray(), LAYOUT).value
    assert list(annotated.obs) == ["kind"]
    backwards = annotated[::-1].copy()
    report.write_to(backwards)
    assert np.array_equal(backwards.obs["indicatrix_rnx"], report["rnx"].local[::-1])


def test_an_unknown_key_lists_the_known_ones(annotated):
    with pytest.raises(ix.InputError, match=r"no obsm\['tsne'\].*'X_umap'"):
        ix.evaluate(annotated, "tsne")


def test_a_condensed_series_names_no_points():
    score = ix.rnx(pd.Series(pdist(DATA)), pd.DataFrame(LAYOUT, NAMES), metric="precomputed")
    assert score.value == EXPECTED["rnx"].value
    assert list(score.row_names) == NAMES


def test_containers_that_hold_no_table_are_refused_with_the_remedy():
    with pytest.raises(ix.InputError, match=r"\.collect\(\)"):
        ix.rnx(pl.DataFrame(DATA).lazy(), LAYOUT)
    with pytest.raises(ix.InputError, match="layout is an AnnData"):
        ix.silhouette(anndata.AnnData(DATA), "cell_type")


@pytest.mark.parametrize(
    "holder",
    [
        lambda values: pa.table({str(place): column for place, column in enumerate(values.T)}),
        lambda values: pa.Table.from_pandas(pd.DataFrame(values, np.arange(40) ** 2)),
        lambda values: pa.RecordBatch.from_pandas(pd.DataFrame(values, NAMES)),
        lambda values: pa.table({"vector": values.tolist()}),
        lambda values: pa.FixedSizeListArray.from_arrays(values.ravel(), values.shape[1]),
        lambda values: pd.DataFrame({"vector": list(values)}),
        lambda values: pd.Series(values.tolist(), NAMES),
        lambda values: pa.table({"vector": values.tolist()}).to_pandas(types_mapper=pd.ArrowDtype),
        lambda values: pl.DataFrame({"vector": values}),
        lambda values: pl.DataFrame({"vector": values.tolist()}),
        lambda values: pl.Series(values.tolist()),
    ],
)
def test_arrow_tables_and_columns_of_vectors(holder):
    assert same_bits(ix.evaluate(holder(DATA), holder(LAYOUT), LABELS), EXPECTED)


@pytest.mark.parametrize("frame", [pl.DataFrame, pd.DataFrame, pa.table])
@pytest.mark.parametrize(
    ("columns", "cause"),
    [
        ({"id": [0, 1, 2], "vector": [[1, 2], [3, 4], [5, 7]]}, "'vector' holds vectors, beside"),
        ({"vector": [[1, 2], [3], [5, 7]]}, "equal length"),
        ({"vector": [[1, 2], None, [5, 7]]}, "equal length"),
        ({"x": [1, None, 3]}, "row 1, column 0"),
        ({"x": [1, 2, 3], "code": ["1", "2", "3"]}, "column 'code'"),
    ],
)
def test_columns_that_are_no_features_are_refused(frame, columns, cause):
    with pytest.raises(ix.InputError, match=cause):
        ix.stress(frame(columns), [1, 2, 4])


class Tensor:
    """Refuses NumPy where PyTorch does: while it has a gradient, and in bfloat16."""

    def __init__(self, values, bfloat16=False, requires_grad=False):
        self.values, self.bfloat16, self.requires_grad = values, bfloat16, requires_grad

    def detach(self):
        return Tensor(self.values, self.bfloat16)

    def cpu(self):
        return self

    to_dense = cpu

    def float(self):
        return Tensor(self.values.astype(np.float32), False, self.requires_grad)

    def is_floating_point(self):
        return self.values.dtype.kind == "f"

    def element_size(self):
        return 2 if self.bfloat16 else self.values.itemsize

    def numpy(self):
        if self.requires_grad:
            raise RuntimeError("requires grad")
        if self.bfloat16:
            raise TypeError("unsupported type")
        return self.values

    def __array__(self, dtype=None, copy=None):
        return self.numpy()


def test_tensors_score_as_their_values():
    coarse = (DATA.astype(np.float32).view(np.uint32) & 0xFFFF0000).view(np.float32)
    found = ix.evaluate(Tensor(coarse, bfloat16=True), Tensor(LAYOUT, requires_grad=True), Tensor(LABELS))
    assert same_bits(found, ix.evaluate(coarse, LAYOUT, LABELS))
