"""Kobak and Berens' embedding_quality, from the checkout that INDICATRIX_RNA_SEQ_TSNE names."""

import json
from functools import cache
from typing import Any

import numpy as np
import scipy.stats
from scipy.spatial.distance import pdist
from sklearn.neighbors import NearestNeighbors

from indicatrix_conformance import Request
from reference.adapting import TableAdapter, functions_in, pinned_text

NOTEBOOK_SHA256 = "0f8c5d69461277d00a12ca5417190ce2703e7e7acc3272a6ed45515e97de9f6e"


@cache
def _load() -> Any:
    notebook = json.loads(pinned_text("INDICATRIX_RNA_SEQ_TSNE", "toy-example.ipynb", NOTEBOOK_SHA256))
    cells = ("".join(cell["source"]) for cell in notebook["cells"])
    source = next(cell for cell in cells if "def embedding_quality" in cell)
    imports = {"np": np, "scipy": scipy, "pdist": pdist, "NearestNeighbors": NearestNeighbors}
    return functions_in(source, **imports)["embedding_quality"]


def class_neighbor_preservation(request: Request, class_k: int) -> float:
    # Its other two results, which knn and subsetsize govern, are not read.
    _, kept, _ = _load()(
        request.data, request.layout, request.labels, knn=1, knn_classes=class_k, subsetsize=3
    )
    return kept


MEASURES = {"class_neighbor_preservation": class_neighbor_preservation}


class Adapter(TableAdapter):
    name = "rna_seq_tsne"
    measures = MEASURES

    def version(self) -> str:
        _load()
        return "f6a0a75"
