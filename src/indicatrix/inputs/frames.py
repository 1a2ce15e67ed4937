"""The numbers in a pandas or Polars frame."""

from typing import Any

import numpy as np

from indicatrix.model.errors import InputError


def frame_values(given: Any, role: str) -> Any:
    """A frame's numbers, with missing cells as NaN. Anything else passes through."""
    polars = type(given).__module__.startswith("polars")
    if polars and hasattr(given, "collect"):
        raise InputError(f"The {role} is a LazyFrame: it must hold its values. Call .collect() on it first.")
    if not hasattr(given, "columns"):
        return given
    for column, dtype in zip(given.columns, given.dtypes, strict=True):
        numeric = dtype.is_numeric() or str(dtype) == "Boolean" if polars else dtype.kind in "biuf"
        if not numeric:
            raise InputError(
                f"The {role}'s column {column!r} has type {dtype}: every column must be numeric. "
                "Drop it, or pass it as the labels."
            )
    if polars or all(isinstance(dtype, np.dtype) for dtype in given.dtypes):
        return given.to_numpy()
    return given.to_numpy(dtype=np.float64, na_value=np.nan)
