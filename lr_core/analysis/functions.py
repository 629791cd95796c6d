"""Plain functions of one or two variables, for Newton's method to work on. `value` also takes a stack."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.polynomial.polynomial import polyder, polyval, polyval2d

from lr_core.support.aliases import Array


@dataclass(frozen=True)
class Polynomial:
    """c₀ + c₁θ + c₂θ² + …"""

    coefficients: tuple[float, ...]

    def value(self, theta: Array) -> Array:
        return polyval(theta[..., 0], self.coefficients).astype(float)

    def gradient(self, theta: Array) -> Array:
        return polyval(theta, polyder(self.coefficients)).astype(float)

    def hessian(self, theta: Array) -> Array:
        return polyval(theta, polyder(self.coefficients, 2)).astype(float)[..., None]


@dataclass(frozen=True)
class Hyperbola:
    """√(1 + θ²): convex, yet Newton's step is θ := −θ³, which runs away from any |θ| > 1."""

    def value(self, theta: Array) -> Array:
        return np.hypot(1, theta[..., 0])

    def gradient(self, theta: Array) -> Array:
        return theta / np.hypot(1, theta)

    def hessian(self, theta: Array) -> Array:
        return np.hypot(1, theta)[..., None] ** -3


@dataclass(frozen=True)
class Polynomial2:
    """Σ coefficients[i][j] θ₁ⁱ θ₂ʲ"""

    coefficients: tuple[tuple[float, ...], ...]

    @cached_property
    def _tables(self) -> list[Array]:
        """The coefficients of f, ∇f and H. Each derivative adds a last axis, for its variable."""
        tables = [np.array(self.coefficients, float)]
        for _ in range(2):
            padded = np.pad(tables[-1], [(0, 1), (0, 1), (0, 0)][: tables[-1].ndim])
            tables.append(np.stack([polyder(padded[:, :-1], axis=0), polyder(padded[:-1], axis=1)], axis=-1))
        return tables

    def value(self, theta: Array) -> Array:
        return polyval2d(theta[..., 0], theta[..., 1], self._tables[0]).astype(float)

    def gradient(self, theta: Array) -> Array:
        return polyval2d(theta[0], theta[1], self._tables[1])

    def hessian(self, theta: Array) -> Array:
        return polyval2d(theta[0], theta[1], self._tables[2])


BOWL = Polynomial2(((0, 0, 2), (0, 2.4, 0), (1, 0, 0)))  # θ₁² + 2.4θ₁θ₂ + 2θ₂²
ROSENBROCK = Polynomial2(((1, 0, 100), (-2, 0, 0), (1, -200, 0), (0, 0, 0), (100, 0, 0)))
SADDLE = Polynomial2(((0, 0, -1, 0, 0.25), (0, 0, 0, 0, 0), (1, 0, 0, 0, 0)))  # θ₁² − θ₂² + θ₂⁴/4
