"""How much arithmetic a run needed, in multiply-adds."""

import numpy as np

from lr_core.arrays import Array
from lr_core.methods import LBFGS, SGD, Adam, Method, Momentum


def count_work(method: Method, m: int, n: int, lengths: Array) -> Array:
    """The running total for m samples and n parameters, from 0 at the start.

    >>> from lr_core import GradientDescent
    >>> count_work(GradientDescent(0.1), m=100, n=3, lengths=np.ones(2)).tolist()
    [0.0, 603.0, 1206.0]
    """
    rows = min(method.batch_size, m) if isinstance(method, SGD) else m
    each = np.full(len(lengths), 2.0 * rows * n + n)  # the scores, the gradient and the update
    if method.uses_hessian:
        each += m * n * (n + 3) // 2  # weigh the samples, and sum half of the symmetric H
        each += (n**3 - n) // 6 + n * (n + 1)  # Cholesky's factors, and two triangular solves
    if isinstance(method, Momentum):
        each += n
    if isinstance(method, Adam):
        each += 6 * n
    if isinstance(method, LBFGS):
        each += 4 * n * np.minimum(np.arange(len(lengths)), method.history) + 3 * n
    if method.line_search:
        # The slope, and the scores at each refused point. Those at the accepted one serve the next step.
        each += n + -np.log2(lengths) * (m * n + n)
    return np.concatenate([[0.0], np.cumsum(each)])
