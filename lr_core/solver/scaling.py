"""Coordinates in which awkward data looks ordinary, with no offsets and no units."""

from collections.abc import Iterable, Iterator
from copy import copy
from typing import Any

import numpy as np

from lr_core.support.aliases import Array, Indices
from lr_core.support.blocks import blocks, design_columns
from lr_core.support.errors import InputError

EPSILON = float(np.finfo(float).eps)
TIE = 1e-13  # values closer than this share of a feature's spread are one value
PIECE_ROWS = 4096

# Where the upper quartile of the distances is this many times their median, the values are of every order of
# magnitude and none is an outlier. The spread is then at least the given share of the largest.
MANY_MAGNITUDES, LEAST_SPREAD_SHARE = 1e4, 1e-6
MOST_SPREADS, LEAST_SPREAD = 1e100, 1e-305  # past these, squares overflow or digits are lost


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


class ScaledTable:
    """The rows of X, less each feature's median and over its typical distance from it.

    Unlike the mean and the standard deviation, these are not led astray by one far row.
    """

    def __init__(self, X: Array, bias: bool) -> None:
        self.X, self.bias, self.rows = X, bias, np.arange(len(X))
        self.d = X.shape[1]
        self.size = self.d + 1 if bias else self.d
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

    def only(self, rows: Indices) -> "ScaledTable":
        """The same coordinates, for some of the rows."""
        part = copy(self)
        part.rows = rows
        return part

    def pieces(self) -> Iterator[tuple[slice, Array]]:
        """The scaled samples, one in each column, a block at a time."""
        rounding = 2 * EPSILON * np.abs(self.centre)[:, None]
        for some in blocks(len(self.rows), PIECE_ROWS):
            piece = design_columns(self.X[self.rows[some]], self.bias, self.centre)
            features = piece[: self.d]
            features[np.abs(features) <= rounding] = 0.0
            yield some, piece / self.spread[:, None]

    def columns(self, basis: Array) -> Array:
        """The samples' coordinates along each column of `basis`."""
        columns = np.empty((basis.shape[1], len(self.rows)))
        for some, piece in self.pieces():
            columns[:, some] = basis.T @ piece
        return columns

    def tolerance(self, directions: Array) -> Array:
        """How far rounding may have moved a sample of length 1 along each direction."""
        return self.noise @ np.abs(directions) + TIE * np.linalg.norm(directions, axis=0)


def _quantile(values: Array, share: float) -> float:
    """A quantile that is one of the values."""
    k = int(share * (len(values) - 1))
    return float(np.partition(values, k)[k])


def _typical(distances: Array, column: int) -> float:
    middle, largest = _quantile(distances, 0.5), distances.max()
    if _quantile(distances, 0.75) > MANY_MAGNITUDES * middle:
        middle = max(middle, LEAST_SPREAD_SHARE * largest)
    if not (largest / middle < MOST_SPREADS and middle > LEAST_SPREAD):
        raise InputError(
            "The values in column {column} of X are too extreme to compute with.", column=column + 1
        )
    return middle
