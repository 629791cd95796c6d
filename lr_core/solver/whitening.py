"""Whitening: coordinates in which the Hessian is the identity, so that rounding cannot spoil Newton's step."""

import numpy as np

from lr_core.logistic import sigmoid_slope
from lr_core.solver.rank import find_rank
from lr_core.solver.scaling import ScaledTable, triangle
from lr_core.support.aliases import Array

LEAST_WEIGHT = 1e-300  # of a row in the Hessian: never 0, or a far row's direction would be lost


class Basis:
    """A scaled table's parameters, split into directions that move the scores and directions that are idle.

    Of all the parameters that give the same scores, `moving` spans those with the smallest ‖w‖.
    """

    def __init__(self, table: ScaledTable, l2: float) -> None:
        self.table, self.l2 = table, l2
        independent, self.idle, self.undetermined = find_rank(table)
        self.rank = len(independent)
        self.moving = np.eye(table.size)[:, independent]
        if self.idle.size:
            Q, R = np.linalg.qr(self._weights(self.idle))
            self.idle = np.linalg.solve(R.T, self.idle.T).T
            self.moving -= self.idle @ (Q.T @ self._weights(self.moving))

    def _weights(self, directions: Array) -> Array:
        return (directions / self.table.spread[:, None])[: self.table.d]

    def penalty(self, directions: Array) -> Array | None:
        """The P for which the penalty is ½‖Pθ‖², for coordinates along these directions."""
        return np.sqrt(self.l2) * self._weights(directions) if self.l2 else None

    def whiten(self, scores: Array) -> Array:
        """Makes the Hessian at these scores the identity. Returns the map from old coordinates to new."""
        roots = np.sqrt(np.maximum(sigmoid_slope(scores), LEAST_WEIGHT) / len(scores))
        R = triangle((self.moving.T @ piece * roots[some] for some, piece in self.table.pieces()), self.rank)
        if (penalty := self.penalty(self.moving)) is not None:
            R = triangle([R.T, penalty.T], self.rank)
        self.moving[:] = np.linalg.solve(R.T, self.moving.T).T
        return R
