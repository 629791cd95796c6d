"""The careful way to the optimum, for separated data, repeated columns, far rows and extreme scales."""

import math

import numpy as np

from lr_core.arrays import Array
from lr_core.formulas import CrossEntropy
from lr_core.frame import EPSILON, Basis, Frame, unit
from lr_core.linear import spectrum
from lr_core.loop import Run, Status, iterate
from lr_core.methods import Newton
from lr_core.objective import Point, Tick
from lr_core.optimum import FAR, Optimum, shift
from lr_core.separation import Separation, find_separation


def _newton(cost: CrossEntropy, start: Array, tick: Tick) -> Run:
    """Newton's method, until its step moves no score or is lost in rounding."""

    def arrived(here: Point, step: Array) -> bool:
        promise = -(here.gradient @ step)
        if promise > 1e-16 * here.value:
            return False
        moves = np.abs(step @ cost.columns) / (1 + np.abs(here.theta @ cost.columns))
        return bool(moves.max() < (1e-9 if promise > 1e-22 * here.value else 1e-4))

    run = iterate(cost, cost.at, Newton(), cost.at(start, True), 100, arrived, tick)
    if run.status == Status.STALLED and abs(run.here.gradient @ run.step) < 1e-13 * run.here.value:
        run.status = Status.CONVERGED
    return run


def _past_far_rows(cost: CrossEntropy, here: Point, tick: Tick) -> Point:
    """A better point, if rows that cost nothing were holding Newton back.

    A row at 1e20 has such curvature that each step only adds 1 to its score. So fit without such rows.
    """
    near = np.zeros(cost.m, dtype=bool)
    theta = here.theta
    for _ in range(5):
        near |= cost.flip * (theta @ cost.columns) > -FAR
        if near.all() or not near.any():
            break
        theta = _newton(
            CrossEntropy(cost.columns[:, near], cost.flip[near], cost.penalty), here.theta, tick
        ).here.theta
        if (there := cost.at(theta)).value < here.value * (1 - 1e-13):
            return there
    return here


def _overlapping(frame: Frame, flip: Array, l2: float, tick: Tick) -> Optimum:
    """The minimum where one is known to exist."""
    basis = Basis(frame, l2)
    theta, scores = np.zeros(basis.rank), np.zeros(len(flip))
    value, status, axes = math.log(2), Status.CONVERGED, np.empty((0, 0))
    for _ in range(12 if basis.rank else 0):
        # Newton runs in coordinates where H is the identity, and they are renewed as H changes.
        theta = basis.whiten(scores) @ theta
        cost = CrossEntropy(frame.columns(basis.moving), flip, basis.penalty(basis.moving))
        run = _newton(cost, theta, tick)
        here = _past_far_rows(cost, run.here, tick) if frame.reach > 1e8 else run.here
        theta, value, status = here.theta, here.value, run.status if here is run.here else Status.MAX_STEPS
        scores = theta @ cost.columns
        del cost  # before the next copy of the table is made
        curvatures, axes = spectrum(run.here.hessian)
        axes /= np.sqrt(np.maximum(curvatures, EPSILON))
        if status != Status.MAX_STEPS and curvatures[0] > 1e-4:
            break
    nothing = np.zeros(frame.size, dtype=bool)
    axes = np.hstack([basis.moving @ axes, basis.idle / math.sqrt(l2)]) if l2 else basis.moving @ axes
    return Optimum(
        value=value,
        centre=frame.centre,
        centred=basis.moving @ theta / frame.spread,
        centred_axes=axes / frame.spread[:, None],
        undetermined=nothing if l2 else basis.undetermined,
        unbounded=nothing,
        status=status,
    )


def _separated(frame: Frame, flip: Array, found: Separation, tick: Tick) -> Optimum:
    """The infimum: the separated rows cost nothing in the limit, and the rest have a fit of their own."""
    rest = np.flatnonzero(~found.rows)
    if len(rest):
        best = _overlapping(frame.only(rest), flip[rest], 0.0, tick)
    else:
        every = np.ones(frame.size, dtype=bool)
        best = Optimum(0.0, frame.centre, np.zeros(frame.size), np.empty((frame.size, 0)), every, every)
    direction = found.direction / frame.spread
    start = best.centred * frame.spread
    margins, gains = (frame.columns(np.column_stack([start, found.direction])) * -flip)[:, found.rows]
    distance = max(0.0, ((FAR - margins) / gains).max())
    share = len(rest) / len(flip)
    return Optimum(
        value=best.value * share,
        centre=frame.centre,
        centred=best.centred + distance * direction,
        centred_axes=best.centred_axes / math.sqrt(share or 1.0),
        undetermined=frame.undetermined(frame.independent()[1]),
        unbounded=best.undetermined,
        direction=unit(shift(direction, -frame.centre)),
        separating=found.features,
        status=Status.SEPARATED,
    )


def careful_optimum(
    X: Array, flip: Array, l2: float, bias: bool, tick: Tick, proof: Optimum | None
) -> Optimum:
    """`proof`, if given, already puts every row on its own side."""
    frame = Frame(X, bias)
    known = None if proof is None else shift(proof.centred, frame.centre - proof.centre) * frame.spread
    found = None if l2 else find_separation(frame, flip, tick, known)
    return _separated(frame, flip, found, tick) if found else _overlapping(frame, flip, l2, tick)
