"""The evaluation script in PaCMAP's repository, from the checkout that INDICATRIX_PACMAP names."""

from functools import cache
from typing import Any

import numba
import numpy as np
from sklearn.metrics.pairwise import euclidean_distances

from reference.adapting import TableAdapter, functions_in, pinned_text

SCRIPT_SHA256 = "39a89008da74bab1f64e30f0d5259b95126ab06576df2d2858f133c1d67ab825"


@cache
def _load() -> Any:
    source = pinned_text("INDICATRIX_PACMAP", "evaluation/evaluation.py", SCRIPT_SHA256)
    imports = {"np": np, "numba": numba, "euclidean_distances": euclidean_distances}
    return functions_in(source, **imports)["centroid_triplet_eval"]


MEASURES = {
    "centroid_triplet_accuracy": lambda request: _load()(request.data, request.layout, request.labels)
}


class Adapter(TableAdapter):
    name = "pacmap"
    measures = MEASURES

    def version(self) -> str:
        _load()
        return "2e7237a"
