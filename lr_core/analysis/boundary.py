"""The straight decision boundary w·x + b = level, in a plane."""

import numpy as np

from lr_core.support.aliases import Array


def logit(probability: float) -> float:
    """The score at which the predicted probability is this."""
    return float(np.log(probability) - np.log1p(-probability))


def segment(w: Array, b: Array | float, low: Array, high: Array, level: float = 0.0) -> Array:
    """The boundary's two ends in a box, for one w or a stack; NaN where it misses the box or w is zero.

    It is found as a point and a direction, never as x₂ = f(x₁), so a vertical boundary is no special case.
    Class 1 lies to the left of the way from the first end to the second.

    >>> segment(np.array([2.0, 0.0]), -1.0, np.array([-1.0, -1.0]), np.array([1.0, 1.0]))
    array([[ 0.5,  1. ],
           [ 0.5, -1. ]])
    """
    centre, half = (low + high) / 2, (high - low) / 2
    with np.errstate(all="ignore"):
        normal = w * half  # in the box's own coordinates, which run from −1 to 1
        size = np.hypot(normal[..., :1], normal[..., 1:])
        normal = normal / size
        foot = normal * np.asarray(level - b - w @ centre)[..., None] / size
        along = normal[..., ::-1] * [1, -1]
        walls = np.stack([(-1 - foot) / along, (1 - foot) / along])
        enter, leave = walls.min(axis=0).max(axis=-1), walls.max(axis=0).min(axis=-1)
        ends = foot[..., None, :] + np.stack([enter, leave], axis=-1)[..., None] * along[..., None, :]
    return np.where((enter < leave)[..., None, None], centre + ends * half, np.nan)


def through(first: Array, second: Array, steepness: float) -> tuple[Array, float]:
    """The w of length `steepness`, and the b, whose boundary runs from one point to another."""
    along = second - first
    w = steepness * np.array([-along[1], along[0]]) / np.hypot(*along)
    return w, float(-w @ first)
