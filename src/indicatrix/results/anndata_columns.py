"""Per-point values written into an AnnData, with a record of where they came from."""

from collections.abc import Mapping
from importlib import import_module
from typing import Any

import numpy as np

from indicatrix.model.arrays import Floats
from indicatrix.model.errors import InputError
from indicatrix.model.row_names import matching_rows
from indicatrix.results.score import Score
from indicatrix.storage import strict

UNS_KEY = "indicatrix"


def write_scores(annotated: Any, scores: Mapping[str, Score], overwrite: bool) -> None:
    """Write each score that has per-point values to the obs column of its key: all of them, or none."""
    columns = {
        column: _in_order_of(annotated, score.local, score.row_names)
        for column, score in scores.items()
        if score.local is not None
    }
    records = annotated.uns.get(UNS_KEY, {})
    if not isinstance(records, Mapping):
        raise InputError(f"uns[{UNS_KEY!r}] holds something else, which would be lost. Rename it.")
    for column, values in columns.items():
        if "/" in column:
            raise InputError(f"The column {column!r} could not be saved to .h5ad: choose a name without '/'.")
        if column in annotated.obs and not overwrite and not _holds(annotated.obs[column], values):
            layout = records.get(column, {}).get("layout")
            raise InputError(
                f"obs[{column!r}] already holds other values{f', from {layout}' if layout else ''}. Pass "
                "key_added= to keep both, or overwrite=True to replace them."
            )
    for column, values in columns.items():
        annotated.obs[column] = values
    annotated.uns[UNS_KEY] = {**records, **{column: _record(scores[column]) for column in columns}}


def _in_order_of(annotated: Any, values: Floats, row_names: Any) -> Floats:
    names = None if row_names is None else import_module("pandas").Index(row_names)
    rows = matching_rows(annotated.obs_names, names, "report", "index")
    return values.copy() if rows is None else values[rows]


def _holds(column: Any, values: Floats) -> bool:
    return column.dtype.kind == "f" and np.array_equal(column.to_numpy(np.float64), values, equal_nan=True)


def _record(score: Score) -> dict[str, Any]:
    """How a score was computed, as text and numbers only, since every version of anndata can save those."""
    options = {
        name: value if isinstance(value, str | int | float) else str(value)
        for name, value in strict(score.params).items()
        if value is not None
    }
    return {**options, **score.origin, "measure": score.measure.name, "value": score.value}
