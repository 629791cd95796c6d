"""The robust solver, for separated data, repeated columns, far rows and extreme scales."""

import math

import numpy as np

from lr_core.loop import Run, Status, iterate
from lr_core.methods import Step
from lr_core.newton import Newton
from lr_core.solver.guess import decrement
from lr_core.solver.kernel import Kernel
from lr_core.solver.optimum import FAR, Deferred, Optimum, Tick, shift
from lr_core.solver.rank import find_rank
from lr_core.solver.scaling import EPSILON, ScaledTable, unit
from lr_core.solver.separation import Separation, find_separation
from lr_core.solver.whitening import Basis
from lr_core.support.aliases import Array
from lr_core.support.linear import spectrum
from lr_core.support.objective import Point

NEWTON_STEPS, WHITENINGS, REFITS = 100, 12, 5  # each is far more than any table has been seen to need
STILL_WHITE = 1e-4  # if no curvature has fallen below this since the last whitening, the answer stands
FAR_REACH = 1e8  # a row so many spreads out can hold Newton back

# Newton decrements as shares of the cost, each with the most that the step may then move a score, relatively.
SMALL_DECREMENT, SMALL_MOVE = 1e-16, 1e-9
NO_DECREMENT, ROUNDED_MOVE = 1e-22, 1e-4  # the step is itself rounding error, so it is allowed more
UNSEEN_FALL = 1e-13  # a smaller share of the cost is lost in its rounding


def robust_optimum(
    X: Array, signs: Array, l2: float, bias: bool, tick: Tick, proof: Optimum | None
) -> Optimum:
    """`proof`, if given, already puts every row on its own side."""
    table = ScaledTable(X, bias)
    known = None if proof is None else shift(proof.centred, table.centre - proof.centre) * table.spread
    found = None if l2 else find_separation(table, signs, tick, known)
    return _separated(table, signs, found, tick) if found else _overlapping(table, signs, l2, tick)


def _newton(cost: Kernel, start: Array, tick: Tick) -> Run:
    """Newton's method, until its step moves no score or is lost in rounding."""

    def arrived(here: Point, step: Step | None) -> bool:
        assert step is not None
        left = decrement(here, step)
        if left > SMALL_DECREMENT * here.value:
            return False
        moves = np.abs(step.direction @ cost.columns) / (1 + np.abs(here.theta @ cost.columns))
        return bool(moves.max() < (SMALL_MOVE if left > NO_DECREMENT * here.value else ROUNDED_MOVE))

    cost.with_hessian = True
    run = iterate(cost, Newton(), cost.at(start), NEWTON_STEPS, arrived, tick)
    last = run.points[-1]
    if run.status == Status.STALLED and abs(decrement(last, run.next_step)) < UNSEEN_FALL * last.value:
        run.status = Status.CONVERGED
    return run


def _past_far_rows(cost: Kernel, here: Point, tick: Tick) -> Point | None:
    """A better point, if rows that cost nothing were holding Newton back.

    A row at 1e20 has such curvature that each step only adds 1 to its score. So fit without such rows.
    """
    near = np.zeros(cost.m, dtype=bool)
    theta = here.theta
    for _ in range(REFITS):
        near |= cost.margins(theta) < FAR
        if near.all() or not near.any():
            break
        without_far_rows = Kernel(cost.columns[:, near], cost.signs[near], cost.penalty)
        theta = _newton(without_far_rows, here.theta, tick).points[-1].theta
        if (there := cost.at(theta)).value < here.value * (1 - UNSEEN_FALL):
            return there
    return None


def _overlapping(table: ScaledTable, signs: Array, l2: float, tick: Tick) -> Optimum:
    """The minimum where one is known to exist."""
    basis = Basis(table, l2)
    theta, scores = np.zeros(basis.rank), np.zeros(len(signs))
    value, status, axes = math.log(2), Status.CONVERGED, np.empty((0, 0))
    for _ in range(WHITENINGS if basis.rank else 0):
        # Newton runs in coordinates where H is the identity, and they are renewed as H changes.
        theta = basis.whiten(scores) @ theta
        cost = Kernel(table.columns(basis.moving), signs, basis.penalty(basis.moving))
        run = _newton(cost, theta, tick)
        here, status = run.points[-1], run.status
        curvatures, axes = spectrum(cost.hessian(here.theta))
        axes /= np.sqrt(np.maximum(curvatures, EPSILON))
        if table.reach > FAR_REACH and (better := _past_far_rows(cost, here, tick)):
            here, status = better, Status.MAX_STEPS
        theta, value, scores = here.theta, here.value, here.theta @ cost.columns
        del cost  # before the next copy of the table is made
        if status != Status.MAX_STEPS and curvatures[0] > STILL_WHITE:
            break
    none = np.zeros(table.size, dtype=bool)
    axes = np.hstack([basis.moving @ axes, basis.idle / math.sqrt(l2)]) if l2 else basis.moving @ axes
    return Optimum(
        value=value,
        centre=table.centre,
        centred=basis.moving @ theta / table.spread,
        centred_axes=Deferred(axes / table.spread[:, None]),
        undetermined=none if l2 else basis.undetermined,
        unbounded=none,
        status=status,
    )


def _separated(table: ScaledTable, signs: Array, found: Separation, tick: Tick) -> Optimum:
    """The infimum: the separated rows cost nothing in the limit, and the rest have a fit of their own."""
    rest = np.flatnonzero(~found.rows)
    if len(rest):
        best = _overlapping(table.only(rest), signs[rest], 0.0, tick)
    else:
        every, no_axes = np.ones(table.size, dtype=bool), Deferred(np.empty((table.size, 0)))
        best = Optimum(0.0, table.centre, np.zeros(table.size), no_axes, undetermined=every, unbounded=every)
    direction = found.direction / table.spread
    start = best.centred * table.spread
    margins, gains = (table.columns(np.column_stack([start, found.direction])) * signs)[:, found.rows]
    distance = max(0.0, ((FAR - margins) / gains).max())
    share = len(rest) / len(signs)
    return Optimum(
        value=best.value * share,
        centre=table.centre,
        centred=best.centred + distance * direction,
        centred_axes=Deferred(best.centred_axes.get() / math.sqrt(share or 1.0)),
        undetermined=find_rank(table).undetermined,
        unbounded=best.undetermined,
        direction=unit(shift(direction, -table.centre)),
        separating=found.features,
        status=Status.SEPARATED,
    )
