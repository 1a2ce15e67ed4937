"""The headline workloads, and the long ones that show how far the product scales."""

import os
import subprocess
import sys
import tempfile
import timeit
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np
from scipy.sparse import issparse

from benchmarks import ours, peers
from benchmarks.rows import Row, agreement, is_noticeable
from benchmarks.timing import Timing, timed
from benchmarks.workloads import Workload

RANKS = ["tnc", "mrre", "lcmc"]
FIVE = "trustworthiness, continuity, both MRREs, lcmc"
FIRST_CALL = """
import numpy, indicatrix
data = numpy.random.default_rng(0).random((2000, 50))
indicatrix.evaluate(data, data[:, :2], numpy.arange(2000) % 5)
"""
ZADU_SCRIPT = """
import json, sys, numpy, zadu
data, layout = (numpy.loadtxt(path, delimiter=",") for path in sys.argv[1:])
wanted = [{"id": key, "params": {}} for key in ("tnc", "lcmc", "sn_stress", "pr")]
results = zadu.ZADU(wanted, data).measure(layout)
print(json.dumps({"scores": {name: {"value": v} for result in results for name, v in result.items()}}))
"""


def _ours(*ids):
    return partial(ours.evaluate, peers.zadu_measures(*ids))


def _row(work, workload, mine, peer_name, theirs, target, tolerance=1e-9, random=()):
    values = {name: value for name, value in mine.values.items() if name not in random}
    excuse = None if values else "random"
    return Row(
        work,
        str(workload),
        mine,
        peer_name,
        theirs,
        target if is_noticeable(mine.seconds, theirs.seconds) else None,
        agreement(values or mine.values, theirs.values, tolerance, excuse),
    )


def _against_zadu(work, workload, ids, target):
    mine, theirs = timed(_ours(*ids), workload), timed(partial(peers.zadu_together, ids), workload)
    return _row(work, workload, mine, "zadu", theirs, target, random=peers.zadu_measures(*peers.RANDOM))


def _memory(work, workload, call, most_mb):
    mine = timed(call, workload, limit=3600, fresh=True)
    holds = mine.peak_mb is not None and mine.peak_mb < most_mb
    return Row(work, str(workload), mine, note=f"whole process under {most_mb:,} MB", note_holds=holds)


def _zadu_on_variants(ids, data, layout, labels):
    scorer = peers.zadu.ZADU([{"id": key, "params": {}} for key in ids], data)
    return {
        name: value
        for result in scorer.measure_many(ours.variants(layout))[0]
        for name, value in result.items()
    }


def _zadu_on_arrays(ids, data, layout, labels):
    return peers.zadu_together(
        ids, data.toarray() if issparse(data) else np.asarray(data), np.asarray(layout), labels
    )


def headline():
    plain, wide, half = Workload(10_000), Workload(10_000, 784), Workload(5_000)
    yield (ranks := _against_zadu(FIVE, plain, RANKS, 30))
    yield _row(
        FIVE,
        plain,
        ranks.ours,
        "scikit-learn, trustworthiness alone",
        timed(peers.sklearn_trustworthiness, plain),
        10,
    )
    yield _row("all curves at every k", plain, timed(ours.curves, plain), "zadu, one k", ranks.peer, 10)
    yield _against_zadu("stress, scale-normalised stress, Pearson", plain, ["stress", "sn_stress", "pr"], 9)
    silhouette = timed(partial(peers.sklearn_index, "silhouette"), plain)
    yield _row(
        "silhouette",
        plain,
        timed(partial(ours.function, "silhouette"), plain),
        "scikit-learn",
        silhouette,
        10,
    )
    yield _against_zadu("neighbourhood hit", plain, ["nh"], 10)
    for kind in ("binary", "outlier"):
        other = Workload(10_000, kind=kind)
        yield Row(FIVE, str(other), timed(_ours(*RANKS), other), "ours on clustered data", ranks.ours, 0.5)
    yield _row(
        FIVE,
        wide,
        timed(_ours(*RANKS), wide),
        "scikit-learn, trustworthiness alone",
        timed(peers.sklearn_trustworthiness, wide),
        2.5,
    )

    ordinal = _against_zadu("Spearman, non-metric stress", half, ["srho", "nm_stress"], 8)
    yield replace(
        ordinal, note="half of zadu's memory", note_holds=2 * ordinal.ours.added_mb <= ordinal.peer.added_mb
    )
    yield _against_zadu("steadiness, cohesiveness", half, ["snc"], 3)
    yield _against_zadu("every measure that zadu has, together", half, list(peers.ZADU), 10)
    small = Workload(2_000)
    mine = timed(partial(ours.function, "topological_h1"), small)
    yield _row(
        "topological_h1",
        small,
        mine,
        "ripser, the two diagrams alone",
        timed(peers.ripser_h1, small),
        2,
        1e-6,
    )
    yield _memory(FIVE, Workload(20_000), _ours(*RANKS), 500)
    yield _memory("all curves at every k", Workload(20_000), ours.curves, 500)


