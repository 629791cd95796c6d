"""The formulas of logistic regression, from one score to the cost of a whole table."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from lr_core.arrays import Array
from lr_core.objective import Point

BLOCK = 8192  # scores worked on at a time: few enough to stay in the processor's cache
NO_HESSIAN = np.empty((0, 0))


def blocks(count: int, length: int = BLOCK) -> Iterator[slice]:
    return (slice(start, start + length) for start in range(0, count, length))


# Everything is written with e = exp(−|u|), which lies in [0, 1] and so cannot overflow.
def _tail(u: Array) -> Array:
    return np.exp(-np.abs(u))


def _sigmoid(u: Array, e: Array) -> Array:
    """σ(u) = 1/(1 + e) where u > 0, and e/(1 + e) elsewhere."""
    return np.maximum(e, np.sign(u)) / (1.0 + e)


def _softplus(u: Array, e: Array) -> Array:
    """ln(1 + exp(u)) = max(u, 0) + ln(1 + e)."""
    return np.maximum(u, 0.0) + np.log1p(e)


def _slope(e: Array) -> Array:
    """σ(u)(1 − σ(u)) = e/(1 + e)²."""
    return e / np.square(1.0 + e)


def sigmoid(z: Any) -> Array:
    """a = σ(z) = 1/(1 + exp(−z)).

    >>> sigmoid([-1000, 0, 1000]).tolist()
    [0.0, 0.5, 1.0]
    """
    z = np.asarray(z, dtype=float)
    return _sigmoid(z, _tail(z))


def curvature(z: Any) -> Array:
    """σ′(z) = a(1 − a): a sample's weight in the Hessian.

    >>> float(curvature(0))
    0.25
    """
    return _slope(_tail(np.asarray(z, dtype=float)))


def flips(y: Any) -> Array:
    """1 − 2y. It turns a score z into u, the log-odds of the wrong class."""
    return 1.0 - 2.0 * np.asarray(y, dtype=float)


def loss(z: Any, y: Any) -> Array:
    """L = −y ln a − (1 − y) ln(1 − a) = ln(1 + exp(u)), for y of 0 or 1.

    >>> float(loss(40, 0))
    40.0
    """
    u = flips(y) * z
    return _softplus(u, _tail(u))


def residual(z: Any, y: Any) -> Array:
    """dL/dz = a − y = ±σ(u), which keeps its digits where a rounds to y.

    >>> f"{residual(40, 1):.3e}"
    '-4.248e-18'
    """
    flip = flips(y)
    return flip * sigmoid(flip * z)


class CrossEntropy:
    """J(θ) = total · (mean of the losses + ½‖Pθ‖²), on input that is already checked.

    `columns` has one row for each parameter and one column for each sample. `penalty` is P, or None.
    """

    def __init__(self, columns: Array, flip: Array, penalty: Array | None = None, total: float = 1.0) -> None:
        self.columns, self.flip, self.penalty, self.total = columns, flip, penalty, total
        self.size, self.m = columns.shape
        self._blocks = [(columns[:, rows], flip[rows]) for rows in blocks(self.m)]

    def _penalty(self, thetas: Array) -> Array | float:
        return 0.0 if self.penalty is None else np.square(thetas @ self.penalty.T).sum(axis=-1) / 2

    def at(self, theta: Array, second: bool = False) -> Point:
        """The cost, its gradient and, if `second`, its Hessian, in one pass over the samples."""
        value: Any = 0.0
        gradient: Any = 0.0
        hessian: Any = 0.0
        for x, flip in self._blocks:
            u = flip * (theta @ x)
            e = _tail(u)
            value += np.add.reduce(_softplus(u, e))  # Σ L
            gradient += x @ (flip * _sigmoid(u, e))  # Σ x (a − y)
            if second:
                hessian += (x * _slope(e)) @ x.T  # Σ x xᵀ a (1 − a)
        if self.penalty is not None:
            value += self.m * self._penalty(theta)
            gradient += self.m * (self.penalty @ theta) @ self.penalty
            if second:
                hessian += self.m * self.penalty.T @ self.penalty
        share = self.total / self.m
        return Point(theta, float(value) * share, gradient * share, hessian * share if second else NO_HESSIAN)

    def values(self, thetas: Array) -> Array:
        """The cost alone, at each row of `thetas`."""
        sums = self.m * self._penalty(thetas) + np.zeros(len(thetas))
        for x, flip in self._blocks:
            flipped = x * flip
            for some in blocks(len(thetas), BLOCK // len(flip)):
                u = thetas[some] @ flipped
                sums[some] += _softplus(u, _tail(u)).sum(axis=1)
        return sums * (self.total / self.m)


def design_columns(X: Array, bias: bool, centre: Array | None = None) -> Array:
    """(X − centre)ᵀ, above a row of ones if there is a bias: each feature lies in one run of memory."""
    m, d = X.shape
    columns = np.empty((d + bias, m))
    columns[d:] = 1.0
    for rows in blocks(m, 2048):
        columns[:d, rows] = X[rows].T
        if centre is not None:
            columns[:d, rows] -= centre[:, None]
    return columns


def ridge(l2: float, d: int, bias: bool) -> Array | None:
    """The P for which ½‖Pθ‖² = (λ/2)‖w‖². It leaves the bias alone."""
    return np.sqrt(l2) * np.eye(d, d + bias) if l2 else None
