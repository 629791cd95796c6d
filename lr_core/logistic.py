"""1. One sample: from its score z to a probability, and from there to a loss.

A sample has features x and a label y, which is 0 or 1. Its score is z = wᵀx + b, which statistics texts
write as θᵀx. Each function takes one sample's numbers, or lists of them for many samples.

Above z = 37 the computer rounds a = σ(z) to exactly 1, and 1 − a would come out as 0. So where that matters
this file uses 1 − σ(z) = σ(−z), which keeps every digit.
"""

from typing import Any

import numpy as np

from lr_core.support.aliases import Array

SURE = 10  # above this score, subtracting 1 from a would lose five or more of its sixteen digits


@np.errstate(over="ignore", under="ignore")  # e⁻ᶻ may overflow to ∞, and 1/∞ = 0 is then the right answer
def sigmoid(z: Any) -> Array:
    """The prediction a = σ(z) = 1/(1 + e⁻ᶻ): the probability that y = 1. It is also written π = eᶻ/(1 + eᶻ).

    >>> sigmoid([-1000, 0, 1000]).tolist()
    [0.0, 0.5, 1.0]
    """
    z = np.asarray(z, dtype=float)
    return 1.0 / (1.0 + np.exp(-z))


def sigmoid_slope(z: Any) -> Array:
    """∂a/∂z = a(1 − a)

    >>> float(sigmoid_slope(0))
    0.25
    """
    z = np.asarray(z, dtype=float)
    a, one_minus_a = sigmoid(z), sigmoid(-z)
    return a * one_minus_a


def likelihood(z: Any, y: Any) -> Array:
    """p(y | x) = aʸ(1 − a)¹⁻ʸ: the probability that the model gives to the sample's own label.

    Training makes the product of these, over all the samples, as large as it can.

    >>> float(likelihood(2, 1).round(3)), float(likelihood(2, 0).round(3))
    (0.881, 0.119)
    """
    z, y = np.asarray(z, dtype=float), np.asarray(y, dtype=float)
    a, one_minus_a = sigmoid(z), sigmoid(-z)
    return a**y * one_minus_a ** (1 - y)


def loss(z: Any, y: Any) -> Array:
    """L = −ln p(y | x) = −y ln a − (1 − y) ln(1 − a)

    The logarithm turns the product of likelihoods into a sum, and the minus sign turns "largest" into
    "smallest". So the best weights are those with the least summed loss.

    Statistics texts gather the terms in y, and use a/(1 − a) = eᶻ and 1 − a = 1/(1 + eᶻ):
    L = −y ln(a/(1 − a)) − ln(1 − a) = −yz + ln(1 + eᶻ).

    >>> float(loss(0, 1).round(4)), float(loss(40, 0))
    (0.6931, 40.0)
    """
    z, y = np.asarray(z, dtype=float), np.asarray(y, dtype=float)
    ln_a, ln_one_minus_a = log_probabilities(z)
    return -y * ln_a - (1.0 - y) * ln_one_minus_a


def residual(z: Any, y: Any) -> Array:
    """dz = ∂L/∂z = a − y: how far the prediction is from the label. graph.py derives it.

    >>> float(residual(0, 1)), f"{residual(40, 1):.2e}"
    (-0.5, '-4.25e-18')
    """
    z, y = np.asarray(z, dtype=float), np.asarray(y, dtype=float)
    a = sigmoid(z)
    dz = a - y
    if (z > SURE).any():
        dz = np.where(y == 1, -sigmoid(-z), dz)  # a − 1 = −σ(−z), with no digit lost
    return dz


def log_probabilities(z: Array) -> tuple[Array, Array]:
    """ln a and ln(1 − a). They are worked out from z, since a may have rounded to 0 or 1, and ln 0 is −∞.

    A first reading can skip how. ln a = −ln(1 + e⁻ᶻ) = z − ln(1 + eᶻ), and of these two forms we take the one
    whose exponent is not positive, which cannot overflow. For ln(1 − a), put −z in place of z.
    """
    shared = np.log1p(np.exp(-np.abs(z)))  # log1p(t) is ln(1 + t)
    return np.minimum(z, 0.0) - shared, np.minimum(-z, 0.0) - shared
