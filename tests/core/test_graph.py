import math
from fractions import Fraction

import mpmath
import numpy as np
import pandas as pd
import pytest

from lr_core import LogisticCost, backprop
from lr_core.analysis.gradient_check import finite_differences
from lr_core.graph import backward, cost_by_loop, forward


def test_the_worked_example():
    graph = backprop([1, 2], 1, [0.5, -0.25], 0)
    assert list(graph) == ["x1", "w1", "x2", "w2", "b", "z", "a", "L"]
    assert [graph[name].value for name in "zaL"] == [0, 0.5, pytest.approx(np.log(2))]
    assert [graph[name].grad for name in ("a", "z", "w1", "w2", "b")] == [-2, -0.5, -0.5, -1, -0.5]
    assert graph["a"].local == {"z": 0.25}
    assert graph["z"].local == {"x1": 0.5, "w1": 1, "x2": -0.25, "w2": 2, "b": 1}


@pytest.mark.parametrize("y", [0, 1])
@pytest.mark.parametrize("z", [-700, -40, -3, 1e-9, 20, 40, 700])
def test_every_number_is_right_at_any_score(z, y):
    graph = backprop([z], y, [1], 0)
    with mpmath.workdps(400):
        a = 1 / (1 + mpmath.exp(-mpmath.mpf(z)))
        exact = [
            -y * mpmath.log(a) - (1 - y) * mpmath.log(1 - a),
            -y / a + (1 - y) / (1 - a),
            a * (1 - a),
            a - y,
        ]
    found = [graph["L"].value, graph["a"].grad, graph["a"].local["z"], graph["z"].grad]
    assert found == pytest.approx([float(value) for value in exact], rel=1e-13, abs=0)
    assert graph["a"].grad * graph["a"].local["z"] == pytest.approx(graph["z"].grad, rel=1e-13, abs=0)


def test_da_overflows_alone():
    graph = backprop([2], 0, [400], 0)
    assert (graph["L"].value, graph["a"].grad, graph["z"].grad, graph["w1"].grad) == (800, np.inf, 1, 2)


@pytest.mark.parametrize("expand", [False, True])
@pytest.mark.parametrize("seed", range(25))
def test_gradients_match_finite_differences(seed, expand):
    random = np.random.default_rng(seed)
    d, scale = random.integers(1, 6), 10.0 ** random.integers(-4, 5)
    x, w = random.normal(size=d) * scale, random.normal(size=d) * 8 / scale
    graph = backprop(x, seed % 2, w, random.normal(), expand)
    assert finite_differences(graph, seed % 2) == pytest.approx(
        {name: node.grad for name, node in graph.items()}, rel=1e-6
    )


@pytest.mark.parametrize("z", [0, 3, 40, -700])
def test_the_backward_pass_really_multiplies_along_the_chain(z):
    graph = forward(np.array([2.0]), 0, np.array([z / 2]), 0.0)
    graph["a"].local["z"] = 999.0
    backward(graph, 0)
    da = 1 + math.exp(z)
    assert [graph[name].grad for name in ("z", "w1", "b")] == pytest.approx(
        [999 * da, 2 * 999 * da, 999 * da]
    )


@pytest.mark.parametrize("y", [0, 1])
def test_dz_is_right_on_both_sides_of_where_the_factors_leave_the_range(y):
    for z in [*np.arange(705, 750, 0.25), 1e4, 1e300]:
        wrong_way = 1 - 2 * y
        assert backprop([wrong_way * z], y, [1], 0)["z"].grad == pytest.approx(wrong_way, rel=1e-15)
        assert abs(backprop([-wrong_way * z], y, [1], 0)["z"].grad) < 1e-300


def test_a_loop_over_graphs_and_the_vectorised_cost_give_the_sums_worked_by_hand():
    X, y, w, b = np.array([[1.0, 2], [3, -1]]), np.array([1.0, 0]), np.array([0.5, -0.25]), 0.0
    a = 1 / (1 + math.exp(-1.75))  # the first sample's is ½
    by_hand = [(math.log(2) - math.log(1 - a)) / 2, (3 * a - 0.5) / 2, (-a - 1) / 2, (a - 0.5) / 2]
    cost = LogisticCost(X, y)
    assert np.hstack(cost_by_loop(X, y, w, b)) == pytest.approx(by_hand)
    assert [cost.value([*w, b]), *cost.gradient([*w, b])] == pytest.approx(by_hand)


def test_any_real_numbers_make_a_sample():
    row = pd.Series({"name": "Ann", "x1": 1, "x2": 2.0})
    assert backprop(row[1:], True, [Fraction(1, 2), -0.25], np.array([0]))["w2"].grad == -1


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (([1, 2], 1, [1], 0), "one number for each of the 2"),
        (([1, np.nan], 1, [1, 1], 0), "NaN"),
        (([1], 2, [1], 0), "0 or 1"),
        ((["one"], 1, [1], 0), "numbers"),
        (([1e200], 1, [1e200], 0), "overflows"),
    ],
)
def test_bad_input_names_its_cause(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        backprop(*arguments)
