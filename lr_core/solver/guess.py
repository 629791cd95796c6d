"""Where the fast solver starts, and roughly the inverse of the Hessian there."""

import math
from typing import Any

import numpy as np

from lr_core.loop import Status, iterate
from lr_core.methods import Memory, Method, Step
from lr_core.solver.kernel import Kernel
from lr_core.solver.optimum import Tick
from lr_core.support.aliases import Array
from lr_core.support.objective import Point

STRIDE = 11  # a long table is first fitted on every eleventh row; a prime misses the patterns of sorted data
LONG_ROWS, LONG_ROWS_PER_PARAMETER = 10_000, 1000  # a table is long if it has their sum
ROUGH_STEPS, ROUGH_DECREMENT = 10, 3e-4  # the latter as a share of the cost: about a sample's own error
ROUGH_MOVE = 0.9  # Newton's step on separated rows always moves some score by 1 or more

WIDE = 16  # from this many parameters, a Hessian costs as much as several passes for a gradient
CORRELATION_ROWS = 300  # enough to see whether many features are correlated
CHANCE_CORRELATION = 1.3  # the most for the correlations' mean square, in units of what chance gives
LEAST_UNEXPLAINED = 0.1  # where the classes are nearly apart, Fisher's guess would be too bold


class UncheckedNewton(Method):
    """Newton's step with no care for a singular Hessian, since the result is checked afterwards."""

    line_search = uses_hessian = True

    def step(self, cost: Kernel, here: Point, memory: Memory) -> Step:
        direction: Any = np.linalg.solve(cost.hessian(here.theta), here.gradient)
        return Step(1.0, direction)


def decrement(here: Point, step: Step | None) -> float:
    assert step is not None  # the solver's methods always propose one
    return here.gradient.dot(step.direction)


def no_worse_than_zero(cost: Kernel, theta: Array, with_hessian: bool) -> Point:
    cost.with_hessian = with_hessian
    here = cost.at(theta)
    return here if here.value < math.log(2) else cost.at(np.zeros(cost.size))


def first_guess(cost: Kernel, bias: bool, tick: Tick) -> tuple[Array, Array]:
    """θ and H⁻¹: from a rough fit to some of the rows where there are plenty, and otherwise Fisher's."""
    if cost.m >= LONG_ROWS + LONG_ROWS_PER_PARAMETER * cost.size:
        try:
            if guess := _rough_fit(cost.every(STRIDE), bias, tick):
                return guess
        except np.linalg.LinAlgError:
            pass  # a rare feature is constant on these rows
    return _discriminant(cost, bias)


def _rough_fit(cost: Kernel, bias: bool, tick: Tick) -> tuple[Array, Array] | None:
    def arrived(here: Point, step: Step | None) -> bool:
        return decrement(here, step) < ROUGH_DECREMENT * here.value

    if cost.signs.min() == cost.signs.max():
        return None
    start = no_worse_than_zero(cost, first_guess(cost, bias, tick)[0], with_hessian=True)
    run = iterate(cost, UncheckedNewton(), start, ROUGH_STEPS, arrived, tick)
    theta, step = run.points[-1].theta, run.next_step
    if run.status == Status.CONVERGED and step and np.abs(step.direction @ cost.columns).max() < ROUGH_MOVE:
        inverse: Any = np.linalg.inv(cost.hessian(theta))
        return step.taken_from(theta), inverse
    return None


def _discriminant(cost: Kernel, bias: bool) -> tuple[Array, Array]:
    """Fisher's linear discriminant, which is Newton's first step stretched.

    At θ = 0 every a is ½, so the gradient and the Hessian need no exponential.
    """
    x = cost.columns
    gradient = x @ cost.signs / (-2 * cost.m)
    penalty = 0.0 if cost.penalty is None else cost.penalty.T.dot(cost.penalty)
    inverse: Any
    if cost.size >= WIDE and _uncorrelated(x):
        inverse = np.diag(1 / (np.diag(np.vecdot(x, x)) / (4 * cost.m) + penalty).diagonal())
    else:
        inverse = np.linalg.inv(x.dot(x.T) / (4 * cost.m) + penalty)
    direction = inverse @ gradient
    unexplained = max(1 - gradient.dot(direction), LEAST_UNEXPLAINED)  # 4 × a straight line's squared error
    theta = direction / -unexplained
    if bias:
        p = 0.5 - float(gradient[-1])  # the share of class 1
        theta[-1] += math.log(p / (1 - p)) + (1 - 2 * p) / (2 * p * (1 - p))
    return theta, inverse / unexplained


def _uncorrelated(columns: Array) -> bool:
    """Whether the Hessian's diagonal will do for the whole. A wrong answer costs time, and never accuracy."""
    some = columns[:, :: 1 + columns.shape[1] // CORRELATION_ROWS]
    size, rows = some.shape
    some = some / np.sqrt(np.vecdot(some, some))[:, None]
    correlations = some.dot(some.T)
    mean_square = (np.vdot(correlations, correlations) - size) / (size * (size - 1))
    return bool(mean_square < CHANCE_CORRELATION / rows)
