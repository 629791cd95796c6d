"""The quadratic that touches a function at a point: what Newton's method sees."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from lr_core.analysis.surface import circle
from lr_core.support.aliases import Array

NO_CURVATURE = 1e-7  # a run stops about 1e-8 from a flat stationary point, where less than this is left
DIGITS = 15  # that float64 holds


class Shape(StrEnum):
    MINIMUM = "minimum"
    MAXIMUM = "maximum"
    SADDLE = "saddle"
    FLAT = "flat"


def shape(hessian: Array) -> Shape:
    """What a stationary point with this Hessian is. FLAT: the second derivatives cannot tell."""
    low, high = np.linalg.eigvalsh(hessian)[[0, -1]]
    if low < -NO_CURVATURE:
        return Shape.SADDLE if high > NO_CURVATURE else Shape.MAXIMUM
    return Shape.MINIMUM if low > NO_CURVATURE else Shape.FLAT


@dataclass(frozen=True, eq=False)
class Quadratic:
    """q(θ + s) = f + gᵀs + ½ sᵀHs"""

    theta: Array
    f: float
    g: Array
    H: Array

    def value(self, thetas: Array) -> Array:
        s = thetas - self.theta
        return self.f + s @ self.g + 0.5 * np.sum(s @ self.H * s, axis=-1)

    def outline(self, vertex: Array, axes: tuple[int, ...], count: int = 66) -> Array:
        """The level curve through θ in the plane of two parameters: an ellipse round the vertex, or a hyperbola.

        Any other parameters follow the quadratic's own minimum. NaN parts a hyperbola's branches, and stands for
        the whole curve where H has no inverse.
        """
        nothing = np.full((count, 2), np.nan)
        try:
            widths, vectors = np.linalg.eigh(np.linalg.inv(self.H)[np.ix_(axes, axes)])
        except np.linalg.LinAlgError:
            return nothing
        centre = vertex[list(axes)]
        with np.errstate(all="ignore"):
            level = np.sum(((self.theta[list(axes)] - centre) @ vectors) ** 2 / widths)
            squares = level * widths
            if np.all(squares > 0):
                return centre + (circle(count) * np.sqrt(squares)) @ vectors.T
            t = np.append(np.linspace(-4, 4, count // 2 - 1), np.nan)[:, None]
            branch = np.where(squares > 0, np.cosh(t), np.sinh(t)) * np.sqrt(np.abs(squares))
            return centre + np.vstack([branch, -branch]) @ vectors.T


def correct_digits(thetas: Array, answer: Array) -> Array:
    """−log₁₀ of each iterate's relative distance from the answer, from 0 to the 15 that float64 holds."""
    error = np.abs(thetas - answer).max(axis=-1) / (np.abs(answer).max() or 1.0)
    return np.clip(-np.log10(np.maximum(error, 10.0**-DIGITS)), 0, DIGITS) + 0.0  # never −0
