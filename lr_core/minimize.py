"""Run a method on an objective, and keep every step."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lr_core import checks
from lr_core.arrays import Array
from lr_core.conditioning import Whitened, ill_conditioned
from lr_core.cost import LogisticCost
from lr_core.errors import InputError
from lr_core.loop import Arrived, Run, Status, finite, iterate
from lr_core.methods import SGD, Method
from lr_core.objective import NO_HESSIAN, Objective, Point, Progress
from lr_core.stopping import CostRule, FunctionRule
from lr_core.work import count_work

__all__ = ["Status", "Trace", "minimize"]


@dataclass(frozen=True, eq=False)
class Trace:
    """A whole run. Row k of `thetas`, `values`, `gradients` and `work` is iterate k; row 0 is the start.

    Row k of `lengths` (the share of the proposed step that was taken) and of `batches` (the samples
    that SGD used) is the step from iterate k to iterate k + 1.
    """

    thetas: Array
    values: Array
    gradients: Array
    status: Status
    lengths: Array
    batches: NDArray[np.int32] | None
    work: Array


def _evaluate(objective: Objective, theta: Array, second: bool) -> Point:
    size = len(theta)
    try:
        return Point(
            theta,
            np.asarray(objective.value(theta), dtype=float).item(),
            np.array(objective.gradient(theta), dtype=float).reshape(size),
            np.array(objective.hessian(theta), dtype=float).reshape(size, size) if second else NO_HESSIAN,
        )
    except (OverflowError, ZeroDivisionError):  # Python's floats raise where NumPy's give inf
        return Point(theta, np.inf, np.full(size, np.nan), NO_HESSIAN)


def _run(
    objective: Objective,
    method: Method,
    start: Array,
    steps: int,
    arrived: Arrived,
    progress: Progress | None,
) -> Run:
    at = objective.at if isinstance(objective, LogisticCost) else partial(_evaluate, objective)
    here = at(start, method.uses_hessian)
    if not finite(here):
        raise InputError("The objective or its gradient overflows at the start.")
    if not (method.uses_hessian and isinstance(objective, LogisticCost) and ill_conditioned(objective)):
        return iterate(objective, at, method, here, steps, arrived, progress)

    cost = Whitened(objective)
    inside = cost.at(cost.enter(start), True)
    run = iterate(
        cost, cost.at, method, inside, steps, lambda at, step: arrived(cost.leave(at), step), progress
    )
    return replace(run, points=[here, *map(cost.leave, run.points[1:])])


@np.errstate(all="ignore")
def minimize(
    objective: Objective,
    method: Method,
    start: Any = None,
    steps: int = 200,
    progress: Progress | None = None,
) -> Trace:
    """Take at most `steps` steps from `start` (zeros if None), calling `progress(done, steps)` after each.

    >>> from lr_core import Newton
    >>> trace = minimize(LogisticCost([[1], [2], [3], [4]], [0, 1, 0, 1]), Newton())
    >>> str(trace.status), trace.values.round(4).tolist()
    ('converged', [0.6931, 0.5881, 0.5869, 0.5869, 0.5869])
    """
    if not isinstance(method, Method):
        raise InputError(
            "method must be an optimiser such as Newton(), not {value}.", value=repr(method)[:60]
        )
    if not all(hasattr(objective, name) for name in ("value", "gradient", "hessian")):
        raise InputError("The objective must have the methods value, gradient and hessian.")
    checks.whole(steps, "steps", least=0)
    size = getattr(objective, "size", None)
    if start is None and size is None:
        raise InputError("This objective does not say how many parameters it has, so it needs a start.")
    start = checks.parameters(np.zeros(size or 0) if start is None else start, size, "start")

    rule = CostRule(objective, method) if isinstance(objective, LogisticCost) else FunctionRule(objective)
    run = _run(objective, method, start, steps, rule.arrived, progress)

    m, lengths = getattr(objective, "m", 1), np.array(run.lengths)
    batches = None
    if isinstance(method, SGD):
        batches = np.array(run.batches, dtype=np.int32).reshape(-1, min(method.batch_size, m))
    thetas, values, gradients, _ = zip(*run.points, strict=True)
    return Trace(
        thetas=np.array(thetas),
        values=np.array(values),
        gradients=np.array(gradients),
        status=rule.verdict(run),
        lengths=lengths,
        batches=batches,
        work=count_work(method, m, len(start), lengths),
    )
