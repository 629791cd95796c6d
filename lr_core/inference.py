"""Wald statistics: what the curvature at the minimum says about each parameter's uncertainty."""

import math
from statistics import NormalDist

import numpy as np

from lr_core import checks
from lr_core.arrays import Array


def standard_errors(axes: Array, m: int) -> Array:
    """√diag((m H)⁻¹), where H⁻¹ = axes axesᵀ for the mean cost."""
    return np.hypot.reduce(axes, axis=1, initial=0.0) / math.sqrt(m)


def two_sided(z: Array) -> Array:
    """The chance that a standard normal value is further from 0 than z.

    >>> two_sided(np.array([1.96])).round(3).tolist()
    [0.05]
    """
    return np.array([math.erfc(abs(value) / math.sqrt(2)) for value in z])


def wald_intervals(estimates: Array, errors: Array, level: float) -> Array:
    """estimate ± z·error, with z = 1.96 at the level 0.95."""
    checks.above_zero(level, "level")
    checks.fraction(level, "level")
    reach = -NormalDist().inv_cdf((1 - level) / 2) * errors
    return np.column_stack([estimates - reach, estimates + reach])
