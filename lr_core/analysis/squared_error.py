"""The squared error, which might have been used in place of the loss."""

from dataclasses import dataclass

import numpy as np

from lr_core.analysis.samples import score_blocks
from lr_core.cost import LogisticCost
from lr_core.logistic import residual, sigmoid, sigmoid_slope
from lr_core.support.aliases import Array


@dataclass(frozen=True)
class SquaredError:
    """The mean of (a − y)² on a cost's data. It is flat wherever the model is sure, whether right or wrong."""

    cost: LogisticCost

    def value(self, theta: Array) -> Array:
        """For one θ, or a stack."""
        X, y, m = self.cost.design, self.cost.y, self.cost.m
        sums = [(residual(z, y) ** 2).sum(axis=-1) for z in score_blocks(theta.reshape(-1, X.shape[1]), X)]
        return np.concatenate(sums).reshape(theta.shape[:-1]) / m

    def gradient(self, theta: Array) -> Array:
        """(2/m) Σ x(a − y)·a(1 − a). The last factor, which the loss's gradient lacks, makes the plateau."""
        X, y, m = self.cost.design, self.cost.y, self.cost.m
        z = X @ theta
        return X.T @ (2 * residual(z, y) * sigmoid_slope(z)) / m

    def hessian(self, theta: Array) -> Array:
        X, y, m = self.cost.design, self.cost.y, self.cost.m
        z = X @ theta
        slope = sigmoid_slope(z)
        slope_of_slope = slope * (sigmoid(-z) - sigmoid(z))  # a(1 − a)(1 − 2a)
        return 2 * (X.T * (slope**2 + residual(z, y) * slope_of_slope)) @ X / m
