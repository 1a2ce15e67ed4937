"""What the adapters share: a table from measures to functions, and access to pinned files."""

import ast
import hashlib
import inspect
import os
from collections.abc import Mapping
from importlib import metadata
from pathlib import Path
from typing import Any, ClassVar

import numpy as np

from indicatrix_conformance import Answer, Description, Request, Unavailable, Unsupported
from indicatrix_conformance.protocol import Array


class TableAdapter:
    """Answers from `measures`, which maps a name to a function of the request and its options.

    No outside implementation has an option for the order of ties, so that option is dropped: the
    catalogue asks about tied inputs only under the rule that the reference follows.
    """

    name: ClassVar[str]
    measures: ClassVar[Mapping[str, Any]]
    # The errors with which the reference declines an input on purpose.
    refusals: ClassVar[tuple[type[Exception], ...]] = ()

    def version(self) -> str:
        return metadata.version(self.name)

    def describe(self) -> Description:
        return Description(self.name, self.version(), list(self.measures))

    def compute(self, request: Request) -> Answer:
        function: Any = self.measures.get(request.measure)
        if request.options.get("layout_metric") == "euclidean":
            request = request.without_option("layout_metric")
        options = request.without_option("order").options
        try:
            inspect.signature(function).bind(request, **options)
        except TypeError as error:
            raise Unsupported(f"{self.name} has no {request.measure} with {dict(options)}") from error
        try:
            answer = function(request, **options)
        except self.refusals as error:
            return Answer(refused=str(error))
        return answer if isinstance(answer, Answer) else Answer(float(answer))


def at_k(curve: Array, k: int) -> Answer:
    return Answer(float(curve[k - 1]), curve=curve)


def class_numbers(labels: Any) -> Array:
    return np.unique(labels, return_inverse=True)[1]


def scipy_metric(metric: str) -> str:
    return "cityblock" if metric == "manhattan" else metric


def pinned_text(setting: str, path: str, sha256: str) -> str:
    """A file from the checkout that an environment variable names, if it is the very file we pinned."""
    if not os.environ.get(setting):
        raise Unavailable(f"{setting} does not name a checkout")
    file = Path(os.environ[setting], path)
    if not file.is_file() or hashlib.sha256(content := file.read_bytes()).hexdigest() != sha256:
        raise Unavailable(f"{path} under {setting} is missing, or its SHA-256 is not {sha256}")
    return content.decode()


def functions_in(source: str, **imports: Any) -> dict[str, Any]:
    """The functions that a research script defines, without running the script's own experiments."""
    module = ast.parse(source)
    module.body = [node for node in module.body if isinstance(node, ast.FunctionDef)]
    exec(compile(module, "<reference>", "exec"), imports)
    return imports
