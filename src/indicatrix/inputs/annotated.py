"""AnnData objects and .h5ad files, whose parts are named by key."""

import os
from typing import Any

from indicatrix.model.errors import InputError


def as_annotated(given: Any) -> Any:
    """The AnnData that `given` is or names, or None."""
    if isinstance(given, str | os.PathLike) and os.fspath(given).endswith(".h5ad"):
        return _read(os.fspath(given))
    return given if hasattr(given, "obsm") and hasattr(given, "obs") else None


def _read(path: str) -> Any:
    try:
        import anndata
    except ImportError as error:
        raise InputError(f"Reading {path} needs anndata: install the extra 'anndata'.") from error
    try:
        return anndata.read_h5ad(path)
    except (OSError, KeyError, TypeError) as error:
        raise InputError(f"{path} cannot be read as an AnnData file ({error}). Check the path.") from error


def features(annotated: Any, use_rep: str | None, layer: str | None) -> Any:
    if use_rep is not None and layer is not None:
        raise InputError(f"use_rep={use_rep!r} and layer={layer!r} both name the data: give one of them.")
    if layer is not None:
        return part(annotated, "layers", layer)
    if use_rep not in (None, "X"):
        return part(annotated, "obsm", str(use_rep))
    if annotated.X is None:
        raise InputError("The AnnData has no X: name the data with use_rep= or layer=.")
    return annotated.X[:] if annotated.isbacked else annotated.X


def part(annotated: Any, slot: str, key: str) -> Any:
    holder = getattr(annotated, slot)
    # scanpy stores the layout "umap" as "X_umap".
    for candidate in (key, f"X_{key}") if slot == "obsm" else (key,):
        if candidate in holder:
            return holder[candidate]
    keys = ", ".join(map(repr, holder)) or "nothing"
    raise InputError(f"The AnnData has no {slot}[{key!r}]: its {slot} holds {keys}. Name one of those.")
