"""Time `fit` beside scikit-learn and statsmodels.

Every solver gets one thread and the same fresh data at each repeat, and is timed in CPU seconds. A peer
counts only if its coefficients match ours, and each runs at the loosest tolerance at which they do.
"""

import itertools
import statistics
import time
import warnings

import numpy as np
from sklearn.linear_model import LogisticRegression
from statsmodels.discrete.discrete_model import Logit
from threadpoolctl import threadpool_limits

from lr_core import fit, sigmoid
from tests.benchmarks.common import print_table

SIZES = [(100, 2), (1_000, 5), (10_000, 10), (100_000, 10), (1_000_000, 10)]
WIDE = [(10_000, 50), (20_000, 100), (5_000, 100), (20_000, 200)]
KINDS = ["independent", "correlated", "badly scaled"]
TOLERANCES = [1e-4, 1e-6, 1e-8, 1e-10]
AGREEMENT = 1e-6  # of the largest weight, in standardised units


def sample(random, m, d, kind):
    X = random.standard_normal((m, d))
    X += 0.5 * X[:, :1] * (kind != "independent")
    y = (random.random(m) < sigmoid(X @ random.normal(0, 1.5 / d**0.5, d) + 0.3)).astype(float)
    if kind == "badly scaled":
        X = (X + random.uniform(-5, 5, d)) * np.logspace(-2, 3, d)
    return X, y


def scikit_learn(solver):
    def run(X, y, tolerance):
        return LogisticRegression(C=np.inf, solver=solver, tol=tolerance, max_iter=200).fit(X, y).coef_[0]

    return run


def statsmodels(X, y, tolerance):
    design = np.column_stack([X, np.ones(len(y))])
    return Logit(y, design, check_rank=False).fit(disp=0, tol=tolerance).params[:-1]


PEERS = {
    "lbfgs": scikit_learn("lbfgs"),
    "newton-cholesky": scikit_learn("newton-cholesky"),
    "statsmodels": statsmodels,
}


def timed(function, *arguments):
    start = time.process_time()
    result = function(*arguments)
    return time.process_time() - start, result


def peer_time(peer, X, y, coef):
    """The time of the peer's quickest run that gives our answer, or None."""
    spread = X.std(axis=0)
    for tolerance in TOLERANCES:
        seconds, theirs = timed(peer, X, y, tolerance)
        if np.abs((theirs - coef) * spread).max() <= AGREEMENT * max(1, np.abs(coef * spread).max()):
            return seconds
    return None


def measure(random, m, d, kind):
    """Median seconds for each solver; None for a peer that never gave our answer."""
    ours, theirs = [], {name: [] for name in PEERS}
    for repeat in range(int(np.clip(3e6 / (m * d), 3, 41))):
        X, y = sample(random, m, d, kind)
        seconds, model = timed(fit, X, y)
        ours.append(seconds)
        for name, peer in PEERS.items():
            chances = 3 if m <= 10_000 else 1  # a peer that has always missed is not run for ever
            if (theirs[name] or repeat < chances) and (seconds := peer_time(peer, X, y, model.coef)):
                theirs[name].append(seconds)
    return statistics.median(ours), [statistics.median(times) if times else None for times in theirs.values()]


def compare(random, sizes):
    rows, ratios = [], []
    for (m, d), kind in itertools.product(sizes, KINDS):
        ours, theirs = measure(random, m, d, kind)
        ratios.append(min(filter(None, theirs)) / ours)
        cells = [f"{1e3 * seconds:,.2f}" if seconds else "differs" for seconds in [ours, *theirs]]
        rows.append([f"{m:,} × {d}", kind, *cells, f"{ratios[-1]:.2f}"])
    print_table(
        ["rows × features", "features", *(f"{name}, ms" for name in ("fit", *PEERS)), "fastest peer / fit"],
        rows,
    )
    print(f"\nGeometric mean {statistics.geometric_mean(ratios):.2f}; lowest {min(ratios):.2f}.")


def main():
    random = np.random.default_rng()
    with threadpool_limits(1), warnings.catch_warnings(action="ignore"):
        measure(random, 100, 2, KINDS[0])  # lets every library finish its imports
        compare(random, SIZES)
        compare(random, WIDE)
