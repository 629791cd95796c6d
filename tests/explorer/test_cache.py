from concurrent.futures import ThreadPoolExecutor
from threading import Barrier, Event

import numpy as np
import pytest

from lr_explorer.experiment import Experiment
from lr_explorer.experiment.cache import Cache, weigh
from lr_explorer.settings import Settings


def test_it_is_bounded_in_bytes_and_drops_the_stalest():
    cache, made = Cache(250_000), []
    for key in "abacab":
        cache.get(key, lambda key=key: made.append(key) or np.zeros(12_500))
        assert cache.size <= 250_000
    assert made == ["a", "b", "c", "b"]


def test_a_class_that_asks_together_computes_once():
    cache, together, calls = Cache(10**6), Barrier(20), []

    def ask(_):
        together.wait()
        return cache.get("link", lambda: calls.append(1) or np.sort(np.random.default_rng(0).random(100_000)))

    with ThreadPoolExecutor(20) as pool:
        assert len({id(answer) for answer in pool.map(ask, range(20))}) == len(calls) == 1


def test_one_slow_job_holds_up_no_other():
    cache, done = Cache(10**6), Event()
    with ThreadPoolExecutor() as pool:
        slow = pool.submit(cache.get, "slow", lambda: done.wait(30))
        cache.get("quick", done.set)
        assert slow.result()


def test_a_failure_is_not_remembered():
    cache = Cache(10**6)
    with pytest.raises(ZeroDivisionError):
        cache.get("key", lambda: 1 / 0)
    assert cache.get("key", lambda: 5) == 5


def test_a_problem_weighs_at_least_its_arrays():
    problem = Experiment(Settings(samples=5000)).problem
    assert weigh(problem) >= problem.data.X.nbytes + problem.cost.design.nbytes


def test_moving_the_threshold_retrains_nothing():
    cache = Cache(10**8)
    runs = [
        Experiment(Settings(**s), cache=cache).run
        for s in ({}, {"threshold": 0.9, "lang": "zh"}, {"rate": 2})
    ]
    assert runs[0] is runs[1] is not runs[2]
