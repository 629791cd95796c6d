"""The minimum of the logistic cost, or the proof that there is none."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import count

import numpy as np

from lr_core.arrays import Array, Mask
from lr_core.formulas import CrossEntropy, curvature, design_columns, ridge
from lr_core.frame import EPSILON, Frame, triangle, unit
from lr_core.linear import spectrum
from lr_core.loop import Run, Status, iterate
from lr_core.methods import Newton
from lr_core.objective import Point, Progress
from lr_core.separation import Separation, find_separation

FAR = 30.0  # a separated row is left at least this far on its own side: its loss is below 1e-13
Tick = Callable[..., object]


@dataclass(frozen=True, eq=False)
class Optimum:
    """The best that a cost can do. On separated data `value` is the infimum, and θ a point far along."""

    value: float
    centre: Array
    centred: Array  # θ for the features less `centre`, which keeps its digits under a large offset
    centred_axes: Array
    undetermined: Mask  # the parameters that repeated or constant columns leave open
    unbounded: Mask  # the parameters that a separation leaves open
    direction: Array | None = None
    separating: tuple[int, ...] = ()
    status: Status = Status.CONVERGED

    @property
    def separated(self) -> bool:
        return self.status == Status.SEPARATED

    @property
    def theta(self) -> Array:
        return _shift(self.centred, -self.centre)

    @property
    def axes(self) -> Array:
        """A with A Aᵀ = H⁻¹, for the mean cost."""
        return _shift(self.centred_axes, -self.centre)

    def times(self, total: float) -> "Optimum":
        return replace(self, value=self.value * total)


def _shift(theta: Array, by: Array) -> Array:
    """The parameters that give the same scores once `by` is taken from the features."""
    theta = theta.copy()
    theta[len(by) :] += by @ theta[: len(by)]
    return theta


def _newton(cost: CrossEntropy, start: Array, steps: int, tolerance: float, tick: Tick | None) -> Run:
    """Newton's method, until the fall that it promises is nothing or a plane separates every row."""

    def arrived(here: Point, step: Array) -> bool:
        separates = cost.penalty is None and here.value * cost.m < 0.69  # no loss is as large as ln 2
        return separates or -(here.gradient @ step) <= tolerance**2 * here.value

    return iterate(cost, cost.at, Newton(), start, steps, arrived, tick)


def _warm_start(cost: CrossEntropy, tick: Tick | None) -> Array:
    """A rough fit to a tenth of the rows, where there are plenty. Otherwise zeros."""
    if cost.m >= 500 * cost.size + 2000:
        tenth = CrossEntropy(cost.columns[:, ::11].copy(), cost.flip[::11].copy(), cost.penalty)
        run = _newton(tenth, _warm_start(tenth, tick), 10, 0.02, tick)
        if run.status == Status.CONVERGED and np.abs(run.step @ tenth.columns).max() < 0.9:
            return run.here.theta + run.step
    return np.zeros(cost.size)


