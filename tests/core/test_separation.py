import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from statsmodels.discrete.discrete_model import Logit

from lr_core import LogisticCost, Newton, fit, minimize
from tests.core.tables import awkward, overlapping, separable_rows, with_ones


def limit(design, y, separated):
    """The probabilities at the infimum: the labels on separated rows, and statsmodels' fit on the rest."""
    probabilities = np.where(separated, y, 0.5)
    axes, lengths, _ = np.linalg.svd(design[~separated], full_matrices=False)
    if (lengths > 1e-9).any():
        rest = Logit(y[~separated], axes[:, lengths > 1e-9])
        probabilities[~separated] = rest.fit(
            disp=0, maxiter=100, ridge_factor=0, warn_convergence=False
        ).predict()
    return probabilities


@pytest.mark.filterwarnings("ignore::statsmodels.tools.sm_exceptions.HessianInversionWarning")
@pytest.mark.parametrize("seed", range(120))
def test_fit_agrees_with_a_linear_program_however_the_table_is_written(seed):
    X, y = awkward(seed)
    (m, d), bias, random = X.shape, seed % 7 > 0, np.random.default_rng(seed)
    design = with_ones(X) if bias else X
    separated = separable_rows(design, y)
    with np.errstate(all="ignore"):
        probabilities = limit(design, y, separated)
    status = "separated" if separated.any() else "converged"
    cost = -np.log(np.where(y, probabilities, 1 - probabilities)).mean()
    rest = design[~separated]
    open_weights = np.abs((np.linalg.pinv(rest, 1e-10) @ rest).diagonal() - 1)[:d] > 1e-11

    scale = random.choice([-1, 1], d) * 10 ** random.uniform(-9, 9, d)
    offset = bias * 10 ** random.uniform(0, 5, d)
    every, shuffled = np.arange(m), random.permutation(np.tile(np.arange(m), 3))
    for table, rows in [(X, every), (X * scale, every), ((X + offset) * scale, every), (X, shuffled)]:
        model = fit(table[rows], y[rows], bias=bias)
        assert model.status == status
        assert model.cost == pytest.approx(cost, abs=1e-8)
        assert_allclose(model.predict_proba(table), probabilities, atol=1e-6)
        assert_array_equal(np.isnan(model.coef), open_weights)
        assert np.isfinite(model.theta).all()
        trace = minimize(LogisticCost(table[rows], y[rows], bias=bias), Newton())
        assert trace.status == status and trace.values[-1] == pytest.approx(cost, abs=1e-7)


@pytest.mark.parametrize("seed", range(200, 260))
def test_the_direction_is_a_proof_and_no_named_feature_is_spare(seed):
    X, y = awkward(seed)
    cost, named = LogisticCost(X, y), list(fit(X, y).separating)
    separated = separable_rows(cost.design, y)
    assert cost.optimum.separated == separated.any() == bool(named)
    if named:
        margins = (2 * y - 1) * cost.scores(cost.optimum.direction)
        assert_array_equal(np.sign(margins.round(9)), separated)
        assert cost.value(cost.optimum.theta) == pytest.approx(cost.optimum.value, abs=1e-10)
        assert_array_equal(separable_rows(with_ones(X[:, named]), y), separated)
    for spare in named:
        fewer = [j for j in named if j != spare]
        assert separable_rows(with_ones(X[:, fewer]), y).sum() < separated.sum()


@pytest.mark.parametrize("m", [150, 20_000])
def test_a_level_with_one_class_leaves_the_other_weights_their_statistics(m):
    X, y = overlapping(m=m)
    level = np.isin(np.arange(m), np.flatnonzero(y)[:2])
    model, rest = fit(np.insert(X, 1, level, axis=1), y), fit(X[~level], y[~level])
    assert model.status == "separated" and model.separating == (1,) and not model.undetermined.any()
    assert_allclose(model.estimates, np.insert(rest.theta, 1, np.nan), rtol=1e-8)
    assert_allclose(model.std_errors, np.insert(rest.std_errors, 1, np.nan), rtol=1e-6)


def test_a_leaked_label_is_named_alone():
    X, _ = overlapping(m=2000, d=40)
    model = fit(X, X[:, 17] > 0.2)
    assert model.separating == (17,) and model.cost == 0 and np.isnan(model.std_errors).all()


def test_more_features_than_rows():
    X, y = overlapping(m=15, d=200)
    model = fit(X, y)
    assert model.status == "separated" and len(model.separating) < 15
    assert_array_equal(model.predict(X), y)


@pytest.mark.parametrize("gap", [1e-3, 1e-7, 1e-11])
def test_a_narrow_gap_is_told_from_a_narrow_overlap(gap):
    x = [0, 1, 3 - gap, 3 + gap, 4, 6]
    apart = fit(x, [0, 0, 0, 1, 1, 1])
    assert (apart.status, apart.cost) == ("separated", 0)
    assert fit(x, [0, 0, 1, 0, 1, 1]).status == "converged"


@pytest.mark.parametrize("pair", [(0.3, 0.1 + 0.2), (0.1 + 0.2, 0.3)])
def test_values_that_differ_by_rounding_are_a_tie(pair):
    model = fit([0, 0.1, *pair, 0.5, 0.9], [0, 0, 0, 1, 1, 1])
    assert model.status == "separated" and model.cost == pytest.approx(np.log(2) / 3)
    assert np.isnan(model.coef).all()


@pytest.mark.parametrize("l2", [1e-15, 1e-3])
def test_any_penalty_gives_a_minimum(l2):
    x, y = [-2, -1, 1, 2], [0, 0, 1, 1]
    model = fit(x, y, l2)
    assert model.status == "converged"
    assert_allclose(LogisticCost(x, y).gradient(model.theta)[0], -l2 * model.coef[0], rtol=1e-8)
