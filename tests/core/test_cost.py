import math
import tracemalloc

import mpmath
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.metrics import log_loss

from lr_core import LogisticCost
from lr_core.analysis.samples import sample_gradients
from lr_core.logistic import likelihood, loss, residual, sigmoid, sigmoid_slope
from lr_core.solver.kernel import Kernel
from tests.core.tables import overlapping, scikit_learn, with_ones

KINDS = pytest.mark.parametrize(
    "kind", [{}, {"l2": 0.3}, {"l2": 0.3, "reduction": "sum"}, {"l2": 0.3, "bias": False}], ids=str
)


@pytest.mark.parametrize("y", [0, 1])
@pytest.mark.parametrize("z", [0, 1e-20, -1e-9, 0.7, -5, 37, -40, 300, -700, 800, -1500])
def test_one_sample_matches_mpmath_to_the_last_digits(z, y):
    with mpmath.workdps(1000):
        a = 1 / (1 + mpmath.exp(-mpmath.mpf(z)))
        p = a if y else 1 - a
        exact = [float(v) for v in (a, a - y, a * (1 - a), p, -mpmath.log(p))]
    assert_allclose(
        [sigmoid(z), residual(z, y), sigmoid_slope(z), likelihood(z, y), loss(z, y)], exact, rtol=1e-15
    )


@pytest.mark.parametrize(
    "labels", [[0, 1], [False, True], np.array([0, 1], np.uint8), np.array([0, 1]) > 0], ids=repr
)
def test_scores_and_labels_may_be_lists_booleans_or_small_integers(labels):
    for z in [1, 12], np.array([1, 12], np.uint8):
        assert_array_equal(sigmoid_slope(z), sigmoid_slope(np.array([1.0, 12])))
        for formula in likelihood, loss, residual:
            assert_array_equal(formula(z, labels), formula(np.array([1.0, 12]), np.array([0.0, 1])))


def test_the_residual_keeps_eleven_digits_at_every_score():
    for z in np.linspace(-40, 40, 321):
        assert residual(z, 1) == pytest.approx(-1 / (1 + math.exp(z)), rel=1e-11, abs=0)


@pytest.mark.parametrize("z", [40, 800, 1e300])
def test_the_cost_is_right_at_any_score(z):
    """One sample is sure and right, and one sure and wrong."""
    cost = LogisticCost([1, 1], [1, 0], bias=False)
    assert cost.value([z]) == pytest.approx(z / 2, rel=1e-15)
    assert cost.gradient([z]) == pytest.approx([0.5], rel=1e-15)
    assert cost.hessian([z])[0, 0] == pytest.approx(math.exp(-z), rel=1e-15, abs=0)


@KINDS
@pytest.mark.parametrize("m", [30, 20_000])
def test_the_cost_is_the_textbooks_formulas(kind, m):
    X, y = overlapping(m=m)
    cost, l2, scale = LogisticCost(X, y, **kind), kind.get("l2", 0), m if "reduction" in kind else 1
    w, b = np.array([0.5, -1, 2]), 0.7 if cost.bias else 0
    theta, a = np.append(w, b)[: cost.size], 1 / (1 + np.exp(-(X @ w + b)))
    J = np.mean(-y * np.log(a) - (1 - y) * np.log(1 - a)) + l2 / 2 * w @ w
    gradient = np.append(X.T @ (a - y) / m + l2 * w, np.mean(a - y))
    H = np.einsum("ij,ik,i->jk", with_ones(X), with_ones(X), a * (1 - a)) / m + l2 * np.diag([1, 1, 1, 0])
    assert cost.value(theta) == pytest.approx(scale * J, rel=1e-12)
    assert_allclose(cost.gradient(theta), scale * gradient[: cost.size], rtol=1e-11)
    assert_allclose(cost.hessian(theta), scale * H[: cost.size, : cost.size], rtol=1e-11)


@KINDS
def test_derivatives_match_finite_differences(kind):
    cost = LogisticCost(*overlapping(), **kind)
    theta, nudges = np.linspace(-1, 2, cost.size), 1e-6 * np.eye(cost.size)
    for function, derivative in [(cost.value, cost.gradient), (cost.gradient, cost.hessian)]:
        slopes = [(function(theta + h) - function(theta - h)) / 2e-6 for h in nudges]
        assert_allclose(derivative(theta), slopes, atol=1e-8 * cost.scale)
    assert_array_equal(cost.hessian(theta), cost.hessian(theta).T)


