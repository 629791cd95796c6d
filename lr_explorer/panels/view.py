"""What of an experiment is drawn: which parameters, which features, and how many rows."""

import numpy as np

from lr_core import LogisticCost
from lr_core.datasets.features import most_correlated
from lr_core.support.aliases import Indices
from lr_explorer.experiment import Experiment, Run

SURFACE_CELLS = 60_000  # rows × parameters beyond which a surface is drawn from a sample
SURFACE_ROWS = 2_000  # but never from fewer rows than this, nor more than five times as many
MOVING_POINTS = 120_000  # steps × points for one mark that moves; beyond it, fewer points are drawn


def sample_rows(count: int, most: int) -> Indices:
    """All the rows, or a seeded sample of them in their order."""
    if count <= most:
        return np.arange(count)
    return np.sort(np.random.default_rng(0).choice(count, most, replace=False))


def point_budget(run: Run, most: int) -> int:
    """How many points a moving mark can afford on this run."""
    return int(np.clip(MOVING_POINTS // (run.last + 1), 8, most))


def rows_of_both_classes(cost: LogisticCost, most: int) -> Indices:
    """`sample_rows`, with one of each class however rare it is."""
    rows = sample_rows(cost.m, most)
    if len(rows) < cost.m:
        rows[:2] = np.argmin(cost.y), np.argmax(cost.y)
    return rows


def surface_cost(e: Experiment) -> LogisticCost:
    """The cost from which surfaces are drawn: on a large table, that of a sample."""
    cost = e.cost
    most = int(np.clip(SURFACE_CELLS // cost.size, SURFACE_ROWS, 5 * SURFACE_ROWS))
    if cost.m <= most:
        return cost

    def sampled() -> LogisticCost:
        rows = rows_of_both_classes(cost, most)
        return LogisticCost(cost.X[rows], cost.y[rows], cost.l2, bias=cost.bias)

    return e.problem_cache.get("surface cost", sampled)


def surface_axes(e: Experiment) -> tuple[int, ...]:
    """The parameters that a surface is drawn over."""
    if e.settings.axes:
        return e.settings.axes
    if e.cost.size == 1:
        return (0,)
    if e.settings.repeat:
        return 0, e.cost.X.shape[1] - 1
    best = _best_features(e)
    return best if len(best) == 2 else (0, 1)


def listed_parameters(e: Experiment) -> list[int]:
    """The parameters whose numbers are shown: the surface's two, and the bias."""
    return sorted({*surface_axes(e), e.cost.size - 1} if e.cost.bias else set(surface_axes(e)))


def shown_features(e: Experiment) -> tuple[int, ...]:
    """The features that the data is drawn over."""
    return e.settings.shown or _best_features(e)


def _best_features(e: Experiment) -> tuple[int, ...]:
    """Of more than two features, the two that show the classes best."""
    X, y = e.problem.data.X, e.problem.data.y
    if X.shape[1] <= 2:
        return tuple(range(X.shape[1]))

    def compute() -> tuple[int, ...]:
        rows = sample_rows(len(y), SURFACE_ROWS)
        return most_correlated(X[rows], y[rows])

    return e.problem_cache.get("best features", compute)
