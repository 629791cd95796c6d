"""How well scores classify."""

import numpy as np

from lr_core.support.aliases import Array, Indices, Mask


def mistakes(z: Array, y: Array, level: float = 0.0) -> Mask:
    """Which samples are misclassified when a score of `level` or more means class 1. `z` may be a stack."""
    return (z >= level) != (y == 1)


def confusion(wrong: Mask, y: Array) -> Indices:
    """Counts by [true class, predicted class], from `mistakes`."""
    ones = y == 1
    missed, alarms = np.count_nonzero(wrong & ones, axis=-1), np.count_nonzero(wrong & ~ones, axis=-1)
    counts = np.stack([np.sum(~ones) - alarms, alarms, missed, np.sum(ones) - missed], axis=-1)
    return counts.reshape(*counts.shape[:-1], 2, 2)


def roc(z: Array, y: Array) -> tuple[Array, Array]:
    """The false and true positive rates as the threshold falls past each distinct score."""
    order = np.argsort(-z)
    last_of_tie = np.append(np.diff(z[order]) != 0, True)
    true, false = (np.append(0, np.cumsum(y[order] == label)[last_of_tie]) for label in (1, 0))
    return false / false[-1], true / true[-1]


def auc(false_rate: Array, true_rate: Array) -> float:
    return float(np.trapezoid(true_rate, false_rate))
