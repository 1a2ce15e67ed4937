"""Every measure, through its own function, against the fastest peer on each workload."""

from functools import partial

import indicatrix as ix
from benchmarks import ours
from benchmarks.peers import PEERS
from benchmarks.rows import UNDER_A_MILLISECOND, Row, agreement
from benchmarks.timing import Timing, timed
from benchmarks.workloads import Workload

SHAPES = [
    (50, "clustered"),
    (3, "clustered"),
    (784, "clustered"),
    (50, "uniform"),
    (50, "binary"),
    (50, "duplicates"),
]
LARGE = 20_000
PEER_SECONDS = 25
# k-means is scikit-learn's on both sides.
NO_TARGET = {"clustering_agreement"}
# Scagnostics2018 redraws the alpha shape's boundary wrongly; see the ledger of known divergences.
KNOWN_DIVERGENCE = {"convex", "skinny"}


def workloads(sizes):
    """Every shape at the small sizes. Peers take minutes at the large one, so that has one shape."""
    return [Workload(n, *shape) for n in sizes for shape in (SHAPES if n < LARGE else SHAPES[:1])]


def rows(names, sizes):
    fastest = {}
    for workload in workloads(sizes):
        timings = {}
        for name in names:
            sized = Workload(
                min(workload.n, ix.MEASURES[name].max_points or workload.n), workload.width, workload.kind
            )
            candidates = [peer for peer in PEERS if name in peer.measures]
            if workload.n >= LARGE and name in fastest:
                candidates = [fastest[name]]
            for peer in candidates:
                if (peer, sized) not in timings:
                    timings[peer, sized] = timed(peer.call, sized, PEER_SECONDS)
            peer = min(candidates, key=lambda peer: timings[peer, sized].seconds or float("inf"))
            if (workload.width, workload.kind) == SHAPES[0]:
                fastest[name] = peer
            yield _row(name, sized, peer, timings[peer, sized])


def _row(name, workload, peer, theirs: Timing):
    mine = timed(partial(ours.function, name), workload)
    values, tied = mine.values, workload.kind in ("binary", "duplicates")
    if values and theirs.values and agreement(values, theirs.values, peer.tolerance) != "agree":
        # Peers let the earlier row win a tie, and scan rows as they come.
        values = timed(partial(ours.function, name, order="input"), workload).values
    excuse = peer.doubt if peer.doubt == "random" or tied else None
    excuse = "known divergence" if name in KNOWN_DIVERGENCE else excuse
    target = (
        None
        if name in NO_TARGET or (mine.seconds or 1) < UNDER_A_MILLISECOND
        else 2
        if workload.n >= 2_000
        else 1
    )
    return Row(
        name,
        str(workload),
        mine,
        peer.name,
        theirs,
        target,
        agreement(values, theirs.values, peer.tolerance, excuse),
    )
