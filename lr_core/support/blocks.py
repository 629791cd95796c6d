"""Large tables are worked on a block at a time, so that no formula needs a second copy of one."""

import functools
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from lr_core.support import checks
from lr_core.support.aliases import Array

BLOCK = 8192  # scores worked on at a time: few enough to stay in the processor's cache
TRANSPOSED_CELLS = 32_768  # likewise for a table that is being transposed
TRANSPOSED_ROWS = 512  # but never fewer rows than this

Formula = Callable[[Any, Array], Any]


def blocks(count: int, length: int = BLOCK) -> Iterator[slice]:
    return (slice(start, start + length) for start in range(0, count, length))


def design_matrix(X: Array, bias: bool) -> Array:
    """A read-only copy of X, with a last column of ones if there is a bias."""
    design = design_columns(X, bias).T
    design.flags.writeable = False
    return design


def design_columns(X: Array, bias: bool, centre: Array | None = None) -> Array:
    """(X − centre)ᵀ, above a row of ones if there is a bias.

    Each feature then lies in one run of memory, where multiplying by a vector is twice as fast.
    """
    m, d = X.shape
    columns = np.empty((d + 1 if bias else d, m))
    columns[d:] = 1.0
    for rows in blocks(m, max(TRANSPOSED_ROWS, TRANSPOSED_CELLS // (d + 1))):
        columns[:d, rows] = X[rows].T
    if centre is not None:
        columns[:d] -= centre[:, None]
    return columns


def checked_and_in_blocks(stack: bool = False) -> Callable[[Formula], Callable[[Any, Any], Any]]:
    """Wraps a formula of LogisticCost, so that its body can be the mathematics and nothing else.

    The wrapper checks θ, or with `stack` an array of θs. It runs the body as it is, on a block of the rows
    or of the stack at a time.
    """

    def wrap(formula: Formula) -> Callable[[Any, Any], Any]:
        @functools.wraps(formula)
        @np.errstate(all="ignore")
        def wrapper(cost: Any, theta: Any) -> Any:
            thetas = checks.parameters(theta, cost.size, stack=stack)
            if thetas.ndim == 1:
                result = _mean_over_blocks(formula, cost, thetas)
                return result if result.ndim else float(result)
            flat = thetas.reshape(-1, cost.size)
            values = np.empty(len(flat))
            for some in blocks(len(flat), max(1, BLOCK // len(cost.y))):
                values[some] = _mean_over_blocks(formula, cost, flat[some])
            return values.reshape(thetas.shape[:-1])

        return wrapper

    return wrap


def _mean_over_blocks(formula: Formula, cost: Any, theta: Array) -> Any:
    """A mean over all the rows is the mean of the blocks' means, each weighted by its share of the rows."""
    m = len(cost.y)
    if m <= BLOCK:
        return formula(cost, theta)
    batches = map(cost.batch, blocks(m))
    return sum(formula(batch, theta) * (len(batch.y) / m) for batch in batches)
