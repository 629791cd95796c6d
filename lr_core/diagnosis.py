"""Why a run went wrong, and how well a cost is conditioned."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from lr_core.arrays import Array
from lr_core.cost import LogisticCost
from lr_core.methods import GradientDescent, Method, Newton
from lr_core.minimize import Status, Trace

SKETCH_ROWS = 20_000  # enough to tell how the features are scaled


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
        at_zero = cost.hessian(np.zeros(cost.size))
        hessian = at_zero if cost.optimum.separated else cost.hessian(cost.optimum.theta)
        low, high = np.linalg.eigvalsh(hessian)[[0, -1]].tolist()
        safe = safe_rate(at_zero)
        X = cost.X[:: 1 + cost.m // SKETCH_ROWS]
        spread = X.std(axis=0)
        sizes = [*spread[spread > 0], *[1.0] * cost.bias] or [1.0]
        return cls(
            condition=high / low if low > 1e-15 * high else np.inf,
            stable_rate=2 / high if high else safe,
            safe_rate=safe,
            dependent=cost.l2 == 0 and _dependent(cost),
            unscaled=bool(max(sizes) > 5 * min(sizes) or np.any(np.abs(X.mean(axis=0)) > 3 * spread)),
        )


def _dependent(cost: LogisticCost) -> bool:
    origin = cost.X.mean(axis=0) * cost.bias
    blocks = (cost.X[i : i + 4096] - origin for i in range(0, cost.m, 4096))
    gram = sum((block.T @ block for block in blocks), np.zeros((len(origin), len(origin))))
    lengths = np.sqrt(np.diag(gram))
    if np.any(lengths <= 1e-14 * np.sqrt(cost.m) * np.abs(origin)):
        return True
    return bool(np.linalg.eigvalsh(gram / np.outer(lengths, lengths))[0] < 1e-14 * len(gram))


def gaps(cost: LogisticCost, trace: Trace) -> Array:
    """How far each iterate's cost is above the minimum (or infimum), down to what float64 can tell."""
    return np.maximum(trace.values - cost.optimum.value, 1e-16 * cost.total)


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
    gap, rate = gaps(cost, trace) / cost.total, getattr(method, "rate", None)
    if trace.status == Status.SEPARATED:
        if rate and rate < conditioning.safe_rate / 20 and gap[-1] > max(0.1, gap[0] / 2):
            return Trouble.RATE_TOO_SMALL  # it never got far enough for separation to matter
        return Trouble.OVERFITTING if _overfits(trace.values / cost.total, test_losses) else Trouble.SEPARABLE
    if isinstance(method, Newton) and not method.line_search and trace.status != Status.CONVERGED:
        if conditioning.dependent:
            return Trouble.REPEATED_COLUMN
        if trace.status != Status.MAX_STEPS or np.any(np.diff(gap) > 1e-9):
            return Trouble.NEWTON_FROM_AFAR
    if rate and trace.status != Status.CONVERGED:
        tail = gap[-max(2, len(gap) // 5) :]
        # Any rise condemns plain descent; the other methods are allowed their noise and their swings.
        allowed = 1e-9 if isinstance(method, GradientDescent) else 0.1
        bounces = np.any(np.diff(tail) > allowed / 100) and tail.mean() > allowed
        too_large = bounces or trace.status == Status.DIVERGED
        crawls = gap[-1] > 0.02 and gap[-1] > 0.02 * gap[0]
        if conditioning.unscaled and (too_large or crawls):
            return Trouble.UNSCALED
        if too_large and rate > conditioning.safe_rate / 100:
            return Trouble.RATE_TOO_LARGE
        if crawls and rate < conditioning.safe_rate / 20:
            return Trouble.RATE_TOO_SMALL
    if _overfits(trace.values / cost.total, test_losses):
        return Trouble.OVERFITTING
    return Trouble.REPEATED_COLUMN if conditioning.dependent else None


def _overfits(train: Array, test: Array | None) -> bool:
    """The test loss has turned back up, and stands well above the training cost."""
    return test is not None and bool(test[-1] > 1.25 * test.min() + 0.02 and test[-1] > 1.5 * train[-1])
