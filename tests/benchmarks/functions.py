"""Every public function from Python, on a small input and a large one, with new data for each call."""

import tempfile
from pathlib import Path
from time import perf_counter

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from lr_core import (
    LBFGS,
    SGD,
    Adam,
    GradientDescent,
    LogisticCost,
    Momentum,
    Newton,
    backprop,
    fit,
    minimize,
    polynomial_features,
)
from lr_core.datasets import correlated
from lr_explorer import explore, read_dataset
from tests.benchmarks.common import print_table

SIZES = {"100 × 2": (100, 2, 15), "100,000 × 20": (100_000, 20, 3)}  # rows, features, repeats


def calls(X, y, folder):
    cost, theta, model = LogisticCost(X, y), np.full(X.shape[1] + 1, 0.1), fit(X, y)
    pd.DataFrame(X).add_prefix("x").assign(label=y).to_csv(
        folder / "table.csv", index=False, float_format="%.6g"
    )
    methods = (GradientDescent(0.3), Newton(), SGD(0.1, 8), Momentum(0.1), Adam(0.05), LBFGS())
    return {
        "LogisticCost": lambda: LogisticCost(X, y),
        "value": lambda: cost.value(theta),
        "value, 100 thetas": lambda: cost.value(np.tile(theta, (100, 1))),
        "gradient": lambda: cost.gradient(theta),
        "hessian": lambda: cost.hessian(theta),
        **{
            f"minimize, {type(each).__name__}": lambda each=each: minimize(LogisticCost(X, y), each)
            for each in methods
        },
        "backprop": lambda: backprop(X[0], y[0], theta[:-1], 0),
        "polynomial_features, 2 columns to degree 6": lambda: polynomial_features(X[:, :2], 6),
        "fit": lambda: fit(X, y),
        "predict_proba": lambda: model.predict_proba(X),
        "read_dataset": lambda: read_dataset(folder / "table.csv"),
        "explore": lambda: explore(X, y),
        "explore and save_html": lambda: explore(X, y).save_html(folder / "run.html"),
    }


def main():
    times = {}
    with threadpool_limits(1), tempfile.TemporaryDirectory() as folder:
        for size, (rows, features, repeats) in SIZES.items():
            for seed in np.random.default_rng().integers(2**31, size=repeats):
                for name, call in calls(*correlated(rows, features, seed), Path(folder)).items():
                    start = perf_counter()
                    call()
                    times.setdefault(name, {}).setdefault(size, []).append(1000 * (perf_counter() - start))
    rows = (
        (name, *(f"{float(f'{np.median(each):.2g}'):g}" for each in sizes.values()))
        for name, sizes in times.items()
    )
    print_table(["median, ms", *SIZES], rows)
