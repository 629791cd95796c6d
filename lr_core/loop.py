"""6. The loop in which every method runs: propose a step, see whether to stop, take the step."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum

import numpy as np

from lr_core.methods import Method, Step
from lr_core.support.aliases import Progress
from lr_core.support.linear import Singular
from lr_core.support.objective import Objective, Point, evaluate

SUFFICIENT_FALL = 1e-4  # a step must lower the cost by this share of what its slope predicts
ROUNDING = 1e-12  # a change below this share of the cost may be nothing but rounding error
FLATTER = 0.9  # there, a step is taken if it leaves at most this share of the slope
HOPELESS = 1e-20  # a step predicted to gain less than this share of the cost is not worth halving again


class Status(StrEnum):
    """How a run ended. The loop names what it can see, and training.py has the last word.

    The classes are separated if some θ puts no sample on the wrong side of its boundary, (2y − 1)θᵀx ≥ 0, and
    at least one clearly on the right side. Then 2θ costs less than θ, and 4θ less again: no minimum exists.
    """

    CONVERGED = "converged"  # it reached a place where the slope is zero
    MAX_STEPS = "max_steps"  # the steps ran out first
    DIVERGED = "diverged"  # it overflowed, or ended with a far higher cost than it began with
    SEPARATED = "separated"  # there is no minimum to reach
    SINGULAR = "singular"  # the Hessian has no inverse, so textbook Newton has no step
    STALLED = "stalled"  # no part of the step lowers the cost


# Whether to stop at a point, given the step that is proposed there, if there is one.
Arrived = Callable[[Point, Step | None], bool]


@dataclass
class Run:
    """Step k leads from point k to point k + 1, and `lengths[k]` is the share of it that was taken."""

    points: list[Point]
    steps: list[Step] = field(default_factory=list)
    lengths: list[float] = field(default_factory=list)
    status: Status = Status.MAX_STEPS
    next_step: Step | None = None  # proposed at the last point, and not taken


def iterate(
    cost: Objective,
    method: Method,
    here: Point,
    max_steps: int,
    arrived: Arrived,
    progress: Progress | None = None,
) -> Run:
    """Steps from `here` until the run has arrived, can go no further, or has taken `max_steps`."""
    run, memory = Run([here]), method.begin(cost)
    for done in range(max_steps + 1):
        try:
            step = run.next_step = method.step(cost, here, memory)
        except Singular:
            run.status = Status.CONVERGED if arrived(here, None) else Status.SINGULAR
            break
        if arrived(here, step):
            run.status = Status.CONVERGED
            break
        if done == max_steps:
            break

        if method.line_search:
            here, length = line_search(cost, here, step)
        else:
            here, length = evaluate(cost, step.taken_from(here.theta)), 1.0
        if length == 0 or not here.is_finite():
            run.status = Status.STALLED if length == 0 else Status.DIVERGED
            break

        run.points.append(here)
        run.steps.append(step)
        run.lengths.append(length)
        if progress:
            progress(done + 1, max_steps)
    return run


def line_search(cost: Objective, here: Point, step: Step) -> tuple[Point, float]:
    """Halves the step until the cost falls enough (Armijo's rule). A first reading can skip how.

    Returns the new point, and the share of the step that led there: 0 if no share would do.
    """
    length, whole_step = 1.0, step.rate * step.direction
    while True:
        change = length * whole_step
        predicted_fall = float(here.gradient @ change)
        if not 0 < predicted_fall < math.inf:
            return here, 0.0
        there = evaluate(cost, here.theta - change)
        fall = here.value - there.value
        if fall > SUFFICIENT_FALL * predicted_fall and there.is_finite():
            return there, length
        # Very near the minimum the fall is lost in the cost's rounding, but the slope still shows it.
        if (
            abs(fall) <= ROUNDING * abs(here.value)
            and abs(there.gradient @ change) <= FLATTER * predicted_fall
        ):
            return there, length
        if np.array_equal(there.theta, here.theta) or predicted_fall < HOPELESS * abs(here.value):
            return here, 0.0
        length /= 2
