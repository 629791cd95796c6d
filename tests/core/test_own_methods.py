"""`minimize` runs an objective's own methods, whatever they hold."""

from collections import Counter

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from lr_core import LBFGS, SGD, GradientDescent, LogisticCost, Newton, minimize
from tests.core.tables import RAMP, RAMP_LABELS, overlapping

TABLES = {
    "overlapping": overlapping(),
    "separated": (RAMP, RAMP[:, 0] > 6),
    "offset": (RAMP + 1e5, RAMP_LABELS),
    "repeated": (np.hstack([RAMP, RAMP]), RAMP_LABELS),
    "long": overlapping(m=9000),
}


class Pulled(LogisticCost):
    """The cost + 5‖θ‖²."""

    def value(self, theta):
        return super().value(theta) + 5 * theta @ theta

    def gradient(self, theta):
        return super().gradient(theta) + 10 * theta

    def hessian(self, theta):
        return super().hessian(theta) + 10 * np.eye(self.size)


class Quartic(LogisticCost):
    """With ¼ Σ θ⁴ for a penalty."""

    def penalty(self, theta):
        return np.sum(theta**4) / 4

    def penalty_gradient(self, theta):
        return theta**3

    def penalty_hessian(self, theta):
        return np.diag(3 * theta**2)


class Watched(LogisticCost):
    def gradient(self, theta):
        self.watched = True
        return super().gradient(theta)


@pytest.mark.parametrize("method", [Newton(), Newton(line_search=False)], ids=str)
@pytest.mark.parametrize("table", TABLES)
def test_a_subclass_reaches_its_own_minimum(table, method):
    cost = Pulled(*TABLES[table])
    trace = minimize(cost, method)
    end = trace.thetas[-1]
    assert trace.status == "converged"
    assert np.abs(np.linalg.solve(cost.hessian(end), cost.gradient(end))).max() < 1e-7
    assert trace.values.tolist() == [cost.value(theta) for theta in trace.thetas]


def test_lbfgs_reaches_a_subclasss_minimum():
    cost = Pulled(*overlapping())
    assert_allclose(minimize(cost, LBFGS()).thetas[-1], minimize(cost, Newton()).thetas[-1], atol=1e-7)


@pytest.mark.parametrize("method", [Newton(), GradientDescent(0.05)], ids=str)
@pytest.mark.parametrize("table", ["overlapping", "separated"])
def test_a_penalty_of_ones_own_counts_though_l2_is_zero(table, method):
    trace = minimize(Quartic(*TABLES[table]), method, steps=3000)
    assert trace.status == "converged"
    assert_allclose(
        LogisticCost(*TABLES[table]).gradient(trace.thetas[-1]), -(trace.thetas[-1] ** 3), atol=1e-6
    )


def test_a_penalty_that_divides_by_m_is_the_same_in_every_block_and_batch():
    class Ngs(LogisticCost):
        def penalty_gradient(self, theta):
            return super().penalty_gradient(theta) / self.m

    (X, y), theta = TABLES["long"], np.ones(4)
    theirs, ours = Ngs(X, y, l2=900), LogisticCost(X, y, l2=0.1)
    assert_allclose(theirs.gradient(theta), ours.gradient(theta))
    assert_allclose(theirs.batch([1, 2]).gradient(theta), ours.batch([1, 2]).gradient(theta))


def test_the_solver_does_not_answer_for_a_changed_cost():
    with pytest.raises(ValueError, match="only minimize"):
        _ = Pulled(*overlapping()).optimum
    assert_array_equal(Watched(*overlapping()).optimum.theta, LogisticCost(*overlapping()).optimum.theta)


def test_sgd_follows_a_subclasss_gradient():
    cost = Pulled(*overlapping())
    assert_allclose(
        minimize(cost, SGD(0.05, 120)).thetas[:20], minimize(cost, GradientDescent(0.05)).thetas[:20]
    )


@pytest.mark.parametrize("method", [Newton(), GradientDescent(0.1)], ids=str)
@pytest.mark.parametrize("table", ["overlapping", "separated"])
def test_a_subclass_that_changes_no_number_keeps_the_logistic_statuses(table, method):
    cost = Watched(*TABLES[table])
    ours, plain = minimize(cost, method), minimize(LogisticCost(*TABLES[table]), method)
    assert cost.watched and ours.status == plain.status
    assert_array_equal(ours.thetas, plain.thetas)


def test_methods_replaced_on_one_cost_are_its_own_too():
    cost, pulled = LogisticCost(*TABLES["separated"]), Pulled(*TABLES["separated"])
    cost.value, cost.gradient, cost.hessian = pulled.value, pulled.gradient, pulled.hessian
    trace = minimize(cost, Newton())
    assert trace.status == "converged"
    assert_array_equal(trace.thetas, minimize(pulled, Newton()).thetas)


@pytest.mark.parametrize("table", TABLES)
def test_every_step_of_a_run_goes_through_the_books_formulas(table, monkeypatch):
    calls = Counter()
    for name in ("value", "gradient", "hessian"):

        def counted(cost, theta, name=name, formula=getattr(LogisticCost, name)):  # noqa: B008
            calls[name] += 1
            return formula(cost, theta)

        monkeypatch.setattr(LogisticCost, name, counted)
    trace = minimize(LogisticCost(*TABLES[table]), Newton())
    assert len(calls) == 3 and min(calls.values()) >= len(trace.values) > 3
