"""7. `minimize`: a whole run, kept step by step, and the name for how it ended."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lr_core.analysis.operations import count_operations
from lr_core.loop import Status, iterate
from lr_core.methods import Method
from lr_core.solver.stopping import stopping_rule
from lr_core.solver.whitened_newton import iterate_whitened, needs_whitening
from lr_core.support import checks
from lr_core.support.aliases import Array, Progress
from lr_core.support.errors import InputError
from lr_core.support.objective import Objective, evaluate


@dataclass(frozen=True, eq=False)
class Trace:
    """A whole run, in which thetas[k + 1] = thetas[k] − lengths[k] · rates[k] · directions[k]."""

    # One row for each point. Row 0 is the start.
    thetas: Array
    values: Array
    gradients: Array
    work: Array  # the multiplications done so far

    # One row for each step.
    directions: Array
    rates: Array
    lengths: Array  # 1, unless a line search shortened the step
    batches: NDArray[np.int32] | None  # the samples that SGD used

    status: Status


@np.errstate(all="ignore")
def minimize(
    objective: Objective,
    method: Method,
    start: Any = None,
    steps: int = 200,
    progress: Progress | None = None,
) -> Trace:
    """Takes at most `steps` steps from `start` (zeros if None), calling `progress(done, steps)` after each.

    The objective is a LogisticCost, or anything else with the methods value, gradient and hessian.

    >>> from lr_core import LogisticCost, Newton
    >>> trace = minimize(LogisticCost([[1], [2], [3], [4]], [0, 1, 0, 1]), Newton())
    >>> str(trace.status), trace.values.round(4).tolist()
    ('converged', [0.6931, 0.5881, 0.5869, 0.5869, 0.5869])
    """
    checks.optimiser(method, Method)
    checks.whole(steps, "steps", least=0)
    here = evaluate(objective, checks.start(objective, start))
    if not here.is_finite():
        raise InputError("The objective or its gradient overflows at the start.")

    # A run cannot tell "no minimum exists" from "not there yet". So for the logistic cost, the rule asks the
    # solver whether there is a minimum, and where. That ends and names the run, and never steers a step.
    rule = stopping_rule(objective, method)
    if needs_whitening(objective, method):
        # Rare: rounding would spoil H on this table, so the same loop runs on a rescaled (whitened) copy of it.
        run = iterate_whitened(objective, method, here, steps, rule.arrived, progress)
    else:
        run = iterate(objective, method, here, steps, rule.arrived, progress)

    size, batches = len(here.theta), None
    if run.next_step and run.next_step.batch is not None:
        batches = np.array([step.batch for step in run.steps], np.int32).reshape(-1, len(run.next_step.batch))
    return Trace(
        thetas=np.array([point.theta for point in run.points]),
        values=np.array([point.value for point in run.points]),
        gradients=np.array([point.gradient for point in run.points]),
        work=count_operations(method, run, m=getattr(objective, "m", 1)),
        directions=np.array([step.direction for step in run.steps]).reshape(-1, size),
        rates=np.array([step.rate for step in run.steps], float),
        lengths=np.array(run.lengths),
        batches=batches,
        status=rule.status(run),
    )
