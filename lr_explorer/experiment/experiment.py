"""Settings → runs. Each result is cached under just the settings that it depends on."""

from dataclasses import replace

import numpy as np

from lr_core import LogisticCost, minimize
from lr_core.analysis.diagnosis import Conditioning, diagnose
from lr_core.solver.optimum import Optimum
from lr_core.solver.search import optimum_of
from lr_core.support.aliases import Array, Progress
from lr_explorer.data.dataset import Dataset
from lr_explorer.experiment.cache import Cache, Scope
from lr_explorer.experiment.problem import (
    PROBLEM_KEYS,
    Problem,
    build_problem,
    default_start,
    load_source,
    misfits,
)
from lr_explorer.experiment.runs import Run, losses_on_test_rows, make_method
from lr_explorer.settings import KINDS, Settings

PRIVATE_CACHE_BYTES = 2**30


class Experiment:
    """`upload` is the viewer's own table. Results made from it must go in a `cache` that is theirs alone."""

    def __init__(
        self,
        settings: Settings,
        upload: Dataset | None = None,
        cache: Cache | None = None,
        progress: Progress | None = None,
    ) -> None:
        self.settings, self.upload, self.progress = settings, upload, progress
        self.cache = cache or Cache(PRIVATE_CACHE_BYTES)
        self.problem_cache = Scope(self.cache, settings.pick(PROBLEM_KEYS))  # for what depends on the problem
        self._problem: Problem | None = None

    @property
    def source(self) -> Dataset:
        """Every column of the chosen data, before edits."""
        return load_source(self.settings, self.upload, self.cache)

    @property
    def problem(self) -> Problem:
        if self._problem is None:
            source = self.source
            self._problem = self.problem_cache.get("problem", lambda: build_problem(source, self.settings))
        return self._problem

    @property
    def cost(self) -> LogisticCost:
        return self.problem.cost

    @property
    def optimum(self) -> Optimum:
        return optimum_of(self.cost)

    @property
    def conditioning(self) -> Conditioning:
        cost = self.cost
        return self.problem_cache.get("conditioning", lambda: Conditioning.of(cost))

    @property
    def default_start(self) -> Array:
        return default_start(self.settings, self.cost.size)

    @property
    def start(self) -> Array:
        return np.array(self.settings.start, float) if self.settings.start else self.default_start

    def drop_misfits(self) -> dict[str, str]:
        """Replaces settings that do not fit this data by their defaults, and returns them as they were written."""
        s, keys = self.settings, misfits(self.settings, self.problem)
        dropped = [*keys, "x"] if "w" in keys else keys  # typed inputs mean nothing without their weights
        self.settings = replace(s, **{key: getattr(Settings, key) for key in dropped})
        return {key: KINDS[key].write(getattr(s, key)) for key in keys}

    @property
    def run(self) -> Run:
        return self.run_of(self.settings.method)

    @property
    def rival(self) -> Run:
        return self.run_of(self.settings.rival, self.settings.rival_rate)

    def run_of(self, name: str, rate: float | None = None) -> Run:
        s, problem, conditioning = self.settings, self.problem, self.conditioning
        method = make_method(s, name, rate)
        key = (name, method, s.start, s.steps, self.problem_cache.key)

        def compute() -> Run:
            trace = minimize(problem.cost, method, self.start, s.steps, self.progress)
            losses = losses_on_test_rows(problem, trace, self.progress)
            return Run(
                name, method, trace, losses, diagnose(problem.cost, method, trace, conditioning, losses), key
            )

        return self.cache.get(key, compute)
