"""Building and packing each built-in scene in Python, with a new start or rate each time."""

from dataclasses import replace
from statistics import median
from time import perf_counter

import numpy as np
from threadpoolctl import threadpool_limits

from lr_explorer.experiment import Experiment
from lr_explorer.scenes.packing import packed
from lr_explorer.settings import Settings
from tests.benchmarks.common import print_table
from tests.explorer.scenery import VIEWS

REPEATS = 31


def milliseconds(page, settings):
    """The median. The viewer's data and its surface are in the cache, as after any gesture but the first."""
    first, random, times = Experiment(Settings(**settings)), np.random.default_rng(), []
    packed(page, first)
    for _ in range(REPEATS):
        nudge = random.uniform(-0.1, 0.1)
        changed = replace(
            first.settings, start=tuple(first.start + nudge), rate=1 + nudge, point=(1 + nudge, 0.5)
        )
        began = perf_counter()
        packed(page, Experiment(changed, cache=first.cache))
        times.append(1000 * (perf_counter() - began))
    return median(times)


def main():
    with threadpool_limits(1):
        rows = [(name, f"{milliseconds(*view):.1f}") for name, view in VIEWS.items() if name != "work"]
    print_table(["scene", "median, ms"], rows)
