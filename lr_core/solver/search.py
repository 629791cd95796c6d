"""Finds the optimum of the logistic cost: by the fast solver where that is safe, and by the robust one elsewhere."""

from dataclasses import replace
from itertools import count

import numpy as np

from lr_core.cost import LogisticCost
from lr_core.solver.fast import fast_optimum
from lr_core.solver.optimum import Optimum
from lr_core.solver.robust import robust_optimum
from lr_core.support.aliases import Array, Progress

ROUNDS_AHEAD = 5  # the number of rounds is not known, so `progress` is told that this many are left


@np.errstate(all="ignore")
def find_optimum(
    X: Array, y: Array, l2: float, bias: bool, fewest_features: bool = False, progress: Progress | None = None
) -> Optimum:
    """Of the mean cost. `fewest_features` asks that a separation be put down to as few as can be found."""
    rounds = count(1)

    def tick(*_: int, left: int = ROUNDS_AHEAD) -> None:
        if progress:
            done = next(rounds)
            progress(done, done + left)

    (m, d), signs = X.shape, 2 * y - 1
    best = fast_optimum(X, signs, l2, bias, tick) if m > d else None
    if best is None or (fewest_features and len(best.separating) > 1):
        best = robust_optimum(X, signs, l2, bias, tick, proof=best)
    tick(left=0)
    return best


def optimum_of(cost: LogisticCost) -> Optimum:
    """The minimum of a cost, or the infimum of separated data. It is found once, and kept with the cost."""
    # Not functools.cached_property: in Python 3.11 its one lock makes all costs wait for each other.
    design, l2, best = getattr(cost, "_solved", (None, None, None))
    if best is None or design is not cost.design or l2 != cost.l2:  # a batch starts as a copy of its cost
        best = find_optimum(cost.X, cost.y, cost.l2, cost.bias)
        best.centred_axes.get()  # now, or a second copy of the table would stay in memory
        best = replace(best, value=best.value * cost.scale)
        vars(cost)["_solved"] = cost.design, cost.l2, best
    return best
