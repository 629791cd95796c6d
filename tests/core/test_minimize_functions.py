"""`minimize` on functions that are not a logistic cost."""

import math
from types import SimpleNamespace

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import rosen, rosen_der, rosen_hess

from lr_core import LBFGS, GradientDescent, Newton, minimize

TEXTBOOK = Newton(line_search=False)


def curve(*functions):
    value, gradient, hessian = (lambda theta, f=f: f(float(theta[0])) for f in functions)
    return SimpleNamespace(value=value, gradient=gradient, hessian=hessian)


def polynomial(*coefficients):
    p = np.polynomial.Polynomial(coefficients)
    return curve(p, p.deriv(), p.deriv(2))


def quadratic(A, b):
    A = np.array(A, float)
    return SimpleNamespace(
        value=lambda t: t @ A @ t / 2 - t @ b, gradient=lambda t: A @ t - b, hessian=lambda t: A
    )


CYCLE = polynomial(0, 2, -1, 0, 0.25)
HYPERBOLA = curve(lambda x: (1 + x**2) ** 0.5, lambda x: x / (1 + x**2) ** 0.5, lambda x: (1 + x**2) ** -1.5)
WELL = curve(
    lambda x: -math.exp(-x * x),
    lambda x: 2 * x * math.exp(-x * x),
    lambda x: (2 - 4 * x * x) * math.exp(-x * x),
)
LOG_COSH = curve(lambda x: np.logaddexp(x, -x), np.tanh, lambda x: np.cosh(x) ** -2)
ROSENBROCK = SimpleNamespace(value=rosen, gradient=rosen_der, hessian=rosen_hess)


@pytest.mark.parametrize("size", [1e-12, 1, 1e12])
@pytest.mark.parametrize(
    "A", [[[2, 1], [1, 3]], [[-2, 1], [1, -3]], [[0, 1], [1, 0]]], ids=["bowl", "cap", "saddle"]
)
def test_textbook_newton_finds_any_quadratics_stationary_point_in_one_step(A, size):
    trace = minimize(quadratic(np.multiply(A, size), size * np.array([1.0, 2])), TEXTBOOK, [5, -7])
    assert trace.status == "converged" and len(trace.values) == 2
    assert_allclose(A @ trace.thetas[1], [1, 2])


def test_the_line_search_takes_the_whole_step_in_a_deep_bowl():
    trace = minimize(quadratic([[2, 1], [1, 3]], np.array([1e6, 0])), Newton(), [0, 0])
    assert trace.status == "converged" and trace.lengths.tolist() == [1]


@pytest.mark.parametrize(
    ("function", "start", "status"),
    [
        (polynomial(0, 0, -2, 0, 1), 0.2, "converged"),
        (polynomial(0, 0, 0, 0, 1), 1, "converged"),
        (polynomial(0, 0, 0, 1), 0, "converged"),
        (polynomial(5), 1, "converged"),
        (polynomial(0, -3, 0, 1), 0, "singular"),
        (polynomial(0, 1), 1, "singular"),
        (CYCLE, 0, "max_steps"),
        (CYCLE, 0.05, "max_steps"),
        (HYPERBOLA, 1.1, "diverged"),
        (LOG_COSH, 1.5, "diverged"),
        (WELL, 0.7, "diverged"),
    ],
)
@pytest.mark.parametrize("steps", [60, 61])
def test_how_textbook_newton_ends(function, start, status, steps):
    trace = minimize(function, TEXTBOOK, [start], steps)
    assert trace.status == status
    assert np.isfinite(trace.values).all()


@pytest.mark.parametrize("method", [Newton(), LBFGS()], ids=str)
@pytest.mark.parametrize(
    ("function", "start", "end"),
    [
        (polynomial(0, 0, -2, 0, 1), [0.2], [1]),
        (polynomial(0, -4, 0, 0, 1), [0], [1]),
        (CYCLE, [-0.5], [-1.76929235]),
        (HYPERBOLA, [30], [0]),
        (LOG_COSH, [100], [0]),
        (WELL, [1.5], [0]),
        (ROSENBROCK, [-1.2, 1], [1, 1]),
        (ROSENBROCK, [0, 3], [1, 1]),
    ],
)
def test_a_line_search_always_descends(method, function, start, end):
    trace = minimize(function, method, start)
    assert trace.status == "converged" and np.diff(trace.values).max() < 1e-14
    assert_allclose(trace.thetas[-1], end, atol=1e-7)


def test_a_valley_with_a_level_floor_is_a_minimum():
    trace = minimize(quadratic([[1, 1], [1, 1]], np.array([0.3, 0.3])), Newton(), [3, 1])
    assert trace.status == "converged" and trace.thetas[-1].sum() == pytest.approx(0.3)


def test_sliding_down_for_ever_is_divergence():
    assert minimize(quadratic([[1, 0], [0, -1]], np.zeros(2)), Newton(), [1, 0.1]).status == "diverged"


def test_descent_on_a_parabola():
    ends = [
        minimize(polynomial(0, 0, 1), GradientDescent(rate), [1]).status for rate in (1e-3, 0.3, 1, 1.05, 99)
    ]
    assert ends == ["max_steps", "converged", "max_steps", "diverged", "diverged"]


@pytest.mark.parametrize("start", [10.0, 30.0], ids=["crawling", "too slow to move"])
def test_descent_on_a_plateau_does_not_ask_for_a_hessian_at_every_step(start):
    asked = []
    plateau = curve(
        lambda x: math.exp(-x), lambda x: -math.exp(-x), lambda x: asked.append(x) or math.exp(-x)
    )
    assert minimize(plateau, GradientDescent(0.01), [start], 500).status == "max_steps"
    assert len(asked) <= 1


def test_a_gradient_that_points_uphill_stalls():
    trace = minimize(curve(lambda x: x * x, lambda x: -2 * x, lambda x: 2), Newton(), [1])
    assert trace.status == "stalled" and len(trace.values) == 1
