"""2. All m samples: the cost, its gradient and its Hessian.

The parameters stand in one vector, θ = (w₁, …, w_d, b). The table gets a last column of ones for b to
multiply, so that X @ theta is every sample's score wᵀx + b at once. That is vectorisation; graph.py has the
same sums as a loop.
"""

from copy import copy
from typing import Any, Self

import numpy as np

from lr_core.logistic import loss, residual, sigmoid_slope
from lr_core.support import checks
from lr_core.support.aliases import Array
from lr_core.support.blocks import checked_and_in_blocks, design_matrix


class LogisticCost:
    """J(θ) = the mean of the samples' losses + (λ/2)‖w‖²

    `l2` is λ. Andrew Ng's λ is m times this one, and scikit-learn's C is 1/(m·λ).
    `reduction="sum"` gives m times the whole, as in statistics texts; the best θ is the same.
    Of any two labels, the later in sort order is class 1.

    >>> cost = LogisticCost([[1], [2], [3], [4]], [0, 1, 0, 1])
    >>> round(cost.value([0, 0]), 4), cost.gradient([0, 0]).tolist()
    (0.6931, [-0.25, 0.0])
    """

    def __init__(self, X: Any, y: Any, l2: float = 0.0, reduction: str = "mean", bias: bool = True) -> None:
        checks.not_negative(l2, "l2")
        checks.mean_or_sum(reduction)
        self.l2, self.reduction, self.bias = float(l2), reduction, bool(bias)
        table, self.y, self.classes = checks.samples(X, y, self.bias)
        self.design = design_matrix(table, self.bias)  # a read-only copy, with the column of ones
        self.m, self.size = self.design.shape  # how many samples, and how many parameters
        self.is_weight = np.arange(self.size) < table.shape[1]  # true for each w, and false for b
        self.scale = self.m if reduction == "sum" else 1

    @checked_and_in_blocks(stack=True)
    def value(self, theta: Array) -> Any:
        """J = (1/m) Σ L⁽ⁱ⁾ + the penalty. A stack of θs, one in each row, gives one J for each."""
        X, y, m = self.design, self.y, self.m
        z = theta @ X.T
        J = loss(z, y).sum(axis=-1) / m
        if self.l2:
            J += self.penalty(theta)
        return self.scale * J

    @checked_and_in_blocks()
    def gradient(self, theta: Array) -> Array:
        """∇J = (1/m) Σ x⁽ⁱ⁾(a⁽ⁱ⁾ − y⁽ⁱ⁾), which is X.T @ (a - y) / m. Its entries are dw₁, …, dw_d and db."""
        X, y, m = self.design, self.y, self.m
        z = X @ theta
        dz = residual(z, y)  # a − y
        gradient = X.T @ dz / m
        if self.l2:
            gradient += self.penalty_gradient(theta)
        return self.scale * gradient

    @checked_and_in_blocks()
    def hessian(self, theta: Array) -> Array:
        """H = (1/m) Σ x⁽ⁱ⁾x⁽ⁱ⁾ᵀ a⁽ⁱ⁾(1 − a⁽ⁱ⁾): the gradient's own derivative, since ∂a/∂θ = a(1 − a)x.

        No a(1 − a) is negative, so the cost never curves downward: it has no false minimum to get stuck in.
        """
        X, m = self.design, self.m
        z = X @ theta
        slope = sigmoid_slope(z)  # a(1 − a)
        H = (X.T * slope) @ X / m
        H = (H + H.T) / 2  # H is symmetric; this removes what rounding left in the last digit
        if self.l2:
            H += self.penalty_hessian()
        return self.scale * H

    def penalty(self, theta: Array) -> Any:
        """(λ/2)‖w‖², which keeps the weights small and leaves b alone."""
        w = theta * self.is_weight
        return (self.l2 / 2 * w * w).sum(axis=-1)

    def penalty_gradient(self, theta: Array) -> Array:
        """λw"""
        w = theta * self.is_weight
        return self.l2 * w

    def penalty_hessian(self) -> Array:
        """λ on the diagonal, for each weight."""
        return self.l2 * np.diag(self.is_weight)

    def scores(self, theta: Any) -> Array:
        """z = wᵀx + b, for every sample."""
        return self.design @ checks.parameters(theta, self.size)

    def batch(self, rows: Any) -> Self:
        """The same cost, with its mean taken over these rows alone."""
        batch = copy(self)
        batch.design, batch.y = self.design[rows], self.y[rows]
        batch.m = len(batch.y)
        checks.not_empty(batch.m)
        return batch

    @property
    def X(self) -> Array:
        """The features as they were given, without the column of ones."""
        return self.design[:, :-1] if self.bias else self.design
