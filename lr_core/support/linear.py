"""Solving Hs = g for Newton's direction, whatever the unit of each parameter."""

import math
from typing import Any

import numpy as np

from lr_core.support.aliases import Array
from lr_core.support.objective import Point, is_cost_of_samples

FLAT = 1e-14  # a curvature below this share of the largest is rounding error

# A slope is rounding error if it is below this share of the steepest slope, plus this share of √(the cost).
SLOPE_ROUNDING, COST_ROUNDING = 1e-9, 1e-13
LARGEST_COST = 1e8  # a greater cost counts as this one there, or no slope would be believed far out

# The mean logistic cost is ln 2 at the origin and never negative. A Newton decrement (twice the fall that the
# parabola predicts) of more than this comes from a Hessian that has all but underflowed.
LARGEST_DECREMENT = 1e6


class Singular(ArithmeticError):
    """The Hessian has no inverse."""


def _balanced(hessian: Array) -> tuple[Array, Array]:
    """H scaled to a unit diagonal, so that a feature's unit has no say in what counts as flat."""
    scale = np.sqrt(np.abs(hessian.diagonal()))
    scale[scale == 0.0] = 1.0
    return hessian / scale / scale[:, None], scale


def _eliminate(hessian: Array, gradient: Array) -> Array:
    balanced, scale = _balanced(hessian)
    return np.linalg.solve(balanced, gradient / scale) / scale


def _curvatures(hessian: Array) -> Array:
    """Those of `spectrum`, which are found in a third of the time without its axes."""
    if not np.isfinite(hessian).all():
        return np.zeros(1)
    return np.asarray(np.linalg.eigvalsh(_balanced(hessian)[0]), float)


def spectrum(hessian: Array) -> tuple[Array, Array]:
    """Rising curvatures c and axes A with Aᵀ H A = diag(c), so that H⁻¹ = A diag(1/c) Aᵀ."""
    balanced, scale = _balanced(hessian)
    try:
        curvatures, axes = np.linalg.eigh(balanced)
    except np.linalg.LinAlgError:  # only an overflowed Hessian does this
        return np.zeros(len(scale)), np.eye(len(scale))
    return curvatures, axes / scale[:, None]


def solve(hessian: Array, gradient: Array) -> Array:
    """H⁻¹g. Raises Singular if H has no inverse.

    >>> solve(np.array([[4.0, 0.0], [0.0, -1.0]]), np.array([2.0, 3.0])).tolist()
    [0.5, -3.0]
    """
    curvatures = np.abs(_curvatures(hessian))
    if not curvatures.min() > FLAT * curvatures.max():
        raise Singular
    return _eliminate(hessian, gradient)


def downhill_direction(objective: Any, here: Point, hessian: Array) -> Array:
    """H⁻¹g wherever the function is a bowl, and elsewhere a direction whose step still goes down."""
    curvatures = _curvatures(hessian)
    if curvatures[0] > FLAT * curvatures[-1]:
        direction = _eliminate(hessian, here.gradient)
    else:
        direction = _with_every_curvature_upward(here, hessian)

    largest = LARGEST_DECREMENT * objective.scale if is_cost_of_samples(objective) else math.inf
    if 0 <= here.gradient @ direction < largest:
        return direction
    # There is no curvature to go by. Step to the origin if that is downhill, and otherwise follow the slope.
    return here.theta if here.gradient @ here.theta > 0 else here.gradient


def _with_every_curvature_upward(here: Point, hessian: Array) -> Array:
    curvatures, axes = spectrum(hessian)
    curvatures, slopes = np.abs(curvatures), here.gradient @ axes
    floor = FLAT * curvatures.max()
    # A repeated column makes an axis with neither curvature nor slope: do not move along it.
    rounding = SLOPE_ROUNDING * np.abs(slopes).max() + COST_ROUNDING * np.sqrt(
        min(abs(here.value), LARGEST_COST)
    )
    level = (curvatures <= floor) & (np.abs(slopes) <= rounding)
    return axes @ (slopes / np.where(level, np.inf, np.maximum(curvatures, floor)))
