"""Time `fit` beside scikit-learn and statsmodels.

Every solver gets one thread and the same fresh data at each repeat, and is timed in CPU seconds. A peer
counts only if its coefficients match ours, and each runs at the loosest tolerance at which they do.
"""

import statistics
import time
import warnings

import numpy as np
from sklearn.linear_model import LogisticRegression
from statsmodels.discrete.discrete_model import Logit
from threadpoolctl import threadpool_limits

from lr_core import fit, sigmoid

SIZES = [(100, 2), (1_000, 5), (10_000, 10), (10_000, 50), (100_000, 10), (1_000_000, 10)]
TOLERANCES = [1e-4, 1e-6, 1e-8, 1e-10]
AGREEMENT = 1e-6  # of the largest weight, in standardised units


def sample(random, m, d, badly_scaled):
    X = random.standard_normal((m, d))
    X += 0.5 * X[:, :1]
    y = (random.random(m) < sigmoid(X @ random.normal(0, 1.5 / d**0.5, d) + 0.3)).astype(float)
    if badly_scaled:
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


def measure(random, m, d, badly_scaled):
    """Median seconds for each solver; None for a peer that never gave our answer."""
    ours, theirs = [], {name: [] for name in PEERS}
    for repeat in range(int(np.clip(3e6 / (m * d), 3, 41))):
        X, y = sample(random, m, d, badly_scaled)
        seconds, model = timed(fit, X, y)
        ours.append(seconds)
        for name, peer in PEERS.items():
            chances = 3 if m <= 10_000 else 1  # a peer that has always missed is not run for ever
            if (theirs[name] or repeat < chances) and (seconds := peer_time(peer, X, y, model.coef)):
                theirs[name].append(seconds)
    return statistics.median(ours), [statistics.median(times) if times else None for times in theirs.values()]


def main():
    random, ratios = np.random.default_rng(0), []
    print(f"| rows × features | scale | fit, ms | {', ms | '.join(PEERS)}, ms | fastest peer / fit |")
    print("|---|---|" + "---:|" * (len(PEERS) + 2))
    with threadpool_limits(1), warnings.catch_warnings(action="ignore"):
        measure(random, 100, 2, False)  # lets every library finish its imports
        for m, d in SIZES:
            for badly_scaled in (False, True):
                ours, theirs = measure(random, m, d, badly_scaled)
                cells = [f"{1e3 * seconds:,.2f}" if seconds else "differs" for seconds in [ours, *theirs]]
                if any(theirs):
                    ratios.append(min(filter(None, theirs)) / ours)
                cells.append(f"{ratios[-1]:.2f}" if any(theirs) else "no peer")
                print(
                    f"| {m:,} × {d} | {'bad' if badly_scaled else 'good'} | {' | '.join(cells)} |", flush=True
                )
    print(f"\nGeometric mean {statistics.geometric_mean(ratios):.2f}; lowest {min(ratios):.2f}.")
