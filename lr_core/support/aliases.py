"""Names for the types used throughout."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]

Progress = Callable[[int, int], object]  # called with the steps done and their total
