"""`fit` finds a wide table's optimum without the whole Hessian, and must be as right as with it."""

import gc
import pickle
import tracemalloc
from copy import deepcopy

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from lr_core import LogisticCost, fit
from lr_core.solver.kernel import Kernel
from tests.core.tables import overlapping, scikit_learn

M, D = 3000, 30


@pytest.fixture
def hessian_rows(monkeypatch):
    """The number of rows in each Hessian that the solver sums."""
    rows, hessian = [], Kernel.hessian
    monkeypatch.setattr(Kernel, "hessian", lambda cost, theta: rows.append(cost.m) or hessian(cost, theta))
    return rows


def errors(X, y, model):
    hessian = LogisticCost(X, y, model.l2, "sum", model.bias).hessian(model.theta)
    return np.sqrt(np.linalg.inv(hessian).diagonal())


@pytest.mark.parametrize("options", [{}, {"l2": 0.01}, {"bias": False}], ids=str)
@pytest.mark.parametrize("correlation", [0, 0.7])
def test_the_hessian_waits_until_the_standard_errors_are_asked_for(hessian_rows, correlation, options):
    X, y = overlapping(m=M, d=D)
    X += correlation * X[:, :1]
    model = fit(X, y, **options)
    assert model.status == "converged" and M not in hessian_rows
    assert_allclose(model.estimates, scikit_learn(X, y, **options), atol=1e-9)
    assert model.cost == pytest.approx(LogisticCost(X, y, **options).value(model.theta), rel=1e-14)
    assert_allclose(model.std_errors, errors(X, y, model), rtol=1e-9)
    assert np.isfinite(model.p_values).all() and hessian_rows.count(M) == 1


def test_changing_the_table_after_the_fit_changes_no_standard_error():
    X, y = overlapping(m=M, d=D)
    model = fit(X, y)
    expected = errors(X, y, model)
    X[:], y[:] = 0, 0
    assert_allclose(model.std_errors, expected, rtol=1e-9)


def test_a_pickle_or_a_copy_has_the_standard_errors_and_not_the_table():
    X, y = overlapping(m=M, d=D)
    stored = pickle.dumps(fit(X, y))
    assert len(stored) < X.nbytes / 50
    for model in pickle.loads(stored), deepcopy(fit(X, y)):
        assert_allclose(model.std_errors, errors(X, y, model), rtol=1e-9)


def test_the_working_copy_is_let_go():
    X, y = overlapping(m=M, d=D)
    cost = LogisticCost(X, y)
    gc.disable()  # so that a circle of references would show
    tracemalloc.start()
    try:
        model = fit(X, y)
        assert np.isfinite(model.std_errors).all() and not cost.optimum.separated
        assert tracemalloc.get_traced_memory()[0] < X.nbytes / 10
    finally:
        tracemalloc.stop()
        gc.enable()


@pytest.mark.parametrize("scale", [1e-60, 1e-25, 1e25, 1e60])
def test_values_past_single_precisions_range_change_only_the_units(scale):
    X, y = overlapping(m=M, d=D)
    assert_allclose(fit(X * scale, y).coef * scale, fit(X, y).coef, atol=1e-9)


@pytest.mark.parametrize("l2", [0, 1e-3])
def test_a_repeated_column_is_found(l2):
    X, y = overlapping(m=M, d=D)
    X[:, 7] = X[:, 3] - 2 * X[:, 20]
    model = fit(X, y, l2)
    assert np.flatnonzero(np.isnan(model.estimates)).tolist() == ([] if l2 else [3, 7, 20])
    assert np.abs(LogisticCost(X, y, l2).gradient(model.theta)).max() < 1e-10


@pytest.mark.parametrize("rows", [[1, 2], [0, 9], range(0, 900, 9), range(100)], ids=str)
def test_a_level_with_one_class_is_found_whether_or_not_the_sample_holds_it(rows):
    X, y = overlapping(m=M, d=D)
    X[:, 5] = np.isin(np.arange(M), rows)
    y[rows] = 1
    model = fit(X, y)
    assert model.status == "separated" and model.separating == (5,)

    y[rows[0]] = 0
    model = fit(X, y)
    assert model.status == "converged"
    assert_allclose(model.estimates, scikit_learn(X, y), atol=1e-8)


def test_complete_separation_is_found():
    X, _ = overlapping(m=M, d=D)
    y = X[:, 2] > X[:, 11]
    model = fit(X, y)
    assert (model.status, model.cost, model.separating) == ("separated", 0, (2, 11))
    assert_array_equal(model.predict(X), y)
