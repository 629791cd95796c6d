"""2. All m samples: the cost, its gradient and its Hessian.

The parameters stand in one vector, θ = (w₁, …, w_d, b). The table gets a last column of ones for b to
multiply. With X for that whole table, X @ theta is every sample's score wᵀx + b at once. That is
vectorisation; graph.py has the same sums as a loop.

You can read past `checks` and `@checked_and_in_blocks`. They refuse bad input, and hand a formula a large table
a few thousand rows at a time.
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
        self.is_weight = np.ones(self.size)  # 1 for each w, and 0 for b
        self.is_weight[table.shape[1] :] = 0
        self.scale = self.m if reduction == "sum" else 1

    @checked_and_in_blocks(stack=True)
    def value(self, theta: Array) -> Any:
        """J = (1/m) Σ L⁽ⁱ⁾

        Many θs, one in each row, give one J for each.
        """
        X, y, m = self.design, self.y, len(self.y)
        z = theta @ X.T  # X @ theta, turned to serve many θs
        J = loss(z, y).sum(axis=-1) / m  # sum over the samples
        return self.scale * (J + self.penalty(theta))

    @checked_and_in_blocks()
    def gradient(self, theta: Array) -> Array:
        """∇J = (1/m) Σ x⁽ⁱ⁾(a⁽ⁱ⁾ − y⁽ⁱ⁾) = X.T @ (a - y) / m

        Its entries are dw₁, …, dw_d and db.
        """
        X, y, m = self.design, self.y, len(self.y)
        z = X @ theta
        dz = residual(z, y)  # a − y
        dJ = X.T @ dz / m
        return self.scale * (dJ + self.penalty_gradient(theta))

    @checked_and_in_blocks()
    def hessian(self, theta: Array) -> Array:
        """H = (1/m) Σ x⁽ⁱ⁾x⁽ⁱ⁾ᵀ a⁽ⁱ⁾(1 − a⁽ⁱ⁾): the table of second derivatives, Hⱼₖ = ∂²J/∂θⱼ∂θₖ.

        ∂a/∂θ = a(1 − a)x, so the derivative of the gradient's x(a − y) is xxᵀa(1 − a). No a(1 − a) is
        negative, so the cost never curves downward: it has no false minimum to get stuck in.
        """
        X, m = self.design, len(self.y)
        z = X @ theta
        slope = sigmoid_slope(z)  # a(1 − a)
        H = (X.T * slope) @ X / m  # each sample's x is weighted by its own slope
        H = (H + H.T) / 2  # H is symmetric; this removes what rounding left in the last digit
        return self.scale * (H + self.penalty_hessian(theta))

    def penalty(self, theta: Array) -> Any:
        """(λ/2)‖w‖², which keeps the weights small and leaves b alone. With λ > 0 a minimum always exists."""
        w = theta * self.is_weight
        return np.vecdot(self.l2 * w, w) / 2  # vecdot is the dot product

    def penalty_gradient(self, theta: Array) -> Array:
        """λw"""
        w = theta * self.is_weight
        return self.l2 * w

    def penalty_hessian(self, theta: Array) -> Array:
        """λ on the diagonal, for each weight."""
        return self.l2 * np.diag(self.is_weight)

    def scores(self, theta: Any) -> Array:
        """z = wᵀx + b, for every sample."""
        return self.design @ checks.parameters(theta, self.size)

    def batch(self, rows: Any) -> Self:
        """The cost as these rows alone estimate it. Its penalty, `scale` and `m` stay those of the whole."""
        batch = copy(self)
        batch.design, batch.y = self.design[rows], self.y[rows]
        checks.not_empty(len(batch.y))
        return batch

    @property
    def X(self) -> Array:
        """The X that was given: `design` without its column of ones."""
        return self.design[:, :-1] if self.bias else self.design
