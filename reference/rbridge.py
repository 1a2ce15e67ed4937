"""Calls into R through rpy2."""

from importlib.util import find_spec
from typing import Any, ClassVar

import numpy as np

from indicatrix_conformance import Unavailable
from indicatrix_conformance.protocol import Array
from reference.adapting import TableAdapter


def call(body: str, **arguments: Any) -> Array:
    """Evaluate R code with NumPy arrays and numbers bound to names. Returns the result as a flat array."""
    from rpy2 import robjects

    def to_r(value: Any) -> Any:
        array = np.asarray(value, dtype=float)
        vector = robjects.FloatVector(array.ravel(order="F"))
        return robjects.r.matrix(vector, nrow=len(array)) if array.ndim == 2 else vector

    function = robjects.r(f"function({', '.join(arguments)}) as.numeric({{{body}}})")
    return np.array(function(*map(to_r, arguments.values())))


class RAdapter(TableAdapter):
    """An adapter for the R package called `package`."""

    package: ClassVar[str]

    def version(self) -> str:
        if find_spec("rpy2") is None:
            raise Unavailable("rpy2 is not installed")
        try:
            from rpy2 import robjects
        except (ImportError, OSError, RuntimeError, ValueError) as error:
            raise Unavailable(f"rpy2 is installed, but fails to load: {error}") from error
        if not robjects.r["requireNamespace"](self.package, quietly=True)[0]:
            raise Unavailable(f"the R package {self.package} is not installed")
        return robjects.r(f'utils::packageDescription("{self.package}")$Version')[0]
