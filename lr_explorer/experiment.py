"""Settings → runs. Each result is remembered under just the settings that it depends on."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass, replace
from hashlib import blake2b
from typing import TypeVar

import numpy as np

from lr_core import InputError, LogisticCost, Method, Trace, minimize
from lr_core.analysis.diagnosis import Conditioning, Trouble, diagnose
from lr_core.analysis.samples import score_blocks
from lr_core.datasets.features import most_correlated
from lr_core.logistic import loss
from lr_core.solver.optimum import Optimum
from lr_core.solver.search import optimum_of
from lr_core.support.aliases import Array, Indices
from lr_explorer import catalogue
from lr_explorer.dataset import Dataset
from lr_explorer.i18n import Translator
from lr_explorer.memo import Memo
from lr_explorer.methods import METHODS
from lr_explorer.notation import NOTATIONS
from lr_explorer.problem import PROBLEM_KEYS, Problem, choose_columns, pose
from lr_explorer.settings import KINDS, Settings

T = TypeVar("T")
SURFACE_CELLS = 60_000  # rows × parameters beyond which a surface is drawn from a sample
SURFACE_ROWS = 2_000  # but never from fewer rows than this, nor more than five times as many


@dataclass(frozen=True, eq=False)
class Run:
    name: str  # a key of METHODS
    method: Method
    trace: Trace
    test_losses: Array | None
    trouble: Trouble | None
    key: Hashable

    @property
    def last(self) -> int:
        return len(self.trace.values) - 1

    @property
    def rate(self) -> float | None:
        return getattr(self.method, "rate", None)


def fingerprint(*parts: object) -> str:
    digest = blake2b(digest_size=8)
    for part in parts:
        digest.update(
            np.ascontiguousarray(part).data if isinstance(part, np.ndarray) else repr(part).encode()
        )
    return digest.hexdigest()


def sample_rows(count: int, most: int) -> Indices:
    """All the rows, or a seeded sample of them in their order."""
    if count <= most:
        return np.arange(count)
    return np.sort(np.random.default_rng(0).choice(count, most, replace=False))


class Experiment:
    """`upload` is the viewer's own table. Results made from it must go in a `memo` that is theirs alone."""

    def __init__(
        self,
        settings: Settings,
        upload: Dataset | None = None,
        memo: Memo | None = None,
        progress: Callable[[int, int], None] | None = None,
    ) -> None:
        self.settings, self.upload, self.progress = settings, upload, progress
        self.memo = memo or Memo(2**30)
        self.t = Translator(settings.lang)
        self.notation = NOTATIONS[settings.notation]
        self._problem: Problem | None = None

    def remember(self, what: Hashable, compute: Callable[[], T]) -> T:
        """A result that depends on the problem, and on whatever else `what` names."""
        return self.memo.get((what, self.settings.pick(PROBLEM_KEYS)), compute)

    def scores(self, thetas: Array, design: Array) -> Iterator[Array]:
        """`score_blocks`, with progress: on a large table this is as long a job as the run."""
        done = 0
        for z in score_blocks(thetas, design):
            yield z
            done += len(z)
            if self.progress:
                self.progress(done, len(thetas))

    @property
    def source(self) -> Dataset:
        """Every column of the chosen data, before edits."""
        s = self.settings
        if s.data != catalogue.UPLOAD:
            return self.memo.get(
                (s.data, s.samples, s.seed), lambda: catalogue.load(s.data, s.samples, s.seed)
            )
        if self.upload is None:
            raise InputError(
                "This run used an uploaded table, and an upload does not travel in a link or outlast a reload. "
                "Upload it again on the Data page, or ask for the saved experiment."
            )
        return self.upload

    @property
    def columns(self) -> tuple[int, ...]:
        """The source's columns in use; none stands for all."""
        entry = catalogue.CATALOGUE.get(self.settings.data)
        return self.settings.features or (entry.features if entry else ())

    @property
    def problem(self) -> Problem:
        if self._problem is None:
            source = self.source
            self._problem = self.remember(
                "problem", lambda: pose(choose_columns(source, self.columns), self.settings)
            )
        return self._problem

    @property
    def cost(self) -> LogisticCost:
        return self.problem.cost

    @property
    def optimum(self) -> Optimum:
        return optimum_of(self.cost)

    @property
    def sketch(self) -> LogisticCost:
        """The cost from which surfaces are drawn: on a large table, that of a sample."""
        cost = self.cost
        most = int(np.clip(SURFACE_CELLS // cost.size, SURFACE_ROWS, 5 * SURFACE_ROWS))
        if cost.m <= most:
            return cost

        def sampled() -> LogisticCost:
            rows = sample_rows(cost.m, most)
            rows[:2] = np.argmin(cost.y), np.argmax(cost.y)  # however rare a class is
            return LogisticCost(cost.X[rows], cost.y[rows], cost.l2, bias=cost.bias)

        return self.remember("sketch", sampled)

    @property
    def conditioning(self) -> Conditioning:
        cost = self.cost
        return self.remember("conditioning", lambda: Conditioning.of(cost))

    @property
    def scale(self) -> int:
        """What the notation multiplies the mean cost by, and divides the rate by."""
        return self.cost.m if self.notation.summed else 1

    @property
    def parameters(self) -> list[str]:
        return self.notation.parameters(self.cost.X.shape[1], self.cost.bias)

    def named(self, names: Iterable[str]) -> list[str]:
        """A built-in set's names are translated; a user's never are."""
        return list(names if self.settings.data == catalogue.UPLOAD else map(self.t, names))

    def class_name(self, label: int) -> str:
        return self.named(self.problem.data.class_names)[label]

    @property
    def feature_names(self) -> list[str]:
        return self.named(self.problem.data.feature_names)

    @property
    def opening(self) -> Array:
        """The start until the viewer picks one: zero, or for a built-in set a boundary that is plainly wrong."""
        s, theta = self.settings, np.zeros(self.cost.size)
        if s.data in catalogue.CATALOGUE and s.standardize and s.degree == 1 and not s.features:
            weights = catalogue.CATALOGUE[s.data].opening
            theta[: len(weights)] = weights
        return theta

    @property
    def start(self) -> Array:
        return np.array(self.settings.start, float) if self.settings.start else self.opening

    @property
    def axes(self) -> tuple[int, ...]:
        """The parameters that a surface is drawn over."""
        if self.settings.axes or self.cost.size == 1:
            return self.settings.axes or (0,)
        if self.settings.repeat:
            return 0, self.cost.X.shape[1] - 1
        return self._telling if len(self._telling) == 2 else (0, 1)

    @property
    def shown(self) -> tuple[int, ...]:
        """The features that the data is drawn over."""
        return self.settings.shown or self._telling

    @property
    def _telling(self) -> tuple[int, ...]:
        """Of more than two features, the two that show the classes best."""
        data = self.problem.data
        if data.X.shape[1] <= 2:
            return (0, 1)[: data.X.shape[1]]
        rows = sample_rows(len(data.y), SURFACE_ROWS)
        return self.remember("telling", lambda: most_correlated(data.X[rows], data.y[rows]))

    def settle(self) -> dict[str, str]:
        """Replaces settings that do not fit this data by their defaults, and returns them as they were written."""
        s, size, features = self.settings, self.cost.size, self.problem.data.X.shape[1]
        misfits = {
            "start": s.start and len(s.start) != size,
            "axes": s.axes and (len(set(s.axes)) != 2 or max(s.axes) >= size),
            "shown": s.shown and (len(set(s.shown)) != 2 or max(s.shown) >= features),
            "sample": s.sample > len(self.problem.ids),
            "w": s.x and len(s.x) != len(s.w),
        }
        keys = [key for key, misfit in misfits.items() if misfit]
        self.settings = replace(s, **{key: getattr(Settings, key) for key in keys + ["x"] * ("w" in keys)})
        return {key: KINDS[key].write(getattr(s, key)) for key in keys}

    @property
    def run(self) -> Run:
        return self.run_of(self.settings.method)

    @property
    def rival(self) -> Run:
        return self.run_of(self.settings.rival, self.settings.rival_rate)

    def run_of(self, name: str, rate: float | None = None) -> Run:
        s, problem, conditioning, start = self.settings, self.problem, self.conditioning, self.start
        method = METHODS[name].make(s, rate or s.rate)
        key = (name, method, s.start, s.steps, s.pick(PROBLEM_KEYS))

        def compute() -> Run:
            trace = minimize(problem.cost, method, start, s.steps, self.progress)
            test, losses = ~problem.train, None
            if test.any():
                with np.errstate(all="ignore"):
                    y, blocks = problem.data.y[test], self.scores(trace.thetas, problem.design(test))
                    losses = np.concatenate([loss(z, y).mean(axis=-1) for z in blocks])
            return Run(
                name, method, trace, losses, diagnose(problem.cost, method, trace, conditioning, losses), key
            )

        return self.memo.get(key, compute)
