"""Names for the array types that signatures use."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]
Singles: TypeAlias = NDArray[np.float32]
Integers: TypeAlias = NDArray[np.integer[Any]]
# A place in an array, or a number, inside a kernel. There it may have any of NumPy's scalar types.
Scalar: TypeAlias = Any
Flags: TypeAlias = NDArray[np.bool_]
