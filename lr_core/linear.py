"""Solving H s = g for Newton's step, whatever the scale of each parameter."""

import numpy as np

from lr_core.arrays import Array
from lr_core.objective import Point

FLAT = 1e-14  # an eigenvalue below this share of the largest is rounding error


class Singular(ArithmeticError):
    """The Hessian has no inverse."""


def spectrum(hessian: Array) -> tuple[Array, Array]:
    """Curvatures c and axes A with Aᵀ H A = diag(c), so that H⁻¹ = A diag(1/c) Aᵀ.

    H is first scaled to a unit diagonal, so a feature's unit has no say in what counts as flat.
    """
    scale = np.sqrt(np.abs(hessian.diagonal()))
    scale[scale == 0.0] = 1.0
    try:
        curvatures, axes = np.linalg.eigh(hessian / scale / scale[:, None])
    except np.linalg.LinAlgError:  # only an overflowed Hessian does this
        return np.zeros(len(scale)), np.eye(len(scale))
    return curvatures, axes / scale[:, None]


def solve(hessian: Array, gradient: Array) -> Array:
    """H⁻¹g.

    >>> solve(np.array([[4.0, 0.0], [0.0, -1.0]]), np.array([2.0, 3.0])).tolist()
    [0.5, -3.0]
    """
    curvatures, axes = spectrum(hessian)
    if not np.abs(curvatures).min() > FLAT * np.abs(curvatures).max():
        raise Singular
    return axes @ (gradient @ axes / curvatures)


def solve_downhill(here: Point) -> Array:
    """H⁻¹g where H is a bowl. Elsewhere each curvature counts as upward, so minus the result descends."""
    curvatures, axes = spectrum(here.hessian)
    slopes = here.gradient @ axes
    if not curvatures[0] > FLAT * curvatures[-1]:
        curvatures = np.abs(curvatures)
        floor = FLAT * curvatures.max()
        # A repeated column makes an axis with neither curvature nor slope: do not move along it.
        rounding = 1e-9 * np.abs(slopes).max() + 1e-13 * np.sqrt(min(abs(here.value), 1e8))
        level = (curvatures <= floor) & (np.abs(slopes) <= rounding)
        curvatures = np.where(level, np.inf, np.maximum(curvatures, floor))
    return axes @ (slopes / curvatures)


def way_back(here: Point) -> Array:
    """A step for where there is no curvature to go by: to the origin if that is downhill, else −g."""
    return -here.theta if here.gradient @ here.theta > 0 else -here.gradient
