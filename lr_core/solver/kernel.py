"""The mean cost, its gradient and its Hessian in one pass over the samples, with one exponential for each.

This is the only second form of the formulas in logistic.py and cost.py. Everything is written with the
margin and e = exp(−|margin|), which lies in [0, 1] and so cannot overflow:

    L = max(−margin, 0) + ln(1 + e)      a(1 − a) = e/(1 + e)²
    a − y = −sign · σ(−margin), where σ(−margin) is e/(1 + e) on a sample's own side and 1/(1 + e) on the other
"""

from typing import Any, NamedTuple

import numpy as np

from lr_core.cost import LogisticCost
from lr_core.support.aliases import Array
from lr_core.support.blocks import BLOCK, blocks
from lr_core.support.objective import Point

FACTORS = 120  # a longer product of numbers up to 2 could overflow, in float32
MANY_LOGARITHMS = 1000  # fewer are not worth saving
SMALL_LOSS = 0.01  # below this mean loss, the digits that 1 + e rounds away would matter
LEAST_ROWS = 256  # in a block, however many θs share it


def _tails(margins: Array) -> Array:
    return np.exp(np.copysign(margins, -1.0))


def _summed_loss(margins: Array, e: Array, one_plus_e: Array) -> Any:
    """Σ L down the first axis. Logarithms are dear, and Σ ln(1 + e) = ln Π(1 + e)."""
    wrong_side = -np.add.reduce(np.minimum(margins, 0.0))
    if margins.size > MANY_LOGARITHMS:
        products = np.multiply.reduceat(one_plus_e, np.arange(0, len(margins), FACTORS))
        total = wrong_side + np.add.reduce(np.log(products))
        if total.min() > SMALL_LOSS * len(margins):
            return total
    return wrong_side + np.add.reduce(np.log1p(e))


def _sums(theta: Array, x: Array, signs: Array, with_hessian: bool) -> tuple[Any, Array, Any]:
    """Σ L, Σ x(a − y) and Σ xxᵀa(1 − a), over the columns x. The last is 0 unless it is asked for."""
    margins = signs * (theta @ x)
    e = _tails(margins)
    one_plus_e = e + 1.0
    numerators = np.maximum(e, margins < 0.0)  # 1 on the wrong side, and e elsewhere
    gradient = x @ (signs * numerators / one_plus_e)
    hessian = 0.0
    if with_hessian:
        weighted = x * (np.sqrt(e) / one_plus_e)
        hessian = weighted.dot(weighted.T)
    return _summed_loss(margins, e, one_plus_e), -gradient, hessian


class _Pass(NamedTuple):
    point: Point
    hessian: Array | None


class Kernel:
    """The mean of the losses + ½‖Pθ‖², as an objective for the book's loop, on input that is already checked.

    `columns` has one row for each parameter and one column for each sample. `penalty` is P, or None.
    The loop asks for the value, the gradient and the Hessian in turn, and one pass answers all three.
    """

    scale = 1

    def __init__(self, columns: Array, signs: Array, penalty: Array | None = None) -> None:
        self.columns, self.signs, self.penalty = columns, signs, penalty
        self.size, self.m = columns.shape
        self.with_hessian = False  # whether each pass also sums the Hessian
        self._blocks = [(columns[:, rows], signs[rows]) for rows in blocks(self.m)]
        self._last: _Pass | None = None

    @classmethod
    def of(cls, cost: LogisticCost) -> "Kernel":
        """The mean form of this cost, sharing its table."""
        return cls(cost.design.T, 2 * cost.y - 1, ridge(cost.l2, cost.X.shape[1], cost.size))

    def every(self, stride: int) -> "Kernel":
        """The same cost on every so-manyth row."""
        return Kernel(self.columns[:, ::stride].copy(), self.signs[::stride].copy(), self.penalty)

    def value(self, theta: Array) -> float:
        return self.at(theta).value

    def gradient(self, theta: Array) -> Array:
        return self.at(theta).gradient

    def at(self, theta: Array) -> Point:
        if self._last is None or self._last.point.theta is not theta:
            self._last = self._pass(theta, self.with_hessian)
        return self._last.point

    def hessian(self, theta: Array) -> Array:
        if self._last is None or self._last.point.theta is not theta or self._last.hessian is None:
            self._last = self._pass(theta, with_hessian=True)
        assert self._last.hessian is not None
        return self._last.hessian

    def _pass(self, theta: Array, with_hessian: bool) -> _Pass:
        weights = theta.astype(self.columns.dtype, copy=False)  # or a float32 table would be widened to match
        value, gradient, hessian = _sums(weights, *self._blocks[0], with_hessian)
        for x, signs in self._blocks[1:]:
            more = _sums(weights, x, signs, with_hessian)
            value, gradient, hessian = value + more[0], gradient + more[1], hessian + more[2]
        value, gradient, hessian = value / self.m, np.divide(gradient, self.m, dtype=float), hessian / self.m
        if self.penalty is not None:
            penalised = self.penalty @ theta
            value += penalised.dot(penalised) / 2
            gradient += penalised @ self.penalty
            if with_hessian:
                hessian += self.penalty.T.dot(self.penalty)
        return _Pass(Point(theta, float(value), gradient), hessian if with_hessian else None)

    def margins(self, theta: Array) -> Array:
        return self.signs * (theta @ self.columns)

    def values(self, thetas: Array) -> Array:
        """The cost alone, for a stack of θs of any shape: a surface is drawn from thousands."""
        flat = thetas.reshape(-1, self.size)
        sums = np.zeros(len(flat))
        for rows in blocks(self.m, max(LEAST_ROWS, BLOCK // max(1, len(flat)))):
            signed = (self.columns[:, rows] * self.signs[rows]).T
            for some in blocks(len(flat), 2 * BLOCK // len(signed)):
                margins = signed @ flat[some].T
                e = _tails(margins)
                sums[some] += _summed_loss(margins, e, e + 1.0)
        values = sums / self.m
        if self.penalty is not None:
            values += np.square(flat @ self.penalty.T).sum(axis=1) / 2
        return values.reshape(thetas.shape[:-1])


def ridge(l2: float, d: int, size: int) -> Array | None:
    """The P for which ½‖Pθ‖² = (λ/2)‖w‖², where the first d of `size` parameters are weights."""
    return np.sqrt(l2) * np.eye(d, size) if l2 else None
