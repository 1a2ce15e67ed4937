"""The harness's witnesses as peers. One that is not installed fails, and so drops out."""

from functools import partial
from importlib import import_module

import numpy as np

from benchmarks.peers import Peer
from benchmarks.workloads import CLASSES
from indicatrix_conformance import Request


def _ask(folder, measure, options, data, layout, labels):
    answer = import_module(f"reference.{folder}.adapter").MEASURES[measure]
    found = answer(Request(measure, data, layout, labels), **options(layout))
    return {measure: getattr(found, "value", found)}


def _witness(name, folder, measure, options=lambda layout: {}, **rest):
    return Peer(name, (measure,), partial(_ask, folder, measure, options), **rest)


def _default_width(layout):
    return {"width": np.sqrt(2 * layout.var(axis=0, ddof=1).sum()) / 2}


WITNESSES = [
    _witness("MASS", "mass", "sammon_stress"),
    _witness("MASS", "mass", "non_metric_stress", doubt="ties"),
    _witness("coRanking", "coranking", "auc_log_rnx", doubt="ties"),
    _witness("dimRed", "dimred", "q_local", lambda layout: {"curve": "qnx"}, doubt="ties"),
    _witness("dimRed", "dimred", "q_global", lambda layout: {"curve": "qnx"}, doubt="known divergence"),
    _witness(
        "ProjectionBasedClustering", "projection_based_clustering", "curvilinear_stress", _default_width
    ),
    _witness(
        "ProjectionBasedClustering",
        "projection_based_clustering",
        "nerv",
        lambda layout: {"perplexity": 30},
        doubt="it rescales both spaces",
    ),
    _witness("fpc", "fpc", "dunn_index"),
    _witness("fpc", "fpc", "average_between_within", doubt="known divergence"),
    _witness("vegan", "vegan", "average_between_within"),
    _witness("Bibal", "bibal", "average_between_within"),
    _witness("Bibal", "bibal", "hypothesis_margin", doubt="ties"),
    _witness("DRquality", "drquality", "gabriel_classification_error", doubt="ties"),
    _witness(
        "Kobak and Berens",
        "rna_seq_tsne",
        "class_neighbor_preservation",
        lambda layout: {"class_k": CLASSES // 4},
    ),
    _witness("PaCMAP", "pacmap", "centroid_triplet_accuracy"),
]