def _ordinary(X: Array, flip: Array, l2: float, bias: bool, tick: Tick | None) -> Optimum | None:
    """Plain Newton on centred features; None unless the result proves itself right."""
    m, d = X.shape
    sample = X[:: 1 + m // 256]
    centre = np.add.reduce(sample) / len(sample) if bias else np.zeros(d)
    cost = CrossEntropy(design_columns(X, bias, centre), flip, ridge(l2, d, bias))
    run = _newton(cost, _warm_start(cost, tick), 20, 1e-8, tick)
    if run.status != Status.CONVERGED:
        return None
    curvatures, axes = spectrum(run.here.hessian)
    diagonal = run.here.hessian.diagonal()
    rounding = np.square(100 * EPSILON * centre) + 1e-200
    well_posed = curvatures[0] > 1e-7 and (curvatures[0] * diagonal[:d] > rounding).all()
    # On separated data Newton's step always raises some score by 1 or more, so a small one proves overlap.
    if not (well_posed and np.abs(run.step @ cost.columns).max() < 1e-5):
        return None
    nothing = np.zeros(cost.size, dtype=bool)
    theta = run.here.theta + run.step
    return Optimum(run.here.value, centre, theta, axes / np.sqrt(curvatures), nothing, nothing)


def _whiten(frame: Frame, basis: Array, scores: Array, penalty: Array | None) -> Array:
    """A basis of the same span in which the Hessian at these scores is the identity."""
    weights = np.sqrt(np.maximum(curvature(scores), 1e-300) / len(scores))
    R = triangle((basis.T @ piece * weights[some] for some, piece in frame.pieces()), basis.shape[1])
    if penalty is not None:
        R = triangle([R.T, (penalty @ basis).T], basis.shape[1])
    return R


def _overlapping(frame: Frame, flip: Array, l2: float, tick: Tick) -> Optimum:
    """The minimum where one is known to exist, however awkward the columns are."""
    kept, idle = frame.independent()
    weights = np.eye(frame.d, frame.size) / frame.spread  # w, from the frame's parameters
    penalty = np.sqrt(l2) * weights if l2 else None
    # Of all the parameters that give the same scores, use those with the smallest ‖w‖.
    basis, spare = np.eye(frame.size)[:, kept], np.empty((frame.size, 0))
    if idle.size:
        Q, R = np.linalg.qr(weights @ idle)
        spare = np.linalg.solve(R.T, idle.T).T
        basis = basis - spare @ (Q.T @ weights @ basis)

    theta, scores = np.zeros(len(kept)), np.zeros(len(flip))
    value, status = float(np.log(2)), Status.CONVERGED
    for _ in range(12 if len(kept) else 0):
        # Newton runs in coordinates where H is the identity, and they are renewed as H changes.
        R = _whiten(frame, basis, scores, penalty)
        basis, theta = np.linalg.solve(R.T, basis.T).T, R @ theta
        cost = CrossEntropy(frame.columns(basis), flip, None if penalty is None else penalty @ basis)
        run = _polish(cost, theta, tick)
        theta, value = run.here.theta, run.here.value
        scores = theta @ cost.columns
        del cost
        curvatures, axes = spectrum(run.here.hessian)
        status = run.status
        if status != Status.MAX_STEPS and curvatures[0] > 1e-4:
            break
    centred = basis @ theta / frame.spread
    if len(kept):
        basis = basis @ axes / np.sqrt(np.maximum(curvatures, EPSILON))
    if l2:
        basis = np.hstack([basis, spare / np.sqrt(l2)])
    nothing = np.zeros(frame.size, dtype=bool)
    undetermined = nothing if l2 else frame.undetermined(idle)
    axes = basis / frame.spread[:, None]
    return Optimum(value, frame.centre, centred, axes, undetermined, nothing, status=status)


def _polish(cost: CrossEntropy, start: Array, tick: Tick) -> Run:
    """Newton's method, until its step moves no score or is lost in rounding."""

    def arrived(here: Point, step: Array) -> bool:
        promised = -(here.gradient @ step)
        if promised > 1e-16 * here.value:
            return False
        moves = np.abs(step @ cost.columns) / (1 + np.abs(here.theta @ cost.columns))
        return bool(moves.max() < (1e-9 if promised > 1e-22 * here.value else 1e-4))

    return iterate(cost, cost.at, Newton(), start, 100, arrived, tick)


def _separated(frame: Frame, flip: Array, found: Separation, tick: Tick) -> Optimum:
    """The infimum: the separated rows cost nothing in the limit, and the rest have a fit of their own."""
    rest = np.flatnonzero(~found.rows)
    if len(rest):
        best = _overlapping(Frame(frame.X, frame.bias, rest), flip[rest], 0.0, tick)
    else:
        everything = np.ones(frame.size, dtype=bool)
        best = Optimum(
            0.0, frame.centre, np.zeros(frame.size), np.empty((frame.size, 0)), everything, everything
        )
    direction = found.direction / frame.spread
    start = _shift(best.centred, frame.centre - best.centre) * frame.spread
    margins, gains = (frame.columns(np.column_stack([start, found.direction])) * -flip)[:, found.rows]
    distance = max(0.0, ((FAR - margins) / gains).max())
    share = len(rest) / len(flip)
    return Optimum(
        value=best.value * share,
        centre=best.centre,
        centred=best.centred + distance * _shift(direction, best.centre - frame.centre),
        centred_axes=best.centred_axes / np.sqrt(share or 1.0),
        undetermined=frame.undetermined(frame.independent()[1]),
        unbounded=best.undetermined,
        direction=unit(_shift(direction, -frame.centre)[:, None])[:, 0],
        separating=found.features,
        status=Status.SEPARATED,
    )


@np.errstate(all="ignore")
def find_optimum(X: Array, flip: Array, l2: float, bias: bool, progress: Progress | None = None) -> Optimum:
    """The optimum of the mean cost. The number of rounds is not known ahead, so `progress` gets a guess."""
    rounds = count(1)

    def tick(*_: int) -> None:
        if progress:
            done = next(rounds)
            progress(done, done + 5)

    m, d = X.shape
    best = _ordinary(X, flip, l2, bias, tick) if m > d else None
    if best is None:
        frame = Frame(X, bias, np.arange(m))
        found = None if l2 else find_separation(frame, flip, tick)
        best = _separated(frame, flip, found, tick) if found else _overlapping(frame, flip, l2, tick)
    if progress:
        done = next(rounds)
        progress(done, done)
    return best