def test_value_is_the_log_loss_plus_a_penalty_that_spares_the_bias():
    X, y = overlapping()
    theta = np.array([0.5, -1, 2, 3])
    expected = log_loss(y, sigmoid(X @ theta[:3] + 3)) + 0.1 * 5.25
    assert LogisticCost(X, y, l2=0.2).value(theta) == pytest.approx(expected, rel=1e-12)
    assert LogisticCost(X, y, l2=0.2, reduction="sum").value(theta) == pytest.approx(
        120 * expected, rel=1e-12
    )


@KINDS
@pytest.mark.parametrize("m", [7, 1500, 20_000])
def test_blocks_and_stacks_give_the_plain_formulas(kind, m):
    cost = LogisticCost(*overlapping(m=m), **kind)
    thetas = np.random.default_rng(0).normal(size=(5, 8, cost.size)) * np.logspace(-9, 5, 8)[:, None]
    penalty = cost.l2 / 2 * (thetas[..., :3] ** 2).sum(axis=-1)
    expected = cost.scale * (loss(thetas @ cost.design.T, cost.y).mean(axis=-1) + penalty)
    assert_allclose(cost.value(thetas), expected, rtol=1e-13)
    assert_allclose([cost.value(theta) for theta in thetas[0]], expected[0], rtol=1e-13)
    assert cost.value(thetas[:0]).shape == (0, 8)


@KINDS
@pytest.mark.parametrize("m", [7, 1500, 20_000])
def test_the_solvers_kernel_is_the_books_cost(kind, m):
    cost = LogisticCost(*overlapping(m=m), **kind)
    kernel = Kernel.of(cost)
    thetas = np.random.default_rng(0).normal(size=(2, 8, cost.size)) * np.logspace(-9, 5, 8)[:, None]
    assert_allclose(cost.scale * kernel.values(thetas), cost.value(thetas), rtol=1e-13)
    for theta in [*thetas[0], np.zeros(cost.size)]:
        for name in ("value", "gradient", "hessian", "value"):
            ours, books = cost.scale * getattr(kernel, name)(theta), getattr(cost, name)(theta)
            assert_allclose(ours, books, rtol=1e-10, atol=1e-14 * np.abs(books).max() + 1e-300)


def test_a_tiny_cost_keeps_its_digits():
    cost = LogisticCost([-1, 1] * 1000, [0, 1] * 1000)
    thetas, exact = np.array([[50.0, 0], [1, 0]]), [np.exp(-50), np.log1p(np.exp(-1))]
    for found in (cost.value(thetas), Kernel.of(cost).values(thetas), [*map(Kernel.of(cost).value, thetas)]):
        assert_allclose(found, exact, rtol=1e-13)
    assert_allclose(cost.value([50, 0]), np.exp(-50), rtol=1e-13)


def test_sample_gradients_average_into_the_batch_gradient():
    cost = LogisticCost(*overlapping(), l2=0.5)
    theta, rows = np.array([1.0, -2, 0.5, 1]), [3, 9, 50]
    own = sample_gradients(theta, cost.design[rows], cost.y[rows], [0, 1, 2, 3])
    assert_allclose(own[1], cost.design[9] * (sigmoid(cost.scores(theta)[9]) - cost.y[9]))
    assert_allclose(cost.batch(rows).gradient(theta), own.mean(axis=0) + 0.5 * theta * [1, 1, 1, 0])


@KINDS
def test_optimum_is_scikit_learns(kind):
    X, y = overlapping()
    cost = LogisticCost(X, y, **kind)
    assert_allclose(cost.optimum.theta, scikit_learn(X, y, cost.l2, cost.bias), rtol=1e-8)
    assert cost.optimum.value == pytest.approx(cost.value(cost.optimum.theta), rel=1e-14)
    assert cost.optimum is cost.optimum
    assert not cost.optimum.separated and cost.optimum.direction is None


def test_a_batch_or_another_penalty_has_its_own_optimum():
    X, y = overlapping()
    cost = LogisticCost(X, y)
    assert_allclose(cost.optimum.theta, scikit_learn(X, y), rtol=1e-8)
    assert_allclose(cost.batch(slice(60)).optimum.theta, scikit_learn(X[:60], y[:60]), rtol=1e-8)
    cost.l2 = 0.5
    assert_allclose(cost.optimum.theta, scikit_learn(X, y, 0.5), rtol=1e-8)


def test_the_cost_keeps_one_private_copy():
    X, y = overlapping(m=200_000, d=20)
    tracemalloc.start()
    cost = LogisticCost(X, y)
    before = cost.hessian(np.ones(21))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1.4 * X.nbytes
    X[:] = 0
    assert_array_equal(cost.hessian(np.ones(21)), before)
    assert not cost.X.flags.writeable
