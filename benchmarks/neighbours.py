"""Exact neighbours and ranks beside faiss, on synthetic data and on real embeddings."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

import numpy as np

import indicatrix as ix
from benchmarks import faiss_peer, ours, peers
from benchmarks.embeddings import TEXTS
from benchmarks.faiss_peer import Array, K, Values
from benchmarks.rows import Row, agreement
from benchmarks.targets import FIVE, RANKS
from benchmarks.timing import Timing, timed
from benchmarks.workloads import Workload, build

QNX, BOTH_RANKS = "qnx", "trustworthiness, continuity"
# faiss is timed whole up to the first number of points, and past it on the second number of queries. It is
# slower for each query in smaller batches.
MOST_WHOLE, SLICE = 50_000, 4096
# float32 puts a few near ties in another order.
FLOAT32_TOLERANCE = 1e-3
CHECKED_ROWS = 20
MOST_MB = 2500
SHORTENED = (32, 64, 128)
FAISS_SCRIPT = """
import json, sys, numpy
from benchmarks import faiss_peer
value = faiss_peer.qnx("cosine", "cosine", *map(numpy.load, sys.argv[1:]), None)["qnx"]
print(json.dumps({"scores": {"qnx": {"value": value}}}))
"""


def _row(work: str, workload: Workload, mine: Timing, peer: str, theirs: Timing, target: float | None) -> Row:
    values = agreement(mine.values, theirs.values, FLOAT32_TOLERANCE)
    return Row(work, str(workload), mine, peer, theirs, target, values)


def _from_a_slice(call: Callable[..., object], workload: Workload) -> Timing:
    """The time for all queries, from that for a slice and that for one query, which is the setting up."""
    setup, sliced = (timed(partial(call, queries), workload) for queries in (1, SLICE))
    if setup.seconds is None or sliced.seconds is None:
        return setup if setup.failure else sliced
    return Timing(setup.seconds + (sliced.seconds - setup.seconds) * workload.n / SLICE, values=sliced.values)


def _qnx(
    workload: Workload, target: float | None, metric: str = "euclidean", in_layout: str | None = None
) -> Row:
    in_layout = in_layout or metric
    mine = timed(partial(ours.function, "qnx", metric=metric, layout_metric=in_layout), workload)
    theirs = timed(partial(faiss_peer.qnx, metric, in_layout), workload)
    metrics = metric if metric == in_layout else f"{metric} against {in_layout}"
    return _row(
        QNX if metrics == "euclidean" else f"{QNX}, {metrics}", workload, mine, "faiss", theirs, target
    )


def _large_qnx(workload: Workload, target: float) -> Row:
    mine = timed(partial(ours.first_rows, ["qnx"], SLICE), workload, fresh=True)
    theirs, tree = (
        _from_a_slice(faiss_peer.data_neighbours, workload),
        timed(faiss_peer.layout_neighbours, workload),
    )
    theirs = replace(theirs, seconds=theirs.seconds and tree.seconds and theirs.seconds + tree.seconds)
    return _row(QNX, workload, mine, f"faiss, from {SLICE:,} queries", theirs, target)


def _by_sorting(data: Array, layout: Array) -> Values:
    """The first rows' trustworthiness and continuity, from whole sorted rows of float64 distances."""
    n, penalties = len(data), np.zeros(2)
    for row in range(CHECKED_ROWS):
        r, s = (np.argsort(np.argsort(np.square(each - each[row]).sum(axis=1))) for each in (data, layout))
        penalties += np.maximum(r[s <= K] - K, 0).sum(), np.maximum(s[r <= K] - K, 0).sum()
    scores = 1 - 2 * penalties / CHECKED_ROWS / (K * (2 * n - 3 * K - 1))
    return dict(zip(BOTH_RANKS.split(", "), scores, strict=True))


def _both_ranks(workload: Workload, target: float | None) -> Row:
    mine = timed(partial(ours.first_rows, BOTH_RANKS.split(", "), CHECKED_ROWS), workload)
    theirs = _from_a_slice(faiss_peer.bare_product, workload)
    values = agreement(mine.values, _by_sorting(*build(workload)[:2]), 1e-12)
    return Row(
        BOTH_RANKS, str(workload), mine, f"float32 product, from {SLICE:,} rows", theirs, target, values
    )


def synthetic() -> Iterator[Row]:
    yield _qnx(Workload(10_000, 768, "cloud"), 2)
    for metric in ("euclidean", "cosine"):
        yield _qnx(Workload(10_000, 768, "cloud", layout_width=256), 2, metric)
    yield _qnx(Workload(50_000, 50, "cloud"), 2)
    wide = Workload(10_000, 784, "cells")
    mine = timed(partial(ours.evaluate, peers.zadu_measures(*RANKS)), wide)
    theirs = timed(partial(faiss_peer.data_neighbours, None), wide)
    yield _row(FIVE, wide, mine, "faiss, the data's neighbours alone", theirs, 1.5)
    for n in (10_000, MOST_WHOLE):
        yield _qnx(Workload(n, 50, "cells"), None)
        yield _both_ranks(Workload(n, 50, "cells"), None)
    yield _large_qnx(Workload(200_000, 50, "cells"), 8)
    yield _both_ranks(Workload(200_000, 50, "cells"), 0.67)
    million = _large_qnx(Workload(1_000_000, 50, "cells"), 12)
    peak = million.ours.peak_mb or np.inf
    yield replace(million, note=f"whole process under {MOST_MB:,} MB: {peak:,.0f}", note_holds=peak < MOST_MB)


def _compare(data: Array, layout: Array, labels: Array) -> Values:
    layouts = {str(width): data[:, :width] for width in SHORTENED}
    comparison = ix.compare(data, layouts, measures="qnx", metric="cosine", layout_metric="cosine")
    return {name: report["qnx"].value for name, report in comparison.items()}


def _compare_by_faiss(data: Array, layout: Array, labels: Array) -> Values:
    whole = faiss_peer.neighbours(data, "cosine")
    shortened = {str(width): faiss_peer.neighbours(data[:, :width], "cosine") for width in SHORTENED}
    return {name: faiss_peer.overlap(whole, found) for name, found in shortened.items()}


def embeddings() -> Iterator[Row]:
    picture = Workload(TEXTS, 384, "docstrings")
    short = replace(picture, layout_width=SHORTENED[-1])
    yield _qnx(picture, 1, "cosine", "euclidean")
    yield _qnx(short, 1, "cosine")
    row = _qnx(replace(picture, form="signs as bits"), 1, "cosine", "packed_hamming")
    assert row.peer is not None
    yield replace(row, agreement=agreement(row.ours.values, row.peer.values, FLOAT32_TOLERANCE, "ties"))
    work = f"compare by qnx, cosine, the first {', '.join(map(str, SHORTENED))} columns"
    yield _row(work, picture, timed(_compare, picture), "faiss", timed(_compare_by_faiss, picture), 1)
    command = [
        "-m",
        "indicatrix",
        "score",
        "--json",
        "-m",
        "qnx",
        "--metric",
        "cosine",
        "--layout-metric",
        "cosine",
    ]
    mine, theirs = (
        timed(partial(ours.process, words, suffix="npy"), short) for words in (command, ["-c", FAISS_SCRIPT])
    )
    yield _row("command line, qnx, cosine, whole process", short, mine, "a faiss script", theirs, 1)
