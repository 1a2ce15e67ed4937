"""Memory that kernels reuse."""

import math
from typing import Any

import numpy as np
from numpy.typing import DTypeLike


class Scratch:
    """One thread's reusable arrays. Fresh memory for every block would cost more than its arithmetic."""

    def __init__(self) -> None:
        self._buffers: dict[str, Any] = {}

    def array(self, name: str, shape: tuple[int, ...], dtype: DTypeLike = np.float64) -> Any:
        cells = math.prod(shape)
        if name not in self._buffers or len(self._buffers[name]) < cells:
            self._buffers[name] = np.empty(cells, dtype)
        return self._buffers[name][:cells].reshape(shape)
