"""The fast solver, for ordinary data. It gives up unless its answer proves itself right.

Two things must be proved. That a minimum exists: on separated rows Newton's step always moves some score by 1
or more, so a smaller step proves that the classes overlap. And that it is the only one: the Hessian must be
well conditioned.
"""

import numpy as np

from lr_core.loop import Status, iterate
from lr_core.methods import Step
from lr_core.solver.guess import WIDE, UncheckedNewton, decrement, first_guess, no_worse_than_zero
from lr_core.solver.kernel import Kernel, ridge
from lr_core.solver.optimum import FAR, Deferred, Optimum, Tick, shift
from lr_core.solver.quasi_newton import BFGS, approach, approach_in_single_precision
from lr_core.solver.rank import well_conditioned
from lr_core.solver.scaling import unit
from lr_core.solver.separation import proves_separation
from lr_core.support.aliases import Array
from lr_core.support.blocks import design_columns
from lr_core.support.linear import spectrum
from lr_core.support.objective import Point

CENTRE_ROWS = 256  # the centre need only be among the data
NEWTON_STEPS = 40
SAMPLE_ROWS, SAMPLE_ROWS_PER_PARAMETER = 300, 3  # the larger is enough for a Hessian of full rank, as a rule
DEAR_SIZE, DEAR_WORK = 5, 1e6  # past both, in parameters and in multiplications, a Hessian is worth sparing

# Newton decrements, as shares of the cost. The distance to the minimum is about their square root.
NEAR = 1e-10  # the scores' moves are worth looking at
CLOSE = 1e-14  # one more step of Newton's, which squares the error, ends the work
APPROACHED = 0.05 * CLOSE  # BFGS can hand over to a single step of Newton's
FINISHED = 1e-20  # no further step is needed

# The most that a last step moves any score.
OVERLAP_MOVE = 0.5  # safely below the 1 that separation would give
LAST_MOVE = 2e-6  # small enough that the Hessian before the step serves for the standard errors
SETTLED_MOVE = 1e-7  # where no step of Newton's will follow
FINISHED_MOVE = 0.01  # once the decrement is FINISHED, what still moves is a far row of no weight


class _MaybeSeparated(Exception):
    """The cost has settled while some scores keep growing."""


def fast_optimum(X: Array, signs: Array, l2: float, bias: bool, tick: Tick) -> Optimum | None:
    """The optimum, or None if the data needs the robust solver."""
    m, d = X.shape
    some = X[:: 1 + m // CENTRE_ROWS]
    centre = np.add.reduce(some) / len(some) if bias else np.zeros(d)
    columns = design_columns(X, bias, centre)
    cost = Kernel(columns, signs, ridge(l2, d, len(columns)))
    try:
        theta, inverse = first_guess(cost, bias, tick)
        if cost.size > DEAR_SIZE and m * cost.size**2 > DEAR_WORK:
            if sample := _sample_if_wide(cost):
                theta, inverse = approach_in_single_precision(cost, theta, inverse, tick)
            here, step = approach(cost, theta, BFGS(inverse), FINISHED if sample else APPROACHED, tick)
            theta = step.taken_from(here.theta) if step else here.theta
            if sample and step and _proved_by_sample(cost, sample, here, centre):
                axes = Deferred(lambda: _inverse_axes(cost.hessian(theta)))
                return Optimum.unique(float(here.value - decrement(here, step) / 2), centre, theta, axes)
        return _by_newton(cost, theta, centre, tick)
    except (np.linalg.LinAlgError, _MaybeSeparated):
        return None


def _sample_if_wide(cost: Kernel) -> Kernel | None:
    """A few rows for each parameter, where a Hessian of all the rows is dear and theirs is much cheaper."""
    stride = cost.m // max(SAMPLE_ROWS, SAMPLE_ROWS_PER_PARAMETER * cost.size)
    if stride % 2 == 0:
        stride -= 1  # an odd one does not fall in step with rows that come in pairs
    return cost.every(stride) if cost.size >= WIDE and stride > 1 else None


def _proved_by_sample(cost: Kernel, sample: Kernel, here: Point, centre: Array) -> bool:
    """Whether a sample's Hessian proves all that the whole table's would.

    Every row adds to the Hessian, so a part of its sum can only overstate the decrement, and if the part has
    full rank then so has the whole. The proof of overlap holds for Newton's step on that part too: it reweights
    the sample's rows alone, until the residuals of all the rows balance.
    """
    share = sample.m / cost.m
    part = sample.hessian(here.theta) * share
    if proves_separation(cost, here) or not well_conditioned(part, centre):
        return False
    direction = np.linalg.solve(part, here.gradient)
    move = np.abs(direction @ sample.columns).max()
    # Along a nearly flat direction a tiny decrement can hide a long way, which the scores' moves still show.
    settled = here.gradient.dot(direction) < CLOSE * here.value and move * share < SETTLED_MOVE
    return settled and move < OVERLAP_MOVE


def _by_newton(cost: Kernel, theta: Array, centre: Array, tick: Tick) -> Optimum | None:
    def arrived(here: Point, step: Step | None) -> bool:
        assert step is not None
        left = decrement(here, step)
        if left > NEAR * here.value:
            return proves_separation(cost, here)
        move = np.abs(step.direction @ cost.columns).max()
        if move > OVERLAP_MOVE:
            raise _MaybeSeparated
        return left < CLOSE * here.value and move < (
            LAST_MOVE if left > FINISHED * here.value else FINISHED_MOVE
        )

    start = no_worse_than_zero(cost, theta, with_hessian=True)
    run = iterate(cost, UncheckedNewton(), start, NEWTON_STEPS, arrived, tick)
    here, step = run.points[-1], run.next_step
    if run.status != Status.CONVERGED or step is None:
        return None
    hessian = cost.hessian(here.theta)
    if not well_conditioned(hessian, centre):
        return None
    if proves_separation(cost, here):
        return _completely_separated(cost, here.theta, centre)
    value = float(here.value - decrement(here, step) / 2)
    return Optimum.unique(
        value, centre, step.taken_from(here.theta), Deferred(lambda: _inverse_axes(hessian))
    )


def _inverse_axes(hessian: Array) -> Array:
    """A with A Aᵀ = H⁻¹."""
    curvatures, axes = spectrum(hessian)
    return axes / np.sqrt(curvatures)


def _completely_separated(cost: Kernel, theta: Array, centre: Array) -> Optimum:
    """θ puts every row on its own side, so the cost falls to 0 along it."""
    return Optimum(
        value=0.0,
        centre=centre,
        centred=theta * max(1.0, FAR / cost.margins(theta).min()),
        centred_axes=Deferred(np.empty((cost.size, 0))),
        undetermined=np.zeros(cost.size, dtype=bool),
        unbounded=np.ones(cost.size, dtype=bool),
        direction=unit(shift(theta, -centre)),
        separating=tuple(range(len(centre))),
        status=Status.SEPARATED,
    )
