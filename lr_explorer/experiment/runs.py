"""One method's run on a problem, with what went wrong in it."""

from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np

from lr_core import Method, Trace
from lr_core.analysis.diagnosis import Trouble
from lr_core.analysis.samples import score_blocks
from lr_core.logistic import loss
from lr_core.support.aliases import Array, Progress
from lr_explorer.experiment.problem import Problem
from lr_explorer.settings import Settings
from lr_explorer.settings.method_catalogue import METHODS, MethodEntry, MethodOptions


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

    @property
    def entry(self) -> MethodEntry:
        return METHODS[self.name]


def make_method(s: Settings, name: str, rate: float | None = None) -> Method:
    return METHODS[name].make(MethodOptions(rate or s.rate, s.batch, s.seed, s.line_search))


@np.errstate(all="ignore")
def losses_on_test_rows(problem: Problem, trace: Trace, progress: Progress | None) -> Array | None:
    """The mean loss at each iterate, on the rows that were kept from training."""
    test = ~problem.train
    if not test.any():
        return None
    y, blocks = problem.data.y[test], score_blocks(trace.thetas, problem.design(test), progress)
    return np.concatenate([loss(z, y).mean(axis=-1) for z in blocks])
