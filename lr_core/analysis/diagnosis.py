"""Why a run went wrong, and how well a cost is conditioned."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from lr_core.cost import LogisticCost
from lr_core.loop import Status
from lr_core.methods import GradientDescent, Method
from lr_core.newton import Newton
from lr_core.solver.search import optimum_of
from lr_core.support.aliases import Array
from lr_core.training import Trace

LARGEST_CONDITION = 1e15  # past this, float64 cannot tell the smallest curvature from 0
UNEQUAL_SPREADS = 5  # features are unscaled if one spread is so many times another,
FAR_OFF_CENTRE = 3  # or if a mean lies so many spreads from 0

# Gaps are how far the mean cost is above its minimum.
LEAST_GAP = 1e-16  # the least that float64 can tell
REAL_RISE = 1e-9  # a gap, or a rise, that rounding cannot explain
NOISY_GAP = 0.1  # methods with noise or inertia may swing about below this gap
CRAWLING_GAP = 0.02  # a run crawls if it ends with this gap, and with this share of its first
HARDLY_BEGUN_GAP = 0.1  # on separated data, a run with this gap has not gone far enough for that to matter

# Rates, as shares of the safe rate.
TOO_SMALL_BELOW, TOO_LARGE_ABOVE = 1 / 20, 1 / 100

# Overfitting: the test loss has risen by this factor and this much more, and is so many times the training cost.
TEST_RISE, TEST_NOISE, TEST_OVER_TRAINING = 1.25, 0.02, 1.5


class Trouble(StrEnum):
    RATE_TOO_LARGE = "rate_too_large"
    RATE_TOO_SMALL = "rate_too_small"
    UNSCALED = "unscaled"
    NEWTON_FROM_AFAR = "newton_from_afar"
    SEPARABLE = "separable"
    REPEATED_COLUMN = "repeated_column"
    OVERFITTING = "overfitting"


def safe_rate(at_zero: Array) -> float:
    """A rate at which descent converges from any start, because no curvature exceeds that of the Hessian at zero."""
    return 1.9 / (float(np.linalg.eigvalsh(at_zero)[-1]) or 1.0)


@dataclass(frozen=True)
class Conditioning:
    """Of the Hessian at the minimum, or at zero where there is none."""

    condition: float  # λmax / λmin, which sets descent's speed; infinite past float64's precision
    stable_rate: float  # 2 / λmax: above it descent cannot settle
    safe_rate: float
    dependent: bool  # some column is a combination of others, and no penalty decides between them
    unscaled: bool  # the features' scales or offsets alone make the problem much harder

    @classmethod
    def of(cls, cost: LogisticCost) -> "Conditioning":
        optimum, at_zero = optimum_of(cost), cost.hessian(np.zeros(cost.size))
        hessian = at_zero if optimum.separated else cost.hessian(optimum.theta)
        low, high = np.linalg.eigvalsh(hessian)[[0, -1]].tolist()
        safe = safe_rate(at_zero)
        return cls(
            condition=high / low if low > high / LARGEST_CONDITION else np.inf,
            stable_rate=2 / high if high else safe,
            safe_rate=safe,
            dependent=bool(optimum.undetermined.any()),
            unscaled=_unscaled(cost),
        )


def _unscaled(cost: LogisticCost) -> bool:
    spreads = np.array([column.std() for column in cost.X.T])  # one at a time, with no copy of the table
    sizes = spreads[spreads > 0].tolist()
    if cost.bias or not sizes:
        sizes.append(1.0)  # the bias multiplies a column of ones
    off_centre = np.abs(cost.X.mean(axis=0)) > FAR_OFF_CENTRE * spreads
    return bool(max(sizes) > UNEQUAL_SPREADS * min(sizes) or off_centre.any())


def gaps(cost: LogisticCost, trace: Trace) -> Array:
    """How far each iterate's cost is above the minimum (or infimum), down to what float64 can tell."""
    return np.maximum(trace.values - optimum_of(cost).value, LEAST_GAP * cost.scale)


def first_within(gap: Array, tolerance: float) -> int | None:
    """The step from which the gap stays within the tolerance, if there is one."""
    outside = np.flatnonzero(gap > tolerance)
    step = int(outside[-1]) + 1 if len(outside) else 0
    return step if step < len(gap) else None


def diagnose(
    cost: LogisticCost,
    method: Method,
    trace: Trace,
    conditioning: Conditioning,
    test_losses: Array | None = None,
) -> Trouble | None:
    """The first thing to mend, if anything. `test_losses` is the mean loss on unseen data at each iterate."""
    gap, rate = gaps(cost, trace) / cost.scale, getattr(method, "rate", None)
    small_rate = rate is not None and rate < TOO_SMALL_BELOW * conditioning.safe_rate
    overfits = _overfits(trace.values / cost.scale, test_losses)
    if trace.status == Status.SEPARATED:
        if small_rate and gap[-1] > max(HARDLY_BEGUN_GAP, gap[0] / 2):
            return Trouble.RATE_TOO_SMALL
        return Trouble.OVERFITTING if overfits else Trouble.SEPARABLE
    if isinstance(method, Newton) and not method.line_search and trace.status != Status.CONVERGED:
        if conditioning.dependent:
            return Trouble.REPEATED_COLUMN
        if trace.status != Status.MAX_STEPS or np.any(np.diff(gap) > REAL_RISE):
            return Trouble.NEWTON_FROM_AFAR
    if rate and trace.status != Status.CONVERGED:
        overshoots = _bounces(method, gap) or trace.status == Status.DIVERGED
        crawls = gap[-1] > CRAWLING_GAP * max(1.0, gap[0])
        if conditioning.unscaled and (overshoots or crawls):
            return Trouble.UNSCALED
        if overshoots and rate > TOO_LARGE_ABOVE * conditioning.safe_rate:
            return Trouble.RATE_TOO_LARGE
        if crawls and small_rate:
            return Trouble.RATE_TOO_SMALL
    if overfits:
        return Trouble.OVERFITTING
    return Trouble.REPEATED_COLUMN if conditioning.dependent else None


def _bounces(method: Method, gap: Array) -> bool:
    """Whether the last fifth of the run rises anywhere by a hundredth of the gap that is allowed, and stays above it.

    Any rise condemns plain descent; the other methods are allowed their noise and their swings.
    """
    tail = gap[-max(2, len(gap) // 5) :]
    allowed = REAL_RISE if isinstance(method, GradientDescent) else NOISY_GAP
    return bool(np.any(np.diff(tail) > allowed / 100) and tail.mean() > allowed)


def _overfits(train: Array, test: Array | None) -> bool:
    if test is None:
        return False
    return bool(test[-1] > TEST_RISE * test.min() + TEST_NOISE and test[-1] > TEST_OVER_TRAINING * train[-1])
