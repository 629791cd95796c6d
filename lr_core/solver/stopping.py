"""When a run of `minimize` has arrived, and when it has run away. docs/numerics.md has the rules in words."""

from typing import Any

import numpy as np

from lr_core.cost import LogisticCost
from lr_core.loop import Run, Status
from lr_core.methods import Method, Step
from lr_core.solver.optimum import Optimum
from lr_core.solver.scaling import EPSILON
from lr_core.solver.search import optimum_of
from lr_core.support.errors import InputError
from lr_core.support.linear import spectrum
from lr_core.support.objective import Objective, Point, evaluate, hessian_at

TOLERANCE = 1e-8

# For the logistic cost.
TYPICAL_ROWS = 64  # enough to tell the size of each feature's values
COST_ROUNDING = 1e-11  # a cost within this share of the minimum may be at it
MOST_SCORE_ROUNDING = 1e-3  # however large an offset, no more than this is forgiven
WORSE = 1.5  # a run that ends at this many times its starting cost has diverged

# For any other function.
CLEARLY = 1e3  # a cheap sign of being far from the end must miss the tolerance by this factor
CLEAR_SLOPE = 1e-5  # a long step is such a sign only where the slope is above this
LEVEL = 1e-7  # a curvature below this share of the largest counts as this share
CLIMBED, LEFT, FAR_OUT = 10, 1e6, 10  # in units of 1 + the starting value's, or the start's, size
SAME_VALUE = 1e-6  # a run that comes back to a value, within this share, is cycling


def stopping_rule(objective: Objective, method: Method) -> "CostRule | FunctionRule":
    """A subclass of LogisticCost keeps the logistic rule only if its own methods confirm the solver's optimum."""
    if isinstance(objective, LogisticCost) and _has_the_solvers_optimum(objective):
        return CostRule(objective, method)
    return FunctionRule(objective)


def confirmed_optimum(cost: LogisticCost) -> Optimum:
    """`cost.optimum`. The solver knows only the logistic cost, so it does not answer for another."""
    if not _has_the_solvers_optimum(cost):
        raise InputError("This cost has methods of its own, so only minimize can find its optimum.")
    return optimum_of(cost)


@np.errstate(all="ignore")
def _has_the_solvers_optimum(cost: LogisticCost) -> bool:
    return is_plain_logistic(cost) or CostRule(cost, Method()).confirmed_by(cost)


def is_plain_logistic(objective: Any) -> bool:
    """Whether this is the book's cost, with none of its methods replaced."""
    return type(objective) is LogisticCost and not any(map(callable, vars(objective).values()))


class CostRule:
    """The stopping rule for the logistic cost. No feature's unit or offset enters it."""

    def __init__(self, cost: LogisticCost, method: Method) -> None:
        self.optimum, self.scale, self.method = optimum_of(cost), cost.scale, method
        if self.optimum.separated:
            self.near = self.optimum.value + TOLERANCE * cost.scale
            return
        # A large offset leaves fewer digits than the tolerance asks for: allow for what rounding hides.
        sizes = np.sort(np.abs(cost.design[:: 1 + len(cost.y) // TYPICAL_ROWS]), axis=0)
        rounding = 4 * EPSILON * sizes[len(sizes) // 2]
        score_rounding = min(rounding @ np.abs(self.optimum.theta), MOST_SCORE_ROUNDING)
        axes = self.optimum.axes
        self.axes = axes / cost.scale
        self.limits = TOLERANCE + score_rounding + rounding @ np.abs(axes)
        self.near = self.optimum.value * (1 + COST_ROUNDING + score_rounding) + cost.scale * TOLERANCE**2

    def confirmed_by(self, objective: Objective) -> bool:
        there = evaluate(objective, self.optimum.theta)
        same_value = abs(there.value - self.optimum.value) <= self.near - self.optimum.value
        return same_value and (self.optimum.separated or self._is_level(there))

    def arrived(self, here: Point, step: Step | None) -> bool:
        if here.value > self.near:
            return False
        if self.optimum.separated:
            # Methods that choose their own step length stop at the infimum; descent shows the weights grow.
            return self.method.line_search or self.method.uses_hessian
        return self._is_level(here)

    def _is_level(self, here: Point) -> bool:
        """Whether the slope is 0 along every axis, in units where the minimum's curvature is 1."""
        return bool((abs(here.gradient @ self.axes) <= self.limits).all())

    def status(self, run: Run) -> Status:
        first, last = run.points[0], run.points[-1]
        if self.optimum.separated:
            return Status.SEPARATED
        if run.status == Status.STALLED and self.method.uses_hessian and last.value <= self.near:
            return Status.CONVERGED  # what is left of Newton's step is rounding
        if run.status != Status.CONVERGED and last.value > WORSE * first.value:
            return Status.DIVERGED
        return run.status


class FunctionRule:
    """The stopping rule for any other function, whose stationary points may be maxima or saddles."""

    def __init__(self, objective: Objective) -> None:
        self.objective = objective
        self.before: Point | None = None

    def arrived(self, here: Point, step: Step | None) -> bool:
        """Whether the touching quadratic's stationary point is within the tolerance of θ."""
        reach = TOLERANCE * max(1.0, np.abs(here.theta).max())
        before, self.before = self.before, here
        if step and _still_striding(here, step, reach):
            return False
        if step and before and _last_step_rules_it_out(before, here, reach):
            return False
        curvatures, axes = spectrum(hessian_at(self.objective, here.theta))
        slopes = np.abs(here.gradient @ axes) * np.abs(axes).max(axis=0)
        return bool((slopes <= reach * (np.abs(curvatures) + LEVEL * np.abs(curvatures).max())).all())

    def status(self, run: Run) -> Status:
        first, last = run.points[0], run.points[-1]
        distance = np.abs(last.theta).max() / (1 + np.abs(first.theta).max())
        if run.status == Status.CONVERGED:
            # Far out on a function that levels off, the slope and the curvature can both underflow to 0.
            underflowed = last.value > first.value and not hessian_at(self.objective, last.theta).any()
            return Status.DIVERGED if underflowed and distance > FAR_OUT else run.status
        earlier = [point.value for point in run.points[:-1]]
        came_back = np.isclose(earlier, last.value, rtol=SAME_VALUE, atol=0).any()
        cycling = run.status == Status.MAX_STEPS and came_back
        climbed = last.value > first.value + CLIMBED * (1 + abs(first.value)) and not cycling
        return Status.DIVERGED if climbed or distance > LEFT else run.status


# A Hessian is dear to build and to decompose, and these two spare it at almost every step.


def _still_striding(here: Point, step: Step, reach: float) -> bool:
    stride = step.rate * np.abs(step.direction).max()
    return bool(stride > CLEARLY * reach and np.abs(here.gradient).max() > CLEAR_SLOPE)


def _last_step_rules_it_out(before: Point, here: Point, reach: float) -> bool:
    """A step s changes the gradient by about Hs, and g·s = (H⁻¹g)·(Hs). So H⁻¹g is at least |g·s|/‖Hs‖₁ long."""
    s, change = here.theta - before.theta, here.gradient - before.gradient
    if not s.any():
        return True  # the answer at this very point was no
    return bool(abs(here.gradient @ s) > CLEARLY * reach * np.abs(change).sum())
