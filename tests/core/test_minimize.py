from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from lr_core import LBFGS, SGD, Adam, GradientDescent, LogisticCost, Momentum, Newton, minimize
from tests.core.tables import RAMP, RAMP_LABELS, awkward, overlapping, scikit_learn, with_ones

METHODS = [GradientDescent(1.0), Newton(), Newton(line_search=False), Momentum(0.5), Adam(0.05), LBFGS()]
ALL = [*METHODS, SGD(0.1, 8)]
X, Y = overlapping()
COST = LogisticCost(X, Y)


@pytest.mark.parametrize("method", METHODS, ids=str)
@pytest.mark.parametrize("l2", [0, 0.1])
def test_every_method_reaches_scikit_learns_optimum(method, l2):
    trace = minimize(LogisticCost(X, Y, l2), method, steps=2000)
    assert trace.status == "converged"
    assert_allclose(trace.thetas[-1], scikit_learn(X, Y, l2), atol=1e-7)


def test_sgd_reaches_its_neighbourhood():
    trace = minimize(COST, SGD(0.05, 8), steps=1500)
    assert trace.status == "max_steps"
    assert_allclose(trace.thetas[-1], scikit_learn(X, Y), atol=0.05)


@pytest.mark.parametrize("method", ALL, ids=str)
@pytest.mark.parametrize("steps", [0, 3])
def test_the_trace_is_aligned(method, steps):
    calls = []
    trace = minimize(COST, method, [0.1, 0, 0, 0.2], steps, lambda *call: calls.append(call))
    assert trace.thetas[0].tolist() == [0.1, 0, 0, 0.2]
    assert_allclose(trace.values, [COST.value(theta) for theta in trace.thetas], rtol=1e-15)
    assert_allclose(trace.gradients, [COST.gradient(theta) for theta in trace.thetas], rtol=1e-15)
    assert (len(trace.values), len(trace.work), len(trace.lengths)) == (steps + 1, steps + 1, steps)
    assert trace.work[0] == 0 and (np.diff(trace.work) > 0).all()
    assert calls == [(done + 1, steps) for done in range(steps)]
    assert trace.batches.shape == (steps, 8) if isinstance(method, SGD) else trace.batches is None


def test_each_step_is_its_formula():
    def run(method):
        trace = minimize(COST, method, steps=2)
        return np.diff(trace.thetas, axis=0)[1], trace.gradients, trace

    step, g, _ = run(GradientDescent(0.3))
    assert_allclose(step, -0.3 * g[1])
    step, g, _ = run(Momentum(0.3, beta=0.5))
    assert_allclose(step, -0.3 * (0.5 * g[0] + g[1]))
    step, g, _ = run(Adam(0.3))
    mean, square = np.average(g[:2], 0, [0.9, 1]), np.average(g[:2] ** 2, 0, [0.999, 1])
    assert_allclose(step, -0.3 * mean / (np.sqrt(square) + 1e-8))
    step, g, trace = run(Newton())
    assert_allclose(COST.hessian(trace.thetas[1]) @ step, -g[1])
    step, _, trace = run(SGD(0.3, 4))
    x, y = with_ones(X)[trace.batches[1]], Y[trace.batches[1]]
    assert_allclose(step, -0.3 * x.T @ (1 / (1 + np.exp(-x @ trace.thetas[1])) - y) / 4)


@pytest.mark.parametrize("method", ALL, ids=str)
@pytest.mark.parametrize("cost", [COST, LogisticCost(X + 1e5, Y, l2=0.01)], ids=["plain", "whitened"])
def test_the_trace_records_what_each_step_did(method, cost):
    trace = minimize(cost, method, [0, 0, 0, 2], steps=6)
    taken = (trace.lengths * trace.rates)[:, None] * trace.directions
    assert len(taken) > 1
    assert_allclose(trace.thetas[:-1] - taken, trace.thetas[1:], rtol=1e-9, atol=1e-9)


def test_a_direction_too_small_to_move_theta_is_still_recorded():
    trace = minimize(COST, Momentum(1e-20), np.ones(4), steps=3)
    assert (trace.thetas == 1).all()
    assert_allclose(trace.directions, np.outer([1, 1.9, 2.71], COST.gradient(np.ones(4))))


@pytest.mark.parametrize(
    ("method", "work"),
    [
        (GradientDescent(0.1), [964, 964]),
        (SGD(0.1, 8), [68, 68]),
        (Momentum(0.1), [968, 968]),
        (Adam(0.1), [988, 988]),
        (Newton(line_search=False), [2674, 2674]),
        (LBFGS(), [980, 996]),
    ],
    ids=str,
)
def test_the_work_is_that_of_the_manuals_table(method, work):
    assert np.diff(minimize(COST, method, steps=2).work).tolist() == work


def test_sgd_deals_seeded_epochs():
    batches = minimize(COST, SGD(0.1, 8, seed=5), steps=30).batches
    random = np.random.RandomState(5)
    assert_array_equal(batches.reshape(2, 120), [random.permutation(120), random.permutation(120)])
    assert all(len(set(rows)) == 50 for rows in minimize(COST, SGD(0.1, 50), steps=9).batches)
    assert_allclose(minimize(COST, SGD(0.1, 999)).thetas, minimize(COST, GradientDescent(0.1)).thetas)


