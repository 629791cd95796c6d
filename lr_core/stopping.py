"""When a run has arrived, and when it has run away."""

import numpy as np

from lr_core.arrays import Array
from lr_core.cost import LogisticCost
from lr_core.frame import EPSILON
from lr_core.linear import spectrum
from lr_core.loop import Run, Status
from lr_core.methods import Method
from lr_core.objective import Objective, Point

TOLERANCE = 1e-8


class CostRule:
    """The stopping rule for the logistic cost. No feature's unit or offset enters it."""

    def __init__(self, cost: LogisticCost, method: Method) -> None:
        self.total, self.optimum, self.exact_step = cost.total, cost.optimum, method.uses_hessian
        if self.optimum.separated:
            # Methods that choose their own step length stop at the infimum; descent shows the weights grow.
            adaptive = method.line_search or method.uses_hessian
            self.near = self.optimum.value + TOLERANCE * self.total if adaptive else -np.inf
            return
        # A large offset leaves fewer digits than the tolerance asks for: allow for what rounding hides.
        sizes = np.sort(np.abs(cost.columns[:, :: 1 + cost.m // 64]))
        rounding = 4 * EPSILON * sizes[:, sizes.shape[1] // 2]
        blur = min(rounding @ np.abs(self.optimum.theta), 1e-3)
        self.axes = self.optimum.axes / self.total
        self.limits = TOLERANCE + blur + rounding @ np.abs(self.optimum.axes)
        self.near = self.optimum.value * (1 + 1e-11 + blur) + self.total * TOLERANCE**2

    def arrived(self, here: Point, step: Array | None) -> bool:
        """Whether the slope is 0 along every axis, in units where the minimum's curvature is 1."""
        if here.value > self.near:
            return False
        return self.optimum.separated or bool((abs(here.gradient @ self.axes) <= self.limits).all())

    def verdict(self, run: Run) -> Status:
        if self.optimum.separated:
            return Status.SEPARATED
        if run.status == Status.STALLED and self.exact_step and run.here.value <= self.near:
            return Status.CONVERGED  # what is left of Newton's step is rounding
        if run.status != Status.CONVERGED and run.here.value > 1.5 * run.points[0].value:
            return Status.DIVERGED
        return run.status


class FunctionRule:
    """The stopping rule for any other function, whose stationary points may be maxima or saddles."""

    def __init__(self, objective: Objective) -> None:
        self.objective = objective

    def arrived(self, here: Point, step: Array | None) -> bool:
        """Whether the touching quadratic's stationary point is within the tolerance of θ."""
        reach = TOLERANCE * max(1.0, np.abs(here.theta).max())
        if step is not None and np.abs(step).max() > 1e3 * reach and np.abs(here.gradient).max() > 1e-5:
            return False
        size = len(here.theta)
        curvatures, axes = spectrum(np.reshape(self.objective.hessian(here.theta), (size, size)))
        slopes = np.abs(here.gradient @ axes) * np.abs(axes).max(axis=0)
        return bool((slopes <= reach * (np.abs(curvatures) + 1e-7 * np.abs(curvatures).max())).all())

    def verdict(self, run: Run) -> Status:
        first, last = run.points[0], run.here
        if run.status == Status.CONVERGED:
            # Far out on a function that levels off, the slope and the curvature can both underflow to 0.
            underflowed = last.value > first.value and not np.any(self.objective.hessian(last.theta))
            far = np.abs(last.theta).max() > 10 * (1 + np.abs(first.theta).max())
            return Status.DIVERGED if underflowed and far else run.status
        earlier = [point.value for point in run.points[:-1]]
        cycling = run.status == Status.MAX_STEPS and np.isclose(earlier, last.value, rtol=1e-6, atol=0).any()
        climbed = last.value > first.value + 10 * (1 + abs(first.value)) and not cycling
        left = np.abs(last.theta).max() > 1e6 * (1 + np.abs(first.theta).max())
        return Status.DIVERGED if climbed or left else run.status
