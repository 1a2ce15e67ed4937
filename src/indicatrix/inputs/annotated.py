"""AnnData objects and their files, whose parts are named by key."""

import os
from pathlib import Path
from typing import Any

from indicatrix.inputs.stored import PACKAGES, open_stored
from indicatrix.model.errors import InputError

RAW = "raw"


def as_annotated(given: Any) -> Any:
    """The AnnData that `given` is or names, or None. Of a file, each part is read when it is first used."""
    if isinstance(given, str | os.PathLike):
        return open_stored(Path(given)) if Path(given).suffix.lower() in PACKAGES else None
    return given if hasattr(given, "obsm") and hasattr(given, "obs") else None


def features(annotated: Any, use_rep: str | None, layer: str | None) -> Any:
    """X, a layer or an obsm array. `use_rep="raw"` is raw.X, unless obsm has that key."""
    if use_rep is not None and layer is not None:
        raise InputError(f"use_rep={use_rep!r} and layer={layer!r} both name the data: give one of them.")
    if layer is not None:
        return part(annotated, "layers", layer)
    if use_rep == RAW and not {RAW, f"X_{RAW}"} & set(annotated.obsm):
        return raw_features(annotated)
    if use_rep not in (None, "X"):
        return part(annotated, "obsm", str(use_rep))
    if annotated.X is None:
        raise InputError("The AnnData has no X: name an obsm key or a layer as the data.")
    return _in_memory(annotated.X, annotated)


def raw_features(annotated: Any) -> Any:
    if annotated.raw is None:
        raise InputError("The AnnData has no raw: name X, an obsm key or a layer as the data.")
    return _in_memory(annotated.raw.X, annotated)


def _in_memory(values: Any, annotated: Any) -> Any:
    return values[:] if getattr(annotated, "isbacked", False) else values


def part(annotated: Any, slot: str, key: str) -> Any:
    return getattr(annotated, slot)[full_key(annotated, slot, key)]


def full_key(annotated: Any, slot: str, key: str) -> str:
    holder = getattr(annotated, slot)
    # scanpy stores the layout "umap" as "X_umap".
    for candidate in (key, f"X_{key}") if slot == "obsm" else (key,):
        if candidate in holder:
            return candidate
    keys = ", ".join(map(repr, holder)) or "nothing"
    raise InputError(f"The AnnData has no {slot}[{key!r}]: its {slot} holds {keys}. Name one of those.")
