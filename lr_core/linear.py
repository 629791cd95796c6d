"""Solving H s = g for Newton's step, whatever the scale of each parameter."""

import numpy as np

from lr_core.arrays import Array
from lr_core.objective import Point

FLAT = 1e-14  # an eigenvalue below this share of the largest is rounding error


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
    """H⁻¹g.

    >>> solve(np.array([[4.0, 0.0], [0.0, -1.0]]), np.array([2.0, 3.0])).tolist()
    [0.5, -3.0]
    """
    curvatures = np.abs(_curvatures(hessian))
    if not curvatures.min() > FLAT * curvatures.max():
        raise Singular
    return _eliminate(hessian, gradient)


def solve_downhill(here: Point) -> Array:
    """H⁻¹g where H is a bowl. Elsewhere each curvature counts as upward, so minus the result descends."""
    curvatures = _curvatures(here.hessian)
    if curvatures[0] > FLAT * curvatures[-1]:
        return _eliminate(here.hessian, here.gradient)
    curvatures, axes = spectrum(here.hessian)
    curvatures, slopes = np.abs(curvatures), here.gradient @ axes
    floor = FLAT * curvatures.max()
    # A repeated column makes an axis with neither curvature nor slope: do not move along it.
    rounding = 1e-9 * np.abs(slopes).max() + 1e-13 * np.sqrt(min(abs(here.value), 1e8))
    level = (curvatures <= floor) & (np.abs(slopes) <= rounding)
    return axes @ (slopes / np.where(level, np.inf, np.maximum(curvatures, floor)))


def way_back(here: Point) -> Array:
    """A step for where there is no curvature to go by: to the origin if that is downhill, else −g."""
    return -here.theta if here.gradient @ here.theta > 0 else -here.gradient
