"""Coordinates in which awkward data looks ordinary: no offsets, no units, no repeated columns."""

from collections.abc import Iterable, Iterator
from copy import copy
from typing import Any

import numpy as np

from lr_core.arrays import Array, Indices, Mask
from lr_core.errors import InputError
from lr_core.formulas import blocks, curvature, design_columns

EPSILON = float(np.finfo(float).eps)


def triangle(pieces: Iterable[Array], size: int) -> Array:
    """R with RᵀR = Σ piece pieceᵀ. It keeps twice as many digits as that sum would."""
    R: Any = np.empty((0, size))
    for piece in pieces:
        R = np.linalg.qr(np.hstack([R.T, piece]).T, mode="r")
    return R


def unit(columns: Array) -> Array:
    """Each column at length 1; a column of zeros stays."""
    largest = np.abs(columns).max(axis=0, initial=0.0)
    columns = columns / np.where(largest > 0, largest, 1.0)  # so that no square overflows
    return columns / np.maximum(np.linalg.norm(columns, axis=0), 1.0)


class Frame:
    """The rows of X, less each feature's median and over its typical distance from it.

    Unlike the mean and the standard deviation, these are not led astray by one far row.
    """

    def __init__(self, X: Array, bias: bool) -> None:
        self.X, self.bias, self.rows = X, bias, np.arange(len(X))
        self.d = X.shape[1]
        self.size = self.d + bias
        self.centre, self.spread = np.zeros(self.d), np.ones(self.size)
        self.noise = np.zeros(self.size)  # the rounding in each feature's values, over its spread
        self.reach = 1.0  # how many spreads out the furthest value lies
        for j in range(self.d):
            self.centre[j] = _quantile(X[:, j], 0.5) if bias else 0.0
            distances = np.abs(X[:, j] - self.centre[j])
            rounding = 2 * EPSILON * abs(self.centre[j])
            distances = distances[distances > rounding]
            if len(distances):
                self.spread[j] = _typical(distances, j)
                self.noise[j] = rounding / self.spread[j]
                self.reach = max(self.reach, distances.max() / self.spread[j])

    def only(self, rows: Indices) -> "Frame":
        """The same coordinates, for some of the rows."""
        part = copy(self)
        part.rows = rows
        return part

    def pieces(self) -> Iterator[tuple[slice, Array]]:
        """The samples in this frame, one in each column, a block at a time."""
        rounding = 2 * EPSILON * np.abs(self.centre)[:, None]
        for some in blocks(len(self.rows), 4096):
            piece = design_columns(self.X[self.rows[some]], self.bias, self.centre)
            piece[: self.d] *= np.abs(piece[: self.d]) > rounding
            yield some, piece / self.spread[:, None]

    def columns(self, basis: Array) -> Array:
        """The samples' coordinates along each column of `basis`."""
        columns = np.empty((basis.shape[1], len(self.rows)))
        for some, piece in self.pieces():
            columns[:, some] = basis.T @ piece
        return columns

    def blur(self, directions: Array) -> Array:
        """How far rounding may have moved a sample of length 1 along each direction."""
        return self.noise @ np.abs(directions) + 1e-13 * np.linalg.norm(directions, axis=0)

    def independent(self) -> tuple[Indices, Array]:
        """A largest set of independent parameters, and for each other one a change that moves no score."""
        R = triangle((unit(piece) for _, piece in self.pieces()), self.size) / np.sqrt(len(self.rows))
        _, lengths, axes = np.linalg.svd(R, full_matrices=False)
        axes = axes[lengths > self.blur(axes.T)]
        if len(axes) == self.size:
            return np.arange(self.size), np.empty((self.size, 0))
        kept = np.empty(len(axes), dtype=np.intp)
        for k in range(len(kept)):  # Gram-Schmidt, taking the column with most left of it each time
            kept[k] = np.linalg.norm(axes, axis=0).argmax()
            chosen = unit(axes[:, kept[k], None])
            axes = axes - chosen @ (chosen.T @ axes)
        kept.sort()
        dropped = np.setdiff1d(np.arange(self.size), kept)
        inverse = np.linalg.pinv(R[:, kept], rcond=0.0)
        idle = np.eye(self.size)[:, dropped]
        idle[kept] = -inverse @ R[:, dropped]
        doubt = np.outer(np.linalg.norm(inverse, axis=1), self.blur(idle))
        idle[kept] *= np.abs(idle[kept]) > np.minimum(doubt, 1e-3)
        return kept, idle

    def undetermined(self, idle: Array) -> Mask:
        """Which of the data's own parameters the given changes move."""
        moved = (idle != 0).any(axis=1)
        if self.bias:
            offsets = np.append(-self.centre, 1.0) / self.spread
            moved[-1] = (
                np.abs(offsets @ idle) > 10 * self.blur(idle) * (np.abs(offsets) @ (idle != 0))
            ).any()
            constant = (idle != 0).sum(axis=0) == 1
            moved[-1] |= (self.centre @ idle[:-1, constant]).any()
        return moved


def _quantile(values: Array, share: float) -> float:
    """A quantile that is one of the values."""
    k = int(share * (len(values) - 1))
    return float(np.partition(values, k)[k])


def _typical(distances: Array, column: int) -> float:
    middle, largest = _quantile(distances, 0.5), distances.max()
    if _quantile(distances, 0.75) > 1e4 * middle:  # values of every order of magnitude: none is an outlier
        middle = max(middle, 1e-6 * largest)
    if not (largest / middle < 1e100 and middle > 1e-305):
        raise InputError(
            "The values in column {column} of X are too extreme to compute with.", column=column + 1
        )
    return middle


class Basis:
    """A frame's parameters, split into directions that move the scores and directions that are idle.

    Of all the parameters that give the same scores, `moving` spans those with the smallest ‖w‖.
    """

    def __init__(self, frame: Frame, l2: float) -> None:
        self.frame, self.l2 = frame, l2
        kept, self.idle = frame.independent()
        self.rank, self.undetermined = len(kept), frame.undetermined(self.idle)
        self.moving = np.eye(frame.size)[:, kept]
        if self.idle.size:
            Q, R = np.linalg.qr(self._weights(self.idle))
            self.idle = np.linalg.solve(R.T, self.idle.T).T
            self.moving -= self.idle @ (Q.T @ self._weights(self.moving))

    def _weights(self, directions: Array) -> Array:
        return (directions / self.frame.spread[:, None])[: self.frame.d]

    def penalty(self, directions: Array) -> Array | None:
        """The penalty's matrix P, for coordinates along these directions."""
        return np.sqrt(self.l2) * self._weights(directions) if self.l2 else None

    def whiten(self, scores: Array) -> Array:
        """Make the Hessian at these scores the identity. Returns the map from old coordinates to new."""
        roots = np.sqrt(np.maximum(curvature(scores), 1e-300) / len(scores))
        R = triangle((self.moving.T @ piece * roots[some] for some, piece in self.frame.pieces()), self.rank)
        if (penalty := self.penalty(self.moving)) is not None:
            R = triangle([R.T, penalty.T], self.rank)
        self.moving[:] = np.linalg.solve(R.T, self.moving.T).T
        return R
