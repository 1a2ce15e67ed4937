"""Real vectors: MiniLM's embeddings of the first sentences of installed libraries' docstrings."""

import ast
import os
import re
import sysconfig
import warnings
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from indicatrix.storage import write_file

MODEL = "Xenova/all-MiniLM-L6-v2"
PACKAGES = ("numpy", "scipy", "sklearn", "pandas", "matplotlib", "dask", "distributed", "numba", "networkx")
TEXTS = 20_000
LEAST_WORDS, MOST_TOKENS, BATCH = 3, 32, 64
CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache"), "indicatrix-benchmarks")


def docstring_embeddings() -> tuple[NDArray[np.float32], NDArray[np.intp]]:
    """Vectors of length 1 in 384 columns, and the package that each text is from. Computed once and kept."""
    path = CACHE / f"minilm-{TEXTS}.npz"
    if not path.exists():
        package_of = {text: number for number, name in enumerate(PACKAGES) for text in _summaries(name)}
        if len(package_of) < TEXTS:
            raise RuntimeError(
                f"{', '.join(PACKAGES)} hold only {len(package_of):,} of {TEXTS:,} docstrings."
            )
        texts = np.random.default_rng(0).choice(sorted(package_of), TEXTS, replace=False).tolist()
        CACHE.mkdir(parents=True, exist_ok=True)
        np.savez(
            content := BytesIO(), vectors=_embedded(texts), packages=[package_of[text] for text in texts]
        )
        write_file(path, content.getvalue())
    with np.load(path) as kept:
        return kept["vectors"], kept["packages"]


def _summaries(package: str) -> Iterator[str]:
    for path in sorted(Path(sysconfig.get_path("purelib"), package).rglob("*.py")):
        with warnings.catch_warnings(action="ignore"):
            module = ast.parse(path.read_bytes())
        for node in ast.walk(module):
            if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef):
                words = re.split(r"\n\n|\.\s", ast.get_docstring(node) or "")[0].split()
                if len(words) >= LEAST_WORDS:
                    yield " ".join(words).rstrip(".")


def _embedded(texts: list[str]) -> NDArray[np.float32]:
    """The mean of the token vectors, scaled to length 1, as the model's card prescribes."""
    from huggingface_hub import hf_hub_download
    from onnxruntime import InferenceSession
    from tokenizers import Tokenizer, Truncation

    tokenizer = Tokenizer.from_file(hf_hub_download(MODEL, "tokenizer.json"))
    tokenizer.padding, tokenizer.truncation = None, Truncation(max_length=MOST_TOKENS)
    tokens = [encoding.ids for encoding in map(tokenizer.compile().encode, texts)]
    model = InferenceSession(hf_hub_download(MODEL, "onnx/model.onnx"))
    lengths, vectors = np.array([len(ids) for ids in tokens]), np.empty((len(texts), 384), np.float32)
    # Texts of one length share a batch, so that no time goes on padding.
    for length in np.unique(lengths):
        rows = np.flatnonzero(lengths == length)
        for batch in np.split(rows, range(BATCH, len(rows), BATCH)):
            ids = np.array([tokens[row] for row in batch])
            given = {
                "input_ids": ids,
                "attention_mask": np.ones_like(ids),
                "token_type_ids": np.zeros_like(ids),
            }
            vectors[batch] = model.run(None, given)[0].mean(axis=1)
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
