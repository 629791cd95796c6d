"""The cost of logistic regression on one data set."""

from dataclasses import replace
from typing import Any

import numpy as np

from lr_core import checks
from lr_core.arrays import Array
from lr_core.errors import InputError
from lr_core.formulas import CrossEntropy, curvature, design_columns, flips, loss, residual, ridge, sigmoid
from lr_core.optimum import Optimum
from lr_core.solver import find_optimum

__all__ = ["LogisticCost", "curvature", "loss", "residual", "sigmoid"]


class LogisticCost(CrossEntropy):
    """J(θ) = mean of the losses + (λ/2)‖w‖², for θ = (w₁, …, w_d, b). "sum" is m times the whole.

    Of any two labels, the later in sort order is class 1. The cost keeps one read-only copy of the data.

    >>> cost = LogisticCost([[1], [2], [3], [4]], [0, 1, 0, 1])
    >>> round(cost.value([0, 0]), 4), cost.gradient([0, 0]).tolist()
    (0.6931, [-0.25, 0.0])
    """

    def __init__(self, X: Any, y: Any, l2: float = 0.0, reduction: str = "mean", bias: bool = True) -> None:
        checks.not_negative(l2, "l2")
        if reduction not in ("mean", "sum"):
            raise InputError("reduction must be “mean” or “sum”, not “{value}”.", value=reduction)
        self.l2, self.reduction, self.bias = float(l2), reduction, bool(bias)
        table, positive, self.classes = checks.samples(X, y, self.bias)
        m, d = table.shape
        columns = design_columns(table, self.bias)
        self.y = positive.astype(float)
        columns.flags.writeable = self.y.flags.writeable = False
        self.design = columns.T
        self.X = self.design[:, :d]
        self._optimum: Optimum | None = None
        super().__init__(columns, flips(self.y), ridge(self.l2, d, self.bias), m if reduction == "sum" else 1)

    @np.errstate(all="ignore")
    def value(self, theta: Any) -> Any:
        """J(θ): a float for one θ, and shape (...) for a stack of shape (..., size)."""
        thetas = checks.parameters(theta, self.size, stack=True)
        if thetas.ndim == 1:
            return self.at(thetas).value
        return self.values(thetas.reshape(-1, self.size)).reshape(thetas.shape[:-1])

    @np.errstate(all="ignore")
    def gradient(self, theta: Any) -> Array:
        """∇J = mean of x (a − y), plus λw."""
        return self.at(checks.parameters(theta, self.size)).gradient

    @np.errstate(all="ignore")
    def hessian(self, theta: Any) -> Array:
        """H = mean of x xᵀ a (1 − a), plus λ on the weights' diagonal."""
        return self.at(checks.parameters(theta, self.size), True).hessian

    @np.errstate(all="ignore")
    def scores(self, theta: Any) -> Array:
        """z = wᵀx + b for every sample."""
        return self.design @ checks.parameters(theta, self.size)

    @np.errstate(all="ignore")
    def sample_gradients(self, theta: Any, rows: Any) -> Array:
        """x (a − y) for each of the given rows: the gradient of its own loss, with no penalty."""
        x = self.design[rows]
        return x * residual(x @ checks.parameters(theta, self.size), self.y[rows])[..., None]

    @np.errstate(all="ignore")
    def batch_gradient(self, theta: Any, rows: Any) -> Array:
        """The gradient as the given rows estimate it. With every row, it is `gradient`."""
        each = self.sample_gradients(theta, rows)
        if not len(each):
            raise InputError("A batch needs at least one row.")
        theta, gradient = np.asarray(theta, dtype=float), each.sum(axis=0) * (self.total / len(each))
        return gradient if self.penalty is None else gradient + self.total * self._pull(theta)

    @property
    def optimum(self) -> Optimum:
        """The minimum, or the infimum of separated data. It is found once."""
        # Not functools.cached_property: in Python 3.11 its one lock makes all costs wait for each other.
        if self._optimum is None:
            best = find_optimum(self.X, self.flip, self.l2, self.bias)
            self._optimum = replace(best, value=best.value * self.total)
        return self._optimum
