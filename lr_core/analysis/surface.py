"""The shape of a cost: its values on a grid, or along rays from its lowest point.

A grid cannot resolve a ravine a thousand times longer than it is wide. A convex cost rises along every ray from its
minimum, so rays that crowd along the ravine give smooth level curves at any condition number.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from lr_core.support.aliases import Array

Values = Callable[[Array], Array]  # a stack of points to a stack of values

TINY = 1e-300  # stands in for a rise of 0, whose logarithm is wanted
LEAST_CLIMB = 1e-12  # likewise for a level stretch of a ray, which is divided by
MOST_EXTRAPOLATION = 20  # gaps between places, inward from the first
THINNEST = 1e-14  # the least ratio of curvatures that the rays are crowded for

# Where a ray is measured, as shares of its length: closely near the centre, and evenly beyond.
_SHARES = np.concatenate([[0], np.geomspace(1e-5, 0.06, 13), np.linspace(0.1, 1, 15)])


@dataclass(frozen=True, eq=False)
class Slice:
    """The parameters `axes` vary, and the others stay where they are in `anchor`."""

    anchor: Array
    axes: tuple[int, ...]

    def thetas(self, points: Array) -> Array:
        thetas = np.tile(self.anchor, (*points.shape[:-1], 1))
        thetas[..., self.axes] = points
        return thetas

    def of(self, value: Values) -> Values:
        return lambda points: value(self.thetas(points))


def grid(value: Values, low: Array, high: Array, count: int) -> tuple[Array, Array]:
    """Evenly spread points of a box, indexed (…, second axis, first axis), and the value at each."""
    lines = [np.linspace(a, b, count) for a, b in zip(low, high, strict=True)]
    points = np.stack(np.meshgrid(*lines[::-1], indexing="ij")[::-1], axis=-1)
    return points, value(points)


def lowest(value: Values, low: Array, high: Array, guess: Array) -> Array:
    """A point inside the box that is about as low as any: the guess, or the best of a coarse grid."""
    margin = (high - low) / 100
    points = grid(value, low + margin, high - margin, 9)[0].reshape(-1, len(low))
    points = np.vstack([np.clip(guess, low + margin, high - margin), points])
    return points[np.argmin(value(points))]


@dataclass(frozen=True, eq=False)
class Rays:
    """Values along straight lines from `centre` to the walls of a box: `values` is (…rays, places on a ray)."""

    centre: Array
    ends: Array
    values: Array

    @classmethod
    def cast(cls, value: Values, centre: Array, directions: Array, low: Array, high: Array) -> "Rays":
        with np.errstate(divide="ignore"):
            room = np.where(directions > 0, high - centre, centre - low) / np.abs(directions)
        ends = directions * room.min(axis=-1, keepdims=True)
        return cls(centre, ends, value(centre + _SHARES[:, None] * ends[..., None, :]))

    @property
    def points(self) -> Array:
        return self.centre + _SHARES[:, None] * self.ends[..., None, :]

    def level(self, height: float) -> Array:
        """Where each ray reaches a height above the centre's, or meets the wall first.

        Interpolating the logarithms is exact both near the minimum (a parabola) and far from it (a line).
        """
        floor = self.values.flat[0]
        rise = np.log(np.maximum(np.maximum.accumulate(self.values[..., 1:], axis=-1) - floor, TINY))
        target, shares = np.log(height - floor), np.log(_SHARES[1:])
        after = np.clip((rise < target).sum(axis=-1), 1, len(shares) - 1)
        below, above = (np.take_along_axis(rise, (after + i)[..., None], -1)[..., 0] for i in (-1, 0))
        between = np.clip((target - below) / np.maximum(above - below, LEAST_CLIMB), -MOST_EXTRAPOLATION, 1)
        share = np.exp(shares[after - 1] + between * (shares[after] - shares[after - 1]))
        return self.centre + share[..., None] * self.ends


def sphere_to_level_set(hessian: Array) -> Array:
    """The matrix that takes a sphere to the shape of the quadratic's level sets."""
    curvatures, vectors = np.linalg.eigh(hessian)
    if not curvatures[-1] > 0:
        return np.eye(len(hessian))
    return (vectors / np.sqrt(np.maximum(curvatures / curvatures[-1], THINNEST))) @ vectors.T


def circle(count: int) -> Array:
    """A closed ring of unit vectors."""
    angles = np.linspace(0, 2 * np.pi, count)
    return np.column_stack([np.cos(angles), np.sin(angles)])


def rays_in_plane(value: Values, centre: Array, hessian: Array, low: Array, high: Array) -> Rays:
    """Rays all the way round in a plane: some evenly spread, some along the ravine, and one to each corner."""
    corners = np.array([low, [low[0], high[1]], high, [high[0], low[1]]]) - centre
    directions = np.vstack([circle(49)[1:], circle(61)[1:] @ sphere_to_level_set(hessian), corners])
    order = np.argsort(np.arctan2(directions[:, 1], directions[:, 0]))
    return Rays.cast(value, centre, directions[np.append(order, order[0])], low, high)


def rays_in_space(value: Values, centre: Array, hessian: Array, low: Array, high: Array) -> Rays:
    """Rays in every direction of three parameters, by latitude and longitude."""
    latitudes = np.linspace(0, np.pi, 17)[:, None, None]
    sphere = np.sin(latitudes) * np.pad(circle(29), ((0, 0), (0, 1))) + np.cos(latitudes) * [0, 0, 1]
    return Rays.cast(value, centre, sphere @ sphere_to_level_set(hessian), low, high)
