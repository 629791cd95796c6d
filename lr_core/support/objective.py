"""What a method sees of the function that it minimises. Every number comes from that function's own methods."""

import math
from typing import Any, NamedTuple, Protocol

import numpy as np

from lr_core.support.aliases import Array

# Python's floats raise these where NumPy's give infinity.
OVERFLOW = (OverflowError, ZeroDivisionError)


class Objective(Protocol):
    """Any smooth function of a vector."""

    def value(self, theta: Array, /) -> Any: ...

    def gradient(self, theta: Array, /) -> Any: ...

    def hessian(self, theta: Array, /) -> Any: ...


def is_cost_of_samples(objective: Objective) -> bool:
    """Whether it is `scale` times a mean loss over `m` samples, as the logistic cost is."""
    return hasattr(objective, "m") and hasattr(objective, "scale")


class Point(NamedTuple):
    """A function's value and gradient at theta."""

    theta: Array
    value: float
    gradient: Array

    def is_finite(self) -> bool:
        # An infinity or a NaN survives any product or sum, so this one number tests them all.
        return math.isfinite(self.value + self.theta.dot(self.gradient))


def all_finite(vector: Array) -> bool:
    """For the short vectors that every step handles, this is several times quicker than np.isfinite."""
    return all(map(math.isfinite, vector.tolist()))


def evaluate(objective: Objective, theta: Array) -> Point:
    """The point at theta. If theta or the function has overflowed, the point is not finite."""
    try:
        if all_finite(theta):
            value = np.asarray(objective.value(theta), dtype=float).item()
            return Point(theta, value, np.array(objective.gradient(theta), dtype=float).reshape(len(theta)))
    except OVERFLOW:
        pass
    return Point(theta, math.inf, np.full(len(theta), np.nan))


def hessian_at(objective: Objective, theta: Array) -> Array:
    """`objective.hessian(theta)` as a matrix, even if it was written as a single number."""
    shape = len(theta), len(theta)
    try:
        return np.asarray(objective.hessian(theta), dtype=float).reshape(shape)
    except OVERFLOW:
        return np.full(shape, np.inf)
