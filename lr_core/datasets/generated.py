"""Seeded data sets. RandomState's stream never changes, so a seed gives the same points in every release."""

from collections.abc import Callable

import numpy as np
from numpy.random import RandomState

from lr_core.support.aliases import Array
from lr_core.support.errors import InputError


def _overlapping(random: RandomState, y: Array) -> Array:
    """Two tilted clouds, so that the valley of the cost is tilted too."""
    return random.randn(len(y), 2) @ [[1.0, 0.6], [0.0, 0.7]] + np.outer(y - 0.5, [0.9, -0.45])


def _separable(random: RandomState, y: Array) -> Array:
    across, along = (2 * y - 1) * (0.25 + np.abs(random.randn(len(y)))), 1.2 * random.randn(len(y))
    return np.column_stack([across, along]) @ [[0.8, 0.6], [-0.6, 0.8]]


def _stretched(random: RandomState, y: Array) -> Array:
    return _overlapping(random, y) * [1, 12]


def _single(random: RandomState, y: Array) -> Array:
    return (random.randn(len(y)) + 2 * y + 1)[:, None]


def _ring(random: RandomState, y: Array) -> Array:
    angle, radius = random.uniform(0, 2 * np.pi, len(y)), np.abs(2 - 1.2 * y + 0.42 * random.randn(len(y)))
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


def _moons(random: RandomState, y: Array) -> Array:
    angle = random.uniform(0, np.pi, len(y))
    arcs = np.column_stack([np.cos(angle) - 0.5, np.sin(angle) - 0.25])
    return (1 - 2 * y)[:, None] * arcs + 0.26 * random.randn(len(y), 2)


# name: (the points for given labels, the share of class 1)
GENERATORS: dict[str, tuple[Callable[[RandomState, Array], Array], float]] = {
    "overlapping": (_overlapping, 0.5),
    "separable": (_separable, 0.5),
    "stretched": (_stretched, 0.5),
    "unbalanced": (_overlapping, 0.1),
    "single": (_single, 0.5),
    "ring": (_ring, 0.5),
    "moons": (_moons, 0.5),
}


def generate(name: str, samples: int = 100, seed: int = 0) -> tuple[Array, Array]:
    """X and y of a named set. Values have three decimals, so that what is shown is what is used.

    >>> X, y = generate("unbalanced", 50)
    >>> X.shape, int(y.sum())
    ((50, 2), 5)
    """
    if name not in GENERATORS:
        raise InputError(
            "There is no data set called {name}; choose from {names}.", name=name, names=", ".join(GENERATORS)
        )
    if samples < 2:
        raise InputError("A data set needs at least 2 samples, not {samples}.", samples=samples)
    points, share = GENERATORS[name]
    random = RandomState(seed)
    y = random.permutation(np.arange(samples) < max(1, round(share * samples))).astype(float)
    return points(random, y).round(3), y


def correlated(samples: int, features: int, seed: int = 0) -> tuple[Array, Array]:
    """Any number of features, correlated in pairs so that more are no worse conditioned, with noisy labels."""
    random = RandomState(seed)
    X = (
        0.4 * random.randn(samples, features)
        + 0.9 * random.randn(samples, features)[:, np.arange(features) // 2]
    )
    w = random.randn(features)
    z = X @ w
    return X, (1.5 * z / z.std() + random.logistic(size=samples) > 0).astype(float)
