"""Find the optimum of the mean cost: quickly where that is safe, and carefully elsewhere."""

from itertools import count

import numpy as np

from lr_core.arrays import Array
from lr_core.careful import careful_optimum
from lr_core.objective import Progress
from lr_core.optimum import Optimum
from lr_core.quick import quick_optimum


@np.errstate(all="ignore")
def find_optimum(
    X: Array, flip: Array, l2: float, bias: bool, explain: bool = False, progress: Progress | None = None
) -> Optimum:
    """`explain` asks that a separation be put down to as few features as can be found.

    The number of rounds is not known ahead, so the total that `progress` gets is a guess until the end.
    """
    rounds = count(1)

    def tick(*_: int, left: int = 5) -> None:
        if progress:
            done = next(rounds)
            progress(done, done + left)

    m, d = X.shape
    best = quick_optimum(X, flip, l2, bias, tick) if m > d else None
    if best is None or (explain and len(best.separating) > 1):
        best = careful_optimum(X, flip, l2, bias, tick, best)
    tick(left=0)
    return best
