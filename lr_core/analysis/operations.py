"""How much arithmetic a run needed, in multiply-adds. docs/numerics.md has the table."""

import numpy as np

from lr_core.loop import Run
from lr_core.methods import Method
from lr_core.support.aliases import Array


def count_operations(method: Method, run: Run, m: int) -> Array:
    """The running total for m samples, from 0 at the start."""
    n = len(run.points[0].theta)
    rows = np.array([m if step.batch is None else len(step.batch) for step in run.steps], float)
    each = 2 * rows * n + n  # the scores, the gradient and the update
    each += [n * method.extra_work(done) for done in range(len(run.steps))]
    if method.uses_hessian:
        each += m * n * (n + 3) // 2  # weigh the samples, and sum half of the symmetric H
        each += (n**3 - n) // 6 + n * (n + 1)  # Cholesky's factors, and two triangular solves
    if method.line_search:
        # The slope, and the scores at each refused point. Those at the accepted one serve the next step.
        refused = -np.log2(run.lengths)
        each += n + refused * (m * n + n)
    return np.concatenate([[0.0], np.cumsum(each)])
