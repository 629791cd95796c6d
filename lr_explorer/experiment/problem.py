"""Settings → data → cost."""

from dataclasses import dataclass, replace

import numpy as np

from lr_core import InputError, LogisticCost
from lr_core.datasets.features import FeatureMap, check_terms
from lr_core.support.aliases import Array, Indices, Mask
from lr_explorer.data import builtin
from lr_explorer.data.dataset import Dataset
from lr_explorer.experiment.cache import Cache
from lr_explorer.limits import limits
from lr_explorer.settings import Settings, edits

DATA_KEYS = ("data", "table", "samples", "seed", "features", "edits")
PROBLEM_KEYS = (*DATA_KEYS, "test", "standardize", "bias", "degree", "repeat", "l2")
ROUNDING = 1e-9  # so that 0.29 × 100, which float64 makes 28.999…, is 29 rows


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


def load_source(s: Settings, upload: Dataset | None, cache: Cache) -> Dataset:
    if s.data != builtin.UPLOAD:
        return cache.get((s.data, s.samples, s.seed), lambda: builtin.load(s.data, s.samples, s.seed))
    if upload is None:
        raise InputError(
            "This run used an uploaded table, and an upload does not travel in a link or outlast a reload. "
            "Upload it again on the Data page, or ask for the saved experiment."
        )
    return upload


def chosen_columns(s: Settings) -> tuple[int, ...]:
    """The source's columns in use; none stands for all."""
    entry = builtin.CATALOGUE.get(s.data)
    return s.features or (entry.features if entry else ())


def _with_columns(source: Dataset, columns: tuple[int, ...]) -> Dataset:
    if not columns:
        return source
    if max(columns) >= source.X.shape[1]:
        raise InputError("This data has only {count} features.", count=source.X.shape[1])
    return replace(source, X=source.X[:, columns], feature_names=[source.feature_names[j] for j in columns])


def build_problem(source: Dataset, settings: Settings) -> Problem:
    source = _with_columns(source, chosen_columns(settings))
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
            train[rows[: int(share * len(rows) + ROUNDING)]] = False
    return train


def default_start(s: Settings, size: int) -> Array:
    """The start until the viewer picks one: zero, or for a built-in set a boundary that is plainly wrong."""
    theta = np.zeros(size)
    if s.data in builtin.CATALOGUE and s.standardize and s.degree == 1 and not s.features:
        weights = builtin.CATALOGUE[s.data].start
        theta[: len(weights)] = weights
    return theta


def misfits(s: Settings, problem: Problem) -> list[str]:
    """The settings that are within their ranges, but do not fit this problem."""
    size, features = problem.cost.size, problem.data.X.shape[1]
    wrong = {
        "start": s.start and len(s.start) != size,
        "axes": s.axes and (len(set(s.axes)) != 2 or max(s.axes) >= size),
        "shown": s.shown and (len(set(s.shown)) != 2 or max(s.shown) >= features),
        "sample": s.sample > len(problem.ids),
        "w": s.x and len(s.x) != len(s.w),
    }
    return [key for key, is_wrong in wrong.items() if is_wrong]
