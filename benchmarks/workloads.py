"""Seeded inputs of any size. The layout is the data's first two principal components."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

CLASSES = 10
COPIES = 10
KINDS = ("clustered", "uniform", "binary", "duplicates", "outlier")
SHAPES = [
    (50, "clustered"),
    (3, "clustered"),
    (784, "clustered"),
    (50, "uniform"),
    (50, "binary"),
    (50, "duplicates"),
]
# Peers take minutes at the large size, so there four shapes cover every width and kind.
LARGE_SHAPES = [(50, "clustered"), (3, "uniform"), (784, "binary"), (50, "duplicates")]


# These import late, so that their libraries do not count in other workloads' memory.
def _as_frames(*tables):
    import pandas as pd

    return tuple(pd.DataFrame(np.asfortranarray(table)) for table in tables)


def _as_sparse(data, layout):
    """About a tenth of the cells are kept."""
    from scipy.sparse import csr_array

    return csr_array(data * (data > 4)), layout


FORMS = {
    "float32": lambda data, layout: (data.astype(np.float32), layout.astype(np.float32)),
    "frames": _as_frames,
    "sparse": _as_sparse,
}


@dataclass(frozen=True)
class Workload:
    n: int
    width: int = 50
    kind: str = "clustered"
    form: str | None = None

    def __str__(self) -> str:
        return f"N={self.n:,}, D={self.width}, {self.kind}" + (f", {self.form}" if self.form else "")


@lru_cache(maxsize=1)
def build(workload: Workload) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Data, layout and labels."""
    n, width, kind = workload.n, workload.width, workload.kind
    random = np.random.default_rng([n, width, KINDS.index(kind)])
    labels = random.integers(CLASSES, size=n)
    centres = 3 * random.normal(size=(CLASSES, width))
    data = random.random((n, width)) if kind == "uniform" else random.normal(size=(n, width))
    if kind != "uniform":
        for label, centre in enumerate(centres):
            data[labels == label] += centre / 3 if kind == "binary" else centre
    if kind == "binary":
        data = (data > 0).astype(float)
    sample = data[:5000] - data[:5000].mean(axis=0)
    layout = data @ np.linalg.eigh(sample.T @ sample)[1][:, :-3:-1]
    if kind == "duplicates":
        rows = random.integers(n // COPIES, size=n)
        data, layout, labels = data[rows], layout[rows], labels[rows]
    if kind == "outlier":
        data[0], layout[0] = 1e6, 1e6
    if workload.form:
        data, layout = FORMS[workload.form](data, layout)
    return data, layout, labels
