"""The one loop that every method, and `fit`, runs in."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

import numpy as np

from lr_core.arrays import Array
from lr_core.linear import Singular
from lr_core.methods import Method
from lr_core.objective import NO_HESSIAN, Evaluate, Point, Progress


class Status(StrEnum):
    """How a run ended."""

    CONVERGED = "converged"
    MAX_STEPS = "max_steps"
    DIVERGED = "diverged"
    SEPARATED = "separated"
    SINGULAR = "singular"
    STALLED = "stalled"


# Whether to stop at a point, given the step proposed there (None if there is none).
Arrived = Callable[[Point, Any], bool]


@dataclass
class Run:
    """The record of a run. `here` is its last point, and `step` the step proposed there."""

    here: Point
    step: Any = None
    status: Status = Status.MAX_STEPS
    points: list[Point] = field(default_factory=list)
    lengths: list[float] = field(default_factory=list)
    batches: list[Any] = field(default_factory=list)

    def reach(self, here: Point) -> None:
        self.here = here
        self.points.append(here._replace(hessian=NO_HESSIAN) if here.hessian.size else here)


def finite(here: Point) -> bool:
    # An inf or a NaN survives any product, so this one looks at every number.
    return math.isfinite(here.value + here.theta.dot(here.gradient))


def line_search(at: Evaluate, here: Point, step: Array, second: bool) -> tuple[Point, float] | None:
    """Halve the step until the value falls by a fair share of what the slope promises (Armijo's rule)."""
    slope = float(here.gradient.dot(step))
    length = 1.0
    while -math.inf < slope < 0:
        there = at(here.theta + step, second)
        fall = here.value - there.value
        if fall > -1e-4 * slope and finite(there):
            return there, length
        # Near the minimum the fall is lost in the value's rounding, but the slope still shows it.
        if abs(fall) <= 1e-12 * abs(here.value) and abs(there.gradient @ step) <= -0.9 * slope:
            return there, length
        if np.array_equal(there.theta, here.theta) or -slope < 1e-20 * abs(here.value):
            break
        step, slope, length = step / 2, slope / 2, length / 2
    return None


def iterate(
    objective: Any,
    at: Evaluate,
    method: Method,
    here: Point,
    steps: int,
    arrived: Arrived,
    progress: Progress | None = None,
) -> Run:
    """Propose a step, see whether to stop, take the step; at most `steps` times."""
    memory = method.begin(objective)
    run = Run(here)
    run.reach(here)
    if not finite(here):
        run.status = Status.DIVERGED
        return run
    for done in range(steps + 1):
        try:
            run.step = step = method.step(here, memory)
        except Singular:
            run.status = Status.CONVERGED if arrived(here, None) else Status.SINGULAR
            break
        if arrived(here, step):
            run.status = Status.CONVERGED
            break
        if done == steps:
            break

        if not method.line_search:
            here, length = at(here.theta + step, method.uses_hessian), 1.0
            if not finite(here):
                run.status = Status.DIVERGED
                break
        elif found := line_search(at, here, step, method.uses_hessian):
            here, length = found
        else:
            run.status = Status.STALLED
            break

        run.reach(here)
        run.lengths.append(length)
        if hasattr(memory, "rows"):
            run.batches.append(memory.rows)
        if progress:
            progress(done + 1, steps)
    return run
