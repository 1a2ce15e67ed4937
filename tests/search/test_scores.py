"""Scores are the same, bit for bit, whichever search serves them and whoever runs it."""

import gc
import threading
import weakref

import numpy as np
import pytest
from distributed import Client

import indicatrix as ix
from indicatrix import thresholds
from indicatrix.search import filtered
from indicatrix.spaces.differences import DifferenceSpace
from indicatrix.spaces.products import ProductSpace
from indicatrix.sweep.search_plan import SearchPlan
from tests.samples import same_bits
from tests.search.hard_inputs import hard_points

pytestmark = pytest.mark.usefixtures("small_cells")

N = 500
DATA = hard_points("clusters", N, 70)
LABELS = np.arange(N) % 3
NEIGHBOURS = [
    "qnx",
    "neighborhood_hit",
    "density_preservation",
    "topographic_product",
    "neighbor_dissimilarity",
]
RANKS = ["trustworthiness", "continuity", "mrre_false", "mrre_missing", "class_aware_continuity", "qnx"]


@pytest.fixture
def products(monkeypatch):
    """The spaces' widths, one for each filtered product that runs."""
    widths, find = [], filtered.FilteredProduct.find

    def recording(self, *arguments):
        widths.append(self.embedding.coordinates.width)
        return find(self, *arguments)

    monkeypatch.setattr(filtered.FilteredProduct, "find", recording)
    return widths


@pytest.mark.parametrize("measures", [NEIGHBOURS, RANKS])
@pytest.mark.parametrize("metric", ["euclidean", "cosine", "manhattan"])
@pytest.mark.parametrize("layout_width", [2, 5, 30])
def test_the_filter_and_the_scan_agree(measures, metric, layout_width, products, monkeypatch):
    layout, metrics = DATA[:, :layout_width], {"metric": metric, "layout_metric": "euclidean"}
    searched = ix.evaluate(DATA, layout, LABELS, measures, **metrics, workers=3)
    assert (70 in products) == (metric != "manhattan")
    assert (layout_width in products) == (layout_width > 2)
    products.clear()
    monkeypatch.setattr(thresholds.TREE_RANK_COLUMNS, "limit", 0)
    monkeypatch.setattr(SearchPlan, "_filters_nearest", lambda *_: False)
    monkeypatch.setattr(SearchPlan, "_filters_ranks", lambda *_: False)
    assert same_bits(searched, ix.evaluate(DATA, layout, LABELS, measures, **metrics, workers=1))
    assert not products


def test_no_row_is_scanned_when_searches_serve_every_tally(monkeypatch):
    for space in DifferenceSpace, ProductSpace:
        monkeypatch.setattr(space, "estimate", lambda *_: pytest.fail("A row was scanned"))
    assert ix.evaluate(DATA, DATA[:, :2], LABELS, RANKS)["qnx"].value > 0


def test_layouts_and_sizes_of_neighbourhood_share_one_product(products):
    layouts = {"first": DATA[:, :2], "second": DATA[:, 2:4]}
    together = ix.compare(
        DATA, layouts, measures={"trustworthiness": {"k": 5}, "mrre_false": {}, "qnx": {"k": 9}}
    )
    assert products == [70]
    for name, layout in layouts.items():
        assert same_bits(together[name]["trustworthiness"], ix.trustworthiness(DATA, layout, k=5))
        assert same_bits(together[name]["mrre_false"], ix.mrre_false(DATA, layout))
        assert same_bits(together[name]["qnx"], ix.qnx(DATA, layout, k=9))


def test_sampled_anchors_get_their_own_full_scores(products):
    full, sampled = (ix.evaluate(DATA, DATA[:, :2], LABELS, RANKS, sample=sample) for sample in (None, 120))
    assert products == [70, 70]
    for name in RANKS:
        rows = sampled[name].rows
        assert np.array_equal(sampled[name].local[rows], full[name].local[rows])


def test_dask_gives_the_same_bits(products):
    keywords = {"metric": "cosine", "layout_metric": "cosine", "k": 90}
    with Client(
        processes=False, n_workers=1, threads_per_worker=2, dashboard_address="127.0.0.1:0"
    ) as client:
        on_cluster = ix.evaluate(DATA, DATA[:, :30], LABELS, RANKS, **keywords, executor=client)
    assert products.count(70) > 1
    assert same_bits(on_cluster, ix.evaluate(DATA, DATA[:, :30], LABELS, RANKS, **keywords))


def test_a_large_memory_mapped_table_is_never_copied(products, tmp_path, monkeypatch):
    np.save(tmp_path / "data.npy", DATA.astype(np.float32))
    mapped = np.load(tmp_path / "data.npy", mmap_mode="r")
    small = ix.qnx(mapped, DATA[:, :2])
    monkeypatch.setattr(thresholds.FILTER_MAPPED_CELLS, "limit", DATA.size - 1)
    assert same_bits(small, ix.qnx(mapped, DATA[:, :2]))
    assert products == [70]


def test_progress_rises_through_the_search_to_the_total():
    heard = []
    ix.continuity(DATA, DATA[:, :30], progress=lambda done, total: heard.append((done, total)))
    assert heard == sorted(heard)
    assert len(set(heard)) > 20
    assert heard.index((N, N)) == len(heard) - 1


def test_progress_keeps_rising_while_queries_that_were_given_up_are_scanned():
    heard, data = [], hard_points("crowds of copies", N, 70)
    ix.qnx(data, DATA[:, :2], progress=lambda done, total: heard.append(done))
    assert heard == sorted(heard)
    assert len(set(heard)) > 10


def test_an_interrupt_stops_the_search_and_its_threads():
    def interrupt(done, total):
        assert done < total / 2
        raise KeyboardInterrupt

    before = threading.active_count()
    with pytest.raises(KeyboardInterrupt) as held:
        ix.qnx(DATA, DATA[:, :2], workers=3, progress=interrupt)
    assert threading.active_count() == before, held


def test_the_cells_are_freed_without_the_garbage_collector(monkeypatch):
    cells, start = [], filtered.FilteredProduct._start
    ix.continuity(DATA, DATA[:, :30])
    monkeypatch.setattr(
        filtered.FilteredProduct,
        "_start",
        lambda self, cell, *others: cells.append(weakref.ref(cell)) or start(self, cell, *others),
    )
    gc.disable()
    try:
        ix.continuity(DATA, DATA[:, :30], workers=1)
        assert cells
        assert not any(cell() for cell in cells)
    finally:
        gc.enable()
