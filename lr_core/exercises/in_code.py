"""Gradient descent as a learner writes it."""

from collections.abc import Callable
from typing import Any

import numpy as np

from lr_core.datasets import generate
from lr_core.exercises.slips import Slip
from lr_core.logistic import sigmoid
from lr_core.support.aliases import Array

Descent = Callable[[Array, Array, Array, float, float, int], Any]

PROBLEMS = ((7, 2, 0.3, 4), (12, 3, 0.1, 3))  # samples, features, rate and passes
SAME_SHARE, SAME_NUMBER = 1e-6, 1e-8  # two results agree if they differ by less than the sum of these


def descend(
    X: Array, y: Array, w: Array, b: float, rate: float, passes: int, batch: bool, slip: Slip | None = None
) -> Array:
    """θ after some passes over the samples, all at once or one by one in order, with a slip if asked."""
    m, start = len(y), (w, b)
    match slip:
        case Slip.OTHER_METHOD:
            batch = not batch
        case Slip.UNCHANGED:
            passes = 0
        case Slip.ONE_PASS:
            passes = 1
        case Slip.PASS_SHORT:
            passes -= 1
        case Slip.ASCENT:
            rate = -rate
        case Slip.NO_RATE:
            rate = 1.0
        case Slip.NO_MEAN if batch:
            rate *= m
        case Slip.EXTRA_MEAN:
            rate /= m

    def errors(rows: slice, w: Array, b: float) -> Array:
        if slip == Slip.STALE:
            w, b = start
        z = X[rows] @ w if slip == Slip.NO_BIAS else X[rows] @ w + b
        a = z if slip == Slip.NO_SIGMOID else sigmoid(-z if slip == Slip.EXPONENT_SIGN else z)
        dz = a - y[rows]
        return dz * a * (1 - a) if slip == Slip.SLOPE_TWICE else dz

    batches = [slice(0, m)] if batch else [slice(i, i + 1) for i in range(m)]
    for _ in range(passes):
        for rows in batches:
            dz = errors(rows, w, b)
            w = w - rate * dz @ X[rows] / len(dz)
            if slip == Slip.LATE_BIAS:
                dz = errors(rows, w, b)
            if slip != Slip.FIXED_BIAS:
                b = b - rate * dz.mean()
    return np.append(w, b)


def check_descent(function: Descent, batch: bool) -> Slip | None:
    """Calls `function(X, y, w, b, rate, passes)` on two problems. None if its w and b are right."""
    for samples, features, rate, passes in PROBLEMS:
        X, y = generate("overlapping", samples, samples)
        X, w, b = np.column_stack([X, X[:, 0] * X[:, 1]])[:, :features], np.linspace(-0.4, 0.7, features), 0.2
        result = function(X.copy(), y.copy(), w.copy(), b, rate, passes)
        if result is None:
            return Slip.NO_RETURN
        try:
            new_w, new_b = (np.asarray(part, float) for part in result)
        except (TypeError, ValueError):
            return Slip.SHAPE
        if new_w.shape != w.shape or new_b.size != 1:
            return Slip.SHAPE
        theirs = np.append(new_w, new_b)
        for slip in (None, *Slip):
            if np.allclose(theirs, descend(X, y, w, b, rate, passes, batch, slip), SAME_SHARE, SAME_NUMBER):
                break
        else:
            return Slip.UNKNOWN
        if slip:
            return slip
    return None
