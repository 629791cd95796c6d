"""The quick way to the optimum of ordinary data. It gives up unless its answer proves itself right."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from lr_core.arrays import Array
from lr_core.formulas import CrossEntropy, design_columns, ridge
from lr_core.frame import EPSILON, unit
from lr_core.linear import spectrum
from lr_core.loop import Run, Status, iterate
from lr_core.methods import Memory, Method
from lr_core.objective import Point, Tick
from lr_core.optimum import FAR, Optimum, shift

CLOSE = 1e-14  # the fall that Newton's last step may still promise, as a share of the cost


class _Awkward(Exception):
    """The cost has settled while some scores keep growing."""


class _BareNewton(Method):
    """Newton's step with no care for a singular Hessian, since the result is checked afterwards."""

    line_search = uses_hessian = True

    def step(self, here: Point, memory: Memory) -> Array:
        return np.negative(np.linalg.solve(here.hessian, here.gradient))


@dataclass(frozen=True)
class _BFGS(Method):
    """Steps that need no new Hessian: an estimate of H⁻¹ is corrected by each change in the gradient."""

    hessian: Array
    line_search = True

    def begin(self, objective: Any) -> Memory:
        return Memory(last=None, inverse=np.linalg.inv(self.hessian))

    def step(self, here: Point, memory: Memory) -> Array:
        if memory.last is not None:
            s, y = here.theta - memory.last.theta, here.gradient - memory.last.gradient
            turn = np.eye(len(s)) - np.outer(s, y) / (s @ y)
            memory.inverse = turn @ memory.inverse @ turn.T + np.outer(s, s) / (s @ y)
        memory.last = here
        return -memory.inverse @ here.gradient


def _separates(cost: CrossEntropy, here: Point) -> bool:
    """Whether every row is on its own side, which is so if the losses add up to less than ln 2."""
    return cost.penalty is None and here.value * cost.m < 0.69


def _discriminant(cost: CrossEntropy, bias: bool) -> tuple[Array, Array]:
    """Fisher's linear discriminant, which is Newton's first step stretched, and a guess at H there."""
    origin = cost.at(np.zeros(cost.size), True)
    step = -np.linalg.solve(origin.hessian, origin.gradient)
    unexplained = max(1 + origin.gradient.dot(step), 0.1)  # 4 × the squared error of a straight-line fit
    theta = step / unexplained
    if bias:
        p = 0.5 - float(origin.gradient[-1])  # the share of class 1
        theta[-1] += math.log(p / (1 - p)) + (1 - 2 * p) / (2 * p * (1 - p))
    return theta, origin.hessian * unexplained


def _guess(cost: CrossEntropy, bias: bool, tick: Tick) -> tuple[Array, Array]:
    """A start, and roughly the Hessian there: from every eleventh row, where there are plenty."""
    if cost.m >= 1000 * cost.size + 10_000:
        few = CrossEntropy(cost.columns[:, ::11].copy(), cost.flip[::11].copy(), cost.penalty)
        try:
            if few.flip.min() < few.flip.max():
                start = _no_worse_than_zero(few, _guess(few, bias, tick)[0], True)
                run = iterate(few, few.at, _BareNewton(), start, 10, _rough, tick)
                if run.status == Status.CONVERGED and np.abs(run.step @ few.columns).max() < 0.9:
                    return run.here.theta + run.step, run.here.hessian
        except np.linalg.LinAlgError:
            pass  # a rare feature is constant on these rows
    return _discriminant(cost, bias)


def _rough(here: Point, step: Array) -> bool:
    return -here.gradient.dot(step) < 3e-4 * here.value


def _no_worse_than_zero(cost: CrossEntropy, theta: Array, second: bool) -> Point:
    here = cost.at(theta, second)
    return here if here.value < math.log(2) else cost.at(np.zeros(cost.size), second)


def _approach(cost: CrossEntropy, theta: Array, hessian: Array, tick: Tick) -> Array:
    """Come so close with gradients alone that Newton's method needs only one Hessian."""
    promises = [0.0]

    def arrived(here: Point, step: Array) -> bool:
        promises.append(-here.gradient.dot(step))
        # At the present rate, the promise after this step would be promises[-1]² / promises[-2].
        return _separates(cost, here) or promises[-1] ** 2 <= 0.05 * CLOSE * here.value * promises[-2]

    run = iterate(cost, cost.at, _BFGS(hessian), _no_worse_than_zero(cost, theta, False), 14, arrived, tick)
    return run.here.theta + run.step if run.status == Status.CONVERGED else run.here.theta


def _descend(cost: CrossEntropy, bias: bool, tick: Tick) -> Run:
    theta, hessian = _guess(cost, bias, tick)
    if cost.size > 5 and cost.m * cost.size**2 > 1e6:  # a Hessian costs several gradients
        theta = _approach(cost, theta, hessian, tick)

    def arrived(here: Point, step: Array) -> bool:
        promise = -here.gradient.dot(step)
        if promise > 1e-10 * here.value:
            return _separates(cost, here)
        # On separated data Newton's step raises some score by 1 or more, so a small step proves overlap.
        move = np.abs(step @ cost.columns).max()
        if move > 0.5:
            raise _Awkward
        return promise < CLOSE * here.value and move < (2e-6 if promise > 1e-20 * here.value else 0.01)

    return iterate(cost, cost.at, _BareNewton(), _no_worse_than_zero(cost, theta, True), 40, arrived, tick)


def quick_optimum(X: Array, flip: Array, l2: float, bias: bool, tick: Tick) -> Optimum | None:
    """Newton's method on centred features, or None if the data needs more care."""
    m, d = X.shape
    sample = X[:: 1 + m // 256]
    centre = np.add.reduce(sample) / len(sample) if bias else np.zeros(d)
    cost = CrossEntropy(design_columns(X, bias, centre), flip, ridge(l2, d, bias))
    try:
        run = _descend(cost, bias, tick)
    except (np.linalg.LinAlgError, _Awkward):
        return None
    if run.status != Status.CONVERGED:
        return None

    # No column may be nearly a mix of the others, or vary by little more than its own rounding.
    here = run.here
    curvatures, axes = spectrum(here.hessian)
    rounding = np.square(100 * EPSILON * centre) + 1e-200
    if not (curvatures[0] > 1e-7 and (curvatures[0] * here.hessian.diagonal()[:d] > rounding).all()):
        return None
    nothing = np.zeros(cost.size, dtype=bool)
    if not _separates(cost, here):
        value = float(here.value + here.gradient.dot(run.step) / 2)
        return Optimum(value, centre, here.theta + run.step, axes / np.sqrt(curvatures), nothing, nothing)

    margin = -(flip * (here.theta @ cost.columns)).max()
    direction = unit(shift(here.theta, -centre))
    far = here.theta * max(1.0, FAR / margin)
    return Optimum(
        0.0, centre, far, axes[:, :0], nothing, ~nothing, direction, tuple(range(d)), Status.SEPARATED
    )
