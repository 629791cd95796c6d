"""What the player draws over a figure. A colour is the name of a role in player.css, or of a method.

Coordinates are (points, dimensions) for a mark that stays still and (steps, points, dimensions) for one that moves.
A moving mark glides from step to step unless it has `jumps=True`; NaN hides a point. A mark with `answer=True` waits
for Reveal, and a still one with `above=True` is drawn over the moving ones.
"""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lr_core.support.aliases import Array, Indices, Mask
from lr_explorer.drawing.scene import Spec


def pairs(*coordinates: ArrayLike) -> Array:
    """Points from their coordinates, which are broadcast against each other."""
    return np.stack(np.broadcast_arrays(*coordinates), axis=-1).astype(float)


def then_nothing(frames: Array) -> Array:
    """For a mark that belongs to a step, of which the last iterate has none."""
    return np.concatenate([frames, np.full((1, *frames.shape[1:]), np.nan)])


def _frames(at: ArrayLike) -> Array:
    """float32 stays so: it halves a crowd of moving points whose values are never read out."""
    return np.array(at, np.float32 if np.asarray(at).dtype == np.float32 else float, ndmin=3)


def path(at: Array, color: str, shape: str = "circle", **style: Any) -> Spec:
    """One point for each step: faint from end to end, and strong up to the current step."""
    look = {"color": color, "shape": shape, "width": 2.5, "size": 5.5, "dots": False, "labelAt": 1.0}
    return {"kind": "path", "at": np.asarray(at, float), **look, **style}


def line(at: ArrayLike, color: str, **style: Any) -> Spec:
    return {"kind": "line", "at": _frames(at), "color": color, "width": 2, **style}


def segments(starts: Array, ends: Array, color: str, **style: Any) -> Spec:
    """Separate strokes; with `arrow=True`, arrows."""
    both = np.stack(np.broadcast_arrays(starts, ends), axis=-2)
    return line(both.reshape(*both.shape[:-3], -1, both.shape[-1]), color, pairs=True, **style)


def points(at: ArrayLike, color: str, shape: str = "circle", size: float = 4, **style: Any) -> Spec:
    return {"kind": "points", "at": _frames(at), "color": color, "shape": shape, "size": size, **style}


def text(at: ArrayLike, label: str, color: str = "ink", **style: Any) -> Spec:
    return points(at, color, size=0, label=label, **style)


def highlight(at: Array, chosen: Mask, size: float) -> Spec:
    """Rings round the points that each step's row of `chosen` picks. Rows that repeat are sent once."""
    bits = np.packbits(chosen, axis=-1)
    new = np.append(True, np.any(bits[1:] != bits[:-1], axis=-1))
    rows = (np.cumsum(new) - 1).astype(np.uint32)
    look = {"color": "ink", "width": 1.3, "size": size}
    return {"kind": "highlight", "at": _frames(at), "bits": bits[new], "rows": rows, **look}


def weighted_sum(kind: str, across: Array, down: Array, weights: Array, ramp: Array, **style: Any) -> Spec:
    """A "field" or a "curve": Σ weights[step, t] · down[t, row] · across[t, column], read through `ramp`."""
    return {
        "kind": kind,
        "across": across,
        "down": down,
        "weights": weights,
        "ramp": ramp,
        "width": 3,
        **style,
    }


def handle(at: ArrayLike, label: str, gesture: Spec, quiet: bool = False) -> Spec:
    """Something to grab; a `quiet` one shows only when pointed at. A gesture that `rewinds` goes back to step 0."""
    return {"at": _frames(at), "label": label, "gesture": gesture, "quiet": quiet}


def targets(at: Array, ids: Indices) -> Spec:
    """Points that the viewer's tool can act on."""
    return {"at": _frames(at), "ids": ids.astype(np.uint32)}
