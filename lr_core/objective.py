"""What an optimiser sees: a function, and what is known of it at one point."""

from collections.abc import Callable
from typing import Any, NamedTuple, Protocol

import numpy as np

from lr_core.arrays import Array

NO_HESSIAN = np.empty((0, 0))

Progress = Callable[[int, int], object]
Tick = Callable[..., object]  # called now and then during long work


class Objective(Protocol):
    """Any smooth function of a vector."""

    def value(self, theta: Array, /) -> Any: ...

    def gradient(self, theta: Array, /) -> Any: ...

    def hessian(self, theta: Array, /) -> Any: ...


class Point(NamedTuple):
    """A function at theta. The Hessian is empty unless it was asked for."""

    theta: Array
    value: float
    gradient: Array
    hessian: Array


Evaluate = Callable[[Array, bool], Point]
