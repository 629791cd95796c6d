"""From one sample to m: the averaging, written as a loop and vectorised."""

import numpy as np

from lr_core.arrays import Array
from lr_core.cost import LogisticCost
from lr_core.graph import backprop


def by_loop(X: Array, y: Array, w: Array, b: float) -> tuple[float, Array, float]:
    """J, dw and db, one sample at a time."""
    m, d = X.shape
    J, dw, db = 0.0, np.zeros(d), 0.0
    for i in range(m):
        graph = backprop(X[i], y[i], w, b)
        dz = graph["z"].grad
        J += graph["L"].value
        dw += X[i] * dz
        db += dz
    return J / m, dw / m, db / m


def vectorised(X: Array, y: Array, w: Array, b: float) -> tuple[float, Array, float]:
    """J, dw and db, all samples at once."""
    cost, theta = LogisticCost(X, y), np.append(w, b)
    gradient = cost.gradient(theta)
    return float(cost.value(theta)), gradient[:-1], float(gradient[-1])