def wide_layouts() -> Iterator[Row]:
    by_sklearn = {
        "silhouette": partial(peers.sklearn_index, "silhouette"),
        "classification_error": peers.sklearn_vote,
    }
    for name, peer in by_sklearn.items():
        # Up to about 11,500 points, scikit-learn's silhouette also multiplies each pair only once.
        for n, width in ((10_000, 50), (10_000, 256), (10_000, 768), (20_000, 768)):
            workload = Workload(n, width, layout_width=width)
            mine = timed(partial(ours.function, name), workload)
            yield _row(name, workload, mine, "scikit-learn", timed(peer, workload), 2)


def interfaces():
    ids = ["tnc", "lcmc", "sn_stress", "pr"]
    names = peers.zadu_measures(*ids)
    command = ["-m", "indicatrix", "score", "--json", *(word for name in names for word in ("-m", name))]
    for workload in (Workload(200), Workload(1_000), Workload(5_000)):
        target = 2 if workload.n >= 2_000 else 1
        yield _against_zadu("evaluate", workload, ids, target)
        mine, theirs = (
            timed(partial(ours.compare, names), workload),
            timed(partial(_zadu_on_variants, ids), workload),
        )
        yield _row(f"compare, {ours.LAYOUTS_COMPARED} layouts", workload, mine, "zadu", theirs, target)
        mine, theirs = (
            timed(partial(ours.process, words), workload) for words in (command, ["-c", ZADU_SCRIPT])
        )
        yield _row("command line, whole process", workload, mine, "a zadu script", theirs, 1)
    for form in ("float32", "frames", "sparse"):
        workload = Workload(3_000, 784, form=form)
        for work, keys in (("evaluate", ids), ("Spearman", ["srho"])):
            mine, theirs = timed(_ours(*keys), workload), timed(partial(_zadu_on_arrays, keys), workload)
            yield _row(work, workload, mine, "zadu", theirs, 2)
    yield _first_call()


def _first_call():
    """A process with an empty cache, less the same process run again."""
    command = [sys.executable, "-c", FIRST_CALL]
    with tempfile.TemporaryDirectory() as cache:
        run = partial(
            subprocess.run,
            command,
            env=os.environ | {"NUMBA_CACHE_DIR": cache},
            capture_output=True,
            check=True,
        )
        cold, warm = timeit.repeat(run, number=1, repeat=2)
    return Row(
        "compiling the core set",
        "N=2,000, D=50",
        Timing(cold - warm),
        note="at most 15 s",
        note_holds=cold - warm <= 15,
    )


def _per_pair(row, pairs, reference_seconds, reference_pairs):
    if row.ours.failure:
        return row
    growth = row.ours.seconds / pairs / (reference_seconds / reference_pairs)
    note = f"{row.note}; {growth:.2f} times the time per pair at N=10,000 (at most 2)"
    return replace(row, note=note, note_holds=row.note_holds and growth <= 2)


def scale():
    plain = Workload(10_000)
    row = _memory("all curves at every k", Workload(100_000), ours.curves, 1000)
    yield _per_pair(row, 100_000**2, timed(ours.curves, plain).seconds, plain.n**2)
    row = _memory(
        "the core set, sample=2000", Workload(1_000_000), partial(ours.evaluate, None, sample=2000), 2000
    )
    yield _per_pair(row, 2000 * 1_000_000, timed(partial(ours.evaluate, None), plain).seconds, plain.n**2)
    yield _memory("Spearman, non-metric stress", Workload(20_000), _ours("srho", "nm_stress"), 4000)
