"""Settings → data → cost."""

from dataclasses import dataclass, replace

import numpy as np

from lr_core import InputError, LogisticCost
from lr_core.datasets.features import FeatureMap, check_terms
from lr_core.support.aliases import Array, Indices, Mask
from lr_explorer import edits
from lr_explorer.dataset import Dataset
from lr_explorer.limits import limits
from lr_explorer.settings import Settings

DATA_KEYS = ("data", "table", "samples", "seed", "features", "edits")
PROBLEM_KEYS = (*DATA_KEYS, "test", "standardize", "bias", "degree", "repeat", "l2")


@dataclass(frozen=True, eq=False)
class Problem:
    data: Dataset  # every row, after edits, in its own units
    ids: Indices  # each row's name in an edit
    train: Mask
    features: FeatureMap
    cost: LogisticCost  # of the training rows

    def design(self, rows: Indices | Mask) -> Array:
        """What the parameters multiply, for any rows of the data."""
        X = self.features(self.data.X[rows])
        return np.column_stack([X, np.ones(len(X))]) if self.cost.bias else X

    def split(self, thetas: Array) -> tuple[Array, Array]:
        """w and b, of one θ or a stack."""
        return (
            (thetas[..., :-1], thetas[..., -1]) if self.cost.bias else (thetas, np.zeros(thetas.shape[:-1]))
        )


def choose_columns(source: Dataset, columns: tuple[int, ...]) -> Dataset:
    if not columns:
        return source
    if max(columns) >= source.X.shape[1]:
        raise InputError("This data has only {count} features.", count=source.X.shape[1])
    return replace(source, X=source.X[:, columns], feature_names=[source.feature_names[j] for j in columns])


def pose(source: Dataset, settings: Settings) -> Problem:
    data, ids = edits.apply(source, settings.edits)
    train = _training_rows(source, settings.test, settings.seed, len(settings.edits))[ids]
    X, y = (data.X, data.y) if train.all() else (data.X[train], data.y[train])
    if not len(y):
        raise InputError("No points are left to learn from.")
    if y.min() == y.max():
        raise InputError("Only one class is left, so there is nothing to tell apart.")
    if np.array_equal(X.min(axis=0), X.max(axis=0)):
        raise InputError("All the points are in one place, so no boundary can part them.")
    check_terms(X.shape[1], settings.degree, limits().features)
    features = FeatureMap.learn(X, settings.degree, settings.standardize, settings.repeat)
    return Problem(data, ids, train, features, LogisticCost(features(X), y, settings.l2, bias=settings.bias))


def _training_rows(source: Dataset, share: float, seed: int, spare: int) -> Mask:
    """By id, so that an edit reshuffles nothing. Each class gives the same share, and added points train."""
    train = np.ones(len(source.y) + spare, bool)
    if share:
        random = np.random.RandomState(seed)
        for label in (0, 1):
            rows = random.permutation(np.flatnonzero(source.y == label))
            train[rows[: int(share * len(rows) + 1e-9)]] = False
    return train
