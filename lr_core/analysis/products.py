"""The likelihood of many samples: as a product, which underflows, and as a sum of logarithms, which does not."""

import numpy as np

from lr_core.logistic import likelihood, loss
from lr_core.support.aliases import Array
from lr_core.support.blocks import blocks

FACTORS = 1000  # multiplied in at a time, so that the work ends soon after the product reaches 0


def product(z: Array, y: Array) -> Array:
    """∏ p(yᵢ | xᵢ), multiplied out as it is written. With enough samples it underflows to 0."""
    result = np.ones(z.shape[:-1])
    for rows in blocks(len(y), FACTORS):
        if result.any():
            result *= np.prod(likelihood(z[..., rows], y[rows]), axis=-1)
    return result


def running_log10(z: Array, y: Array) -> Array:
    """log₁₀ of the product of the first 1, 2, … likelihoods, as a sum, which never underflows."""
    return -np.cumsum(loss(z, y), axis=-1) / np.log(10)


def scientific(log_likelihood: Array) -> tuple[Array, Array]:
    """A likelihood as mantissa × 10^exponent, however far below float64's range it lies."""
    exponent, fraction = np.divmod(log_likelihood / np.log(10), 1)
    return 10**fraction, exponent
