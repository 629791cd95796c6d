"""Newton's method on a table whose Hessian float64 cannot hold.

Newton's path is the same in any coordinates. So where a large offset or nearly repeated columns would
drown the Hessian in rounding, the run takes place in better coordinates and is translated back.
"""

import numpy as np

from lr_core.arrays import Array
from lr_core.cost import LogisticCost
from lr_core.formulas import CrossEntropy
from lr_core.frame import Basis, Frame
from lr_core.linear import spectrum
from lr_core.objective import Point
from lr_core.optimum import shift


def ill_conditioned(cost: LogisticCost) -> bool:
    hessian = cost.at(np.zeros(cost.size), True).hessian
    return not (spectrum(hessian)[0][0] > 1e-6 and hessian.diagonal().min() > 1e-200)


class Whitened(CrossEntropy):
    """The same cost, in coordinates where its Hessian at zero is the identity."""

    def __init__(self, cost: LogisticCost) -> None:
        self.frame = Frame(cost.X, cost.bias)
        basis = Basis(self.frame, cost.l2)
        basis.whiten(np.zeros(cost.m))
        self.basis = np.hstack([basis.moving, basis.idle])
        self.inverse = np.linalg.inv(self.basis)
        columns = self.frame.columns(self.basis)
        columns[basis.rank :] = 0.0
        super().__init__(columns, cost.flip, basis.penalty(self.basis), cost.total)

    def enter(self, theta: Array) -> Array:
        """The cost's own θ, in these coordinates."""
        return self.inverse @ (shift(theta, self.frame.centre) * self.frame.spread)

    def leave(self, here: Point) -> Point:
        """A point's θ and gradient in the cost's own coordinates."""
        frame = self.frame
        gradient = here.gradient @ self.inverse * frame.spread
        gradient[: frame.d] += frame.centre * gradient[frame.d :].sum()
        return here._replace(
            theta=shift(self.basis @ here.theta / frame.spread, -frame.centre), gradient=gradient
        )
