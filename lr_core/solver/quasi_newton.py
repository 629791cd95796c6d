"""Steps that need no new Hessian (BFGS), for tables on which one costs several gradients."""

from dataclasses import dataclass

import numpy as np

from lr_core.loop import Status, iterate
from lr_core.methods import Memory, Method, Step
from lr_core.solver.guess import decrement, no_worse_than_zero
from lr_core.solver.kernel import Kernel
from lr_core.solver.optimum import Tick
from lr_core.solver.separation import proves_separation
from lr_core.support.aliases import Array
from lr_core.support.objective import Point

STEPS = 24  # a table that needs more is quicker by Newton's method
SINGLE_PRECISION_GOAL = 1e-14  # the decrement, as a share of the cost, below which float32 shows no way down
SINGLE_PRECISION_BYTES = 2**26  # for a larger table, the memory of another copy matters more than the time


@dataclass
class BFGS(Method):
    """θ := θ − B∇J. B starts as a guess at H⁻¹. Each step corrects it, and it is kept for the next run."""

    B: Array
    line_search: bool = True

    def begin(self, cost: Kernel) -> Memory:
        return Memory(before=None)

    def step(self, cost: Kernel, here: Point, memory: Memory) -> Step:
        if memory.before is not None:
            # The least change to B that takes the change in the gradient, c, to the step that caused it, s.
            s, c = here.theta - memory.before.theta, here.gradient - memory.before.gradient
            Bc, sc = self.B @ c, s @ c
            u = ((1 + c @ Bc / sc) * s / 2 - Bc) / sc
            self.B = self.B + np.array([s, u]).T @ np.array([u, s])  # suᵀ + usᵀ
        memory.before = here
        return Step(1.0, self.B @ here.gradient)


def approach(cost: Kernel, theta: Array, method: BFGS, goal: float, tick: Tick) -> tuple[Point, Step | None]:
    """The last point, and the step from it if that should leave a decrement below `goal` times the cost."""
    decrements = [0.0]

    def arrived(here: Point, step: Step | None) -> bool:
        decrements.append(decrement(here, step))
        # At the present rate, the decrement after this step would be decrements[-1]² / decrements[-2].
        return proves_separation(cost, here) or decrements[-1] ** 2 <= goal * here.value * decrements[-2]

    start = no_worse_than_zero(cost, theta, with_hessian=False)
    run = iterate(cost, method, start, STEPS, arrived, tick)
    return run.points[-1], run.next_step if run.status == Status.CONVERGED else None


def approach_in_single_precision(cost: Kernel, theta: Array, B: Array, tick: Tick) -> tuple[Array, Array]:
    """A better θ and B, from passes that read half the bytes; or the same ones, if that does not work out.

    float32 holds too few digits of the cost for a line search, so there is none.
    """
    if cost.columns.nbytes > SINGLE_PRECISION_BYTES:
        return theta, B
    single = Kernel(cost.columns.astype(np.float32), cost.signs.astype(np.float32), cost.penalty)
    method = BFGS(B, line_search=False)
    here, step = approach(single, theta, method, SINGLE_PRECISION_GOAL, tick)
    return (step.taken_from(here.theta), method.B) if step else (theta, B)
