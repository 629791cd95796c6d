"""A run of Newton's method on a table whose Hessian float64 cannot hold.

Newton's path is the same in any coordinates. So where a large offset or nearly repeated columns would drown the
Hessian in rounding, the book's cost and loop run on a whitened copy of the table, and the run is translated back.
"""

from dataclasses import replace
from typing import Any

import numpy as np

from lr_core.cost import LogisticCost
from lr_core.loop import Arrived, Run, iterate
from lr_core.methods import Method, Step
from lr_core.solver.optimum import shift
from lr_core.solver.rank import well_conditioned
from lr_core.solver.scaling import ScaledTable
from lr_core.solver.stopping import is_plain_logistic
from lr_core.solver.whitening import Basis
from lr_core.support.aliases import Array, Progress
from lr_core.support.objective import Objective, Point, evaluate


def needs_whitening(objective: Any, method: Method) -> bool:
    """Never for a subclass: its own methods, which could hold anything, take only its own coordinates."""
    if not (method.uses_hessian and is_plain_logistic(objective)):
        return False
    return not well_conditioned(objective.hessian(np.zeros(objective.size)), np.zeros(objective.X.shape[1]))


class WhitenedCost(LogisticCost):
    """The same cost, in coordinates where its Hessian at zero is the identity. There its penalty is ½‖Pθ‖²."""

    def __init__(self, cost: LogisticCost) -> None:
        self.table = ScaledTable(cost.X, cost.bias)
        basis = Basis(self.table, cost.l2)
        basis.whiten(np.zeros(len(cost.y)))
        self.basis = np.hstack([basis.moving, basis.idle])
        self.inverse = np.linalg.inv(self.basis)
        columns = self.table.columns(self.basis)
        columns[basis.rank :] = 0.0
        super().__init__(columns.T, cost.y, cost.l2, bias=False)
        self.scale = cost.scale
        penalty = basis.penalty(self.basis)
        self.P = np.empty((0, self.size)) if penalty is None else penalty

    def penalty(self, theta: Array) -> Any:
        return np.square(theta @ self.P.T).sum(axis=-1) / 2

    def penalty_gradient(self, theta: Array) -> Array:
        return theta @ self.P.T @ self.P

    def penalty_hessian(self, theta: Array) -> Array:
        return self.P.T @ self.P

    def whitened(self, theta: Array) -> Array:
        return self.inverse @ (shift(theta, self.table.centre) * self.table.spread)

    def original(self, theta: Array) -> Array:
        """A θ, or a direction, in the cost's own coordinates."""
        return shift(self.basis @ theta / self.table.spread, -self.table.centre)

    def original_point(self, here: Point) -> Point:
        table = self.table
        gradient = here.gradient @ self.inverse * table.spread
        gradient[: table.d] += table.centre * gradient[table.d :].sum()
        return Point(self.original(here.theta), here.value, gradient)

    def original_step(self, step: Step) -> Step:
        return step._replace(direction=self.original(step.direction))


def iterate_whitened(
    objective: Objective, method: Method, here: Point, steps: int, arrived: Arrived, progress: Progress | None
) -> Run:
    """`iterate`, for an objective that `needs_whitening`."""
    assert isinstance(objective, LogisticCost)
    cost = WhitenedCost(objective)

    def arrived_in_original(point: Point, step: Step | None) -> bool:
        return arrived(cost.original_point(point), step and cost.original_step(step))

    run = iterate(
        cost, method, evaluate(cost, cost.whitened(here.theta)), steps, arrived_in_original, progress
    )
    points = [here, *map(cost.original_point, run.points[1:])]
    return replace(run, points=points, steps=list(map(cost.original_step, run.steps)), next_step=None)
