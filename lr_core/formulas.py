"""The formulas of logistic regression, from one score to the cost of a whole table."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from lr_core.arrays import Array
from lr_core.objective import NO_HESSIAN, Point

BLOCK = 8192  # scores worked on at a time: few enough to stay in the processor's cache
ZERO, ONE, MINUS = np.array(0.0), np.array(1.0), np.array(-1.0)  # NumPy reads these faster than floats


def blocks(count: int, length: int = BLOCK) -> Iterator[slice]:
    return (slice(start, start + length) for start in range(0, count, length))


# Everything is written with e = exp(−|u|), which lies in [0, 1] and so cannot overflow.
def _tail(u: Array) -> Array:
    return np.exp(np.copysign(u, MINUS))


def _sigmoid(u: Array, e: Array) -> Array:
    """σ(u) = 1/(1 + e) where u > 0, and e/(1 + e) elsewhere."""
    return np.maximum(e, np.sign(u)) / (ONE + e)


def _softplus(u: Array, e: Array) -> Array:
    """ln(1 + exp(u)) = max(u, 0) + ln(1 + e)."""
    return np.maximum(u, ZERO) + np.log1p(e)


def _summed_softplus(u: Array, e: Array) -> Array:
    """Σ ln(1 + exp(u)) down the first axis. Logarithms are dear, and Σ ln(1 + e) = ln Π(1 + e)."""
    if u.size > 1000:
        products = np.multiply.reduceat(ONE + e, range(0, len(u), 1000))  # a longer one could overflow
        total = np.add.reduce(np.maximum(u, ZERO)) + np.add.reduce(np.log(products))
        if total.min() > 0.01 * len(u):  # or the digits that 1 + e rounds away would matter
            return total
    return np.add.reduce(_softplus(u, e))


def _slope(e: Array) -> Array:
    """σ(u)(1 − σ(u)) = e/(1 + e)²."""
    return e / np.square(ONE + e)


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
    return ONE - y - y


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


def _sums(theta: Array, x: Array, flip: Array, second: bool) -> tuple[Any, Array, Array]:
    """Σ L, Σ x (a − y) and, if `second`, Σ x xᵀ a (1 − a), over the columns x."""
    u = flip * (theta @ x)
    e = _tail(u)
    hessian = NO_HESSIAN
    if second:
        weighted = x * np.sqrt(_slope(e))
        hessian = weighted.dot(weighted.T)
    return _summed_softplus(u, e), x @ (flip * _sigmoid(u, e)), hessian


class CrossEntropy:
    """J(θ) = total · (mean of the losses + ½‖Pθ‖²), on input that is already checked.

    `columns` has one row for each parameter and one column for each sample. `penalty` is P, or None.
    """

    def __init__(self, columns: Array, flip: Array, penalty: Array | None = None, total: float = 1.0) -> None:
        self.columns, self.flip, self.penalty, self.total = columns, flip, penalty, total
        self.size, self.m = columns.shape
        self.absurd_fall = 1e6 * total  # the cost is only ln 2 at the origin, and never negative
        self._blocks = [(columns[:, rows], flip[rows]) for rows in blocks(self.m)]

    def _pull(self, thetas: Array) -> Array:
        """PᵀPθ, the penalty's gradient. The penalty itself is half of θ times this."""
        return np.zeros_like(thetas) if self.penalty is None else thetas @ self.penalty.T @ self.penalty

    def at(self, theta: Array, second: bool = False) -> Point:
        """The cost, its gradient and, if `second`, its Hessian, in one pass over the samples."""
        value, gradient, hessian = _sums(theta, *self._blocks[0], second)
        for x, flip in self._blocks[1:]:
            more = _sums(theta, x, flip, second)
            value, gradient, hessian = value + more[0], gradient + more[1], hessian + more[2]
        if self.penalty is not None:
            pull = self.m * self._pull(theta)
            value += theta.dot(pull) / 2
            gradient += pull
            if second:
                hessian += self.m * self.penalty.T.dot(self.penalty)
        share = self.total / self.m
        return Point(theta, float(value) * share, gradient * share, hessian * share if second else hessian)

    def values(self, thetas: Array) -> Array:
        """The cost alone, at each row of `thetas`."""
        sums = self.m * (thetas * self._pull(thetas)).sum(axis=1) / 2
        for rows in blocks(self.m, max(256, BLOCK // max(1, len(thetas)))):
            flipped = (self.columns[:, rows] * self.flip[rows]).T
            for some in blocks(len(thetas), 2 * BLOCK // len(flipped)):
                u = flipped @ thetas[some].T
                sums[some] += _summed_softplus(u, _tail(u))
        return sums * (self.total / self.m)


def design_columns(X: Array, bias: bool, centre: Array | None = None) -> Array:
    """(X − centre)ᵀ, above a row of ones if there is a bias: each feature lies in one run of memory."""
    m, d = X.shape
    columns = np.empty((d + bias, m))
    columns[d:] = 1.0
    offsets = ZERO if centre is None else centre[:, None]
    for rows in blocks(m, 4096):
        np.subtract(X[rows].T, offsets, out=columns[:d, rows])
    return columns


def ridge(l2: float, d: int, bias: bool) -> Array | None:
    """The P for which ½‖Pθ‖² = (λ/2)‖w‖². It leaves the bias alone."""
    return np.sqrt(l2) * np.eye(d, d + bias) if l2 else None
