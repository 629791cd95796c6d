"""Small seeded tables, and outside answers for them."""

import warnings

import numpy as np
from scipy.optimize import linprog
from sklearn.linear_model import LogisticRegression

RAMP = np.array([[2.0], [3], [5], [6], [7], [9], [10], [13], [14]])
RAMP_LABELS = np.array([0, 0, 1, 0, 0, 1, 0, 1, 1])


def overlapping(seed=0, m=120, d=3):
    random = np.random.default_rng(seed)
    X = random.normal(size=(m, d))
    return X, (X @ np.linspace(1, -0.5, d) / d**0.5 + 0.3 + random.logistic(size=m) > 0).astype(float)


def awkward(seed):
    """A few rows that may be separated, tied on the plane, heavy-tailed, repeated or constant."""
    random = np.random.default_rng(seed)
    shape = m, d = random.choice([5, 9, 16, 40, 90]), random.integers(1, 6)
    X = [
        random.normal(size=shape),
        random.integers(-3, 4, shape),
        random.random(shape) < 0.25,
        random.standard_cauchy(shape).round(1),
    ][seed % 4].astype(float)
    z = X @ random.integers(-2, 3, d) + random.integers(-1, 2)
    y = (z * random.choice([0.3, 1, 1e9]) + random.logistic(size=m) > 0).astype(float)
    if y.min() == y.max():
        y[0] = 1 - y[0]
    extra = [[], [], [X[:, 0]], [np.full(m, 3.0)], [X.sum(axis=1) + 1]][random.integers(5)]
    return np.column_stack([X, *extra]), y


def with_ones(X):
    return np.column_stack([X, np.ones(len(X))])


def separable_rows(design, y):
    """By linear programming: the rows that some plane puts strictly on their side, with none wrong."""
    m, n = design.shape
    signed = design * (2 * y - 1)[:, None]
    bounds = [(None, None)] * n + [(0, 1)] * m
    gain = np.append(np.zeros(n), -np.ones(m))
    return linprog(gain, np.hstack([-signed, np.eye(m)]), np.zeros(m), bounds=bounds).x[n:] > 0.5


def scikit_learn(X, y, l2=0.0, bias=True):
    """Its θ, in our order."""
    C = 1 / (len(y) * l2) if l2 else np.inf
    with warnings.catch_warnings(action="ignore"):
        model = LogisticRegression(C=C, fit_intercept=bias, solver="newton-cholesky", tol=1e-13).fit(X, y)
    return np.append(model.coef_[0], model.intercept_[: int(bias)] if bias else [])