@pytest.mark.parametrize("method", ALL, ids=str)
def test_one_cost_and_one_method_serve_many_threads(method):
    cost = LogisticCost(X, Y)
    with ThreadPoolExecutor(3) as pool:
        paths = list(pool.map(lambda _: minimize(cost, method, steps=60).thetas, range(3)))
    assert_array_equal(paths, [minimize(COST, method, steps=60).thetas] * 3)


def test_an_exception_from_progress_ends_the_run():
    with pytest.raises(ZeroDivisionError):
        minimize(COST, Newton(), progress=lambda done, total: 1 / 0)


def test_sum_and_mean_give_the_same_paths():
    mean, summed = LogisticCost(X, Y, 0.1), LogisticCost(X, Y, 0.1, "sum")
    for first, second in [(GradientDescent(1.2), GradientDescent(0.01)), (Newton(), Newton())]:
        assert_allclose(minimize(mean, first).thetas, minimize(summed, second).thetas, atol=1e-13)


@pytest.mark.parametrize("line_search", [True, False])
@pytest.mark.parametrize(("scale", "offset"), [(1e-9, 0), (1e9, 0), (1e-170, 0), (1, 2000), (1, 1e9)])
def test_newtons_path_ignores_scale_and_offset(scale, offset, line_search):
    plain = minimize(LogisticCost(RAMP, RAMP_LABELS), Newton())
    cost = LogisticCost(RAMP * scale + offset, RAMP_LABELS)
    trace = minimize(cost, Newton(line_search))
    assert trace.status == "converged"
    assert_allclose(trace.thetas[:4, 0] * scale, plain.thetas[:4, 0], rtol=1e-9)
    assert trace.thetas[-1, 0] * scale == pytest.approx(plain.thetas[-1, 0], rel=1e-6)
    assert_allclose(trace.gradients[1], cost.gradient(trace.thetas[1]), rtol=1e-4)


def test_a_tiny_gradient_is_not_convergence():
    assert minimize(LogisticCost((RAMP - 7) * 1e-10, RAMP_LABELS), GradientDescent(1)).status == "max_steps"


def test_descent_is_stable_only_below_two_over_the_largest_curvature():
    limit = 2 / np.linalg.eigvalsh(COST.hessian(COST.optimum.theta))[-1]
    ends = [minimize(COST, GradientDescent(share * limit), steps=500).status for share in (0.9, 1.1, 30)]
    assert ends == ["converged", "max_steps", "diverged"]


def test_a_run_that_overflows_keeps_its_finite_part():
    trace = minimize(LogisticCost(X, Y, l2=1), GradientDescent(1e6))
    assert trace.status == "diverged" and 2 < len(trace.values) < 200
    assert all(np.isfinite(part).all() for part in (trace.thetas, trace.values, trace.gradients))


def test_a_line_search_mends_newton_from_afar():
    cost = LogisticCost(RAMP, RAMP_LABELS)
    assert minimize(cost, Newton(line_search=False), [1, 2]).status == "diverged"
    trace = minimize(cost, Newton(), [1, 2])
    assert trace.status == "converged" and trace.lengths[0] < 1 and trace.lengths[-1] == 1
    assert np.diff(trace.values).max() < 1e-15
    assert np.diff(trace.work)[0] - np.diff(trace.work)[-1] == -np.log2(trace.lengths[0]) * (9 * 2 + 2)


@pytest.mark.parametrize("l2", [0, 0.01])
@pytest.mark.parametrize("distance", [10, 1e3, 1e6, 1e12, 1e100])
def test_newton_converges_from_any_distance(distance, l2):
    for seed in range(12):
        cost = LogisticCost(*awkward(seed), l2)
        trace = minimize(cost, Newton(), distance * np.random.default_rng(seed).normal(size=cost.size))
        assert trace.status == ("separated" if cost.optimum.separated else "converged"), seed
        assert trace.values[-1] == pytest.approx(cost.optimum.value, abs=1e-8), seed


@pytest.mark.parametrize("extra", [RAMP, 0.1 * RAMP + 7, 0 * RAMP, 0 * RAMP + 7])
def test_a_repeated_or_constant_column_stops_only_textbook_newton(extra):
    cost = LogisticCost(np.hstack([RAMP, extra]), RAMP_LABELS)
    assert minimize(cost, Newton(line_search=False)).status == "singular"
    for method in Newton(), LBFGS():
        trace = minimize(cost, method)
        assert trace.status == "converged"
        assert_allclose(cost.scores(trace.thetas[-1]), cost.scores(cost.optimum.theta), atol=1e-6)


def test_textbook_newton_is_singular_where_the_hessian_underflows():
    assert minimize(LogisticCost(RAMP, RAMP_LABELS), Newton(line_search=False), [900, 0]).status == "singular"


@pytest.mark.parametrize("method", [*ALL, GradientDescent(1e4)], ids=str)
@pytest.mark.parametrize("x", [[-2, -1, -0.5, 0.5, 1, 3], [-2, -1, 0, 0, 1, 3]], ids=["complete", "quasi"])
def test_separation_outranks_every_other_ending(method, x):
    cost = LogisticCost(x, [0, 0, 0, 1, 1, 1])
    trace = minimize(cost, method)
    assert trace.status == "separated"
    if isinstance(method, Newton | LBFGS):
        assert len(trace.values) < 60 and trace.values[-1] - cost.optimum.value <= 1e-8
    else:
        assert len(trace.values) == 201
