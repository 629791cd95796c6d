"""From likelihood to loss, and the squared error that might have been used in its place."""

from dataclasses import dataclass

import numpy as np

from lr_core.arrays import Array
from lr_core.cost import LogisticCost, loss, residual, sigmoid
from lr_core.metrics import score_blocks


def chances(z: Array, y: Array) -> Array:
    """p(yᵢ | xᵢ): the probability that the model gives to each sample's own label."""
    return sigmoid((2 * y - 1) * z)


def product(z: Array, y: Array) -> Array:
    """The likelihood, multiplied out as it is written. With enough samples it underflows to 0."""
    result = np.ones(z.shape[:-1])
    for i in range(0, len(y), 1000):
        if result.any():  # zero stays zero
            result *= np.prod(chances(z[..., i : i + 1000], y[i : i + 1000]), axis=-1)
    return result


def running_log10(z: Array, y: Array) -> Array:
    """log₁₀ of the product of the first 1, 2, … chances, as a sum, which never underflows."""
    return -np.cumsum(loss(z, y), axis=-1) / np.log(10)


def scientific(log_likelihood: Array) -> tuple[Array, Array]:
    """A likelihood as mantissa × 10^exponent, however far below float64's range it lies."""
    exponent, fraction = np.divmod(log_likelihood / np.log(10), 1)
    return 10**fraction, exponent


@dataclass(frozen=True)
class SquaredError:
    """The mean of (a − y)² on a cost's data. It is flat wherever the model is sure, whether right or wrong."""

    cost: LogisticCost

    def value(self, theta: Array) -> Array:
        blocks = score_blocks(theta.reshape(-1, self.cost.size), self.cost.design)
        means = [np.mean(residual(z, self.cost.y) ** 2, axis=-1) for z in blocks]
        return np.concatenate(means).reshape(theta.shape[:-1])

    def _parts(self, theta: Array) -> tuple[Array, Array, Array]:
        z = self.cost.scores(theta)
        return residual(z, self.cost.y), sigmoid(z) * sigmoid(-z), sigmoid(-z) - sigmoid(z)

    def gradient(self, theta: Array) -> Array:
        error, slope, _ = self._parts(theta)
        return 2 * (error * slope) @ self.cost.design / self.cost.m

    def hessian(self, theta: Array) -> Array:
        error, slope, bend = self._parts(theta)
        X = self.cost.design
        return 2 * (X.T * (slope * (slope + error * bend))) @ X / self.cost.m
