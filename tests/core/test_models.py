"""Features, data sets, metrics, plain functions and the likelihood."""

import mpmath
import numpy as np
import pytest
from sklearn import metrics as sklearn_metrics
from sklearn.preprocessing import PolynomialFeatures

from lr_core import LogisticCost, fit, polynomial_features
from lr_core.analysis import metrics
from lr_core.analysis.functions import BOWL, ROSENBROCK, SADDLE, Hyperbola, Polynomial
from lr_core.analysis.products import product, running_log10, scientific
from lr_core.analysis.squared_error import SquaredError
from lr_core.datasets import GENERATORS, generate
from lr_core.datasets.features import FeatureMap, most_correlated
from lr_core.logistic import likelihood

RANDOM = np.random.default_rng(1)


@pytest.mark.parametrize(("features", "degree"), [(1, 6), (2, 6), (4, 3)])
def test_polynomial_features_match_scikit_learn(features, degree):
    X = RANDOM.normal(size=(9, features))
    expected = PolynomialFeatures(degree, include_bias=False).fit_transform(X)
    np.testing.assert_allclose(polynomial_features(X, degree), expected, rtol=1e-13)


@pytest.mark.parametrize(
    ("X", "degree", "cause"),
    [
        ([[1, 2]], 0, "degree"),
        (np.ones((2, 0)), 2, "shape"),
        ([[1e200]], 2, "too large"),
        ([[np.nan]], 2, "NaN"),
        (np.ones((2, 30)), 6, "limit is 200"),
    ],
)
def test_polynomial_features_refuse(X, degree, cause):
    with pytest.raises(ValueError, match=cause):
        polynomial_features(X, degree)


def test_a_flat_x_is_one_feature():
    assert polynomial_features([2, 3], 3).tolist() == [[2, 4, 8], [3, 9, 27]]


def test_degree_six_gives_the_published_accuracy(reference_data):
    table = np.loadtxt(reference_data / "files" / "ex2data2.txt", delimiter=",")
    X, y = polynomial_features(table[:, :2], 6), table[:, 2]
    assert round(100 * np.mean((fit(X, y, l2=1 / 118).predict_proba(X) >= 0.5) == y), 1) == 83.1


@pytest.mark.parametrize("columns", [(0, 1), (2, 0), (1,)])
@pytest.mark.parametrize(
    ("degree", "standardize", "repeat"), [(1, True, True), (3, True, False), (2, False, True)]
)
def test_the_score_in_two_columns_is_the_score(columns, degree, standardize, repeat):
    X = RANDOM.normal(size=(30, 3)) * [1, 5, 0.1] + 2
    features, held = FeatureMap.learn(X, degree, standardize, repeat), X.mean(axis=0)
    points = np.tile(held, (30, 1))
    points[:, columns] = X[:, columns]
    w, b = RANDOM.normal(size=(4, features(X).shape[1])), RANDOM.normal(size=4)
    powers, coefficients = features.in_two_columns(w, b, columns, held)
    terms = np.prod(features.before(points)[:, None, columns] ** powers, axis=-1)
    np.testing.assert_allclose(coefficients @ terms.T, w @ features(points).T + b[:, None], atol=1e-9)


def test_standardising_turns_a_constant_column_into_zeros():
    X = np.column_stack([np.full(7, 0.1), np.arange(7)])
    scaled = FeatureMap.learn(X, standardize=True)(X)
    assert not scaled[:, 0].any()
    assert scaled[:, 1].std() == pytest.approx(1)


@pytest.mark.parametrize("name", GENERATORS)
def test_data_sets_are_seeded_and_only_one_is_separable(name):
    X, y = generate(name, seed=3)
    assert np.array_equal(X, generate(name, seed=3)[0])
    assert not np.array_equal(X, generate(name, seed=4)[0])
    assert (fit(X, y).status == "separated") == (name == "separable")


def test_metrics_match_scikit_learn_ties_included():
    z, y = RANDOM.normal(size=300).round(1), RANDOM.integers(0, 2, 300).astype(float)
    assert np.array_equal(
        metrics.confusion(metrics.mistakes(z, y, 0.3), y), sklearn_metrics.confusion_matrix(y, z >= 0.3)
    )
    assert metrics.auc(*metrics.roc(z, y)) == pytest.approx(sklearn_metrics.roc_auc_score(y, z))


@pytest.mark.parametrize(
    ("f", "size"),
    [
        (Polynomial((1, -2, 0.5, 3)), 1),
        (Hyperbola(), 1),
        (BOWL, 2),
        (ROSENBROCK, 2),
        (SADDLE, 2),
        (SquaredError(LogisticCost(*generate("overlapping"))), 3),
    ],
)
def test_derivatives_match_finite_differences(f, size):
    theta, nudges = np.array([0.7, -0.4, 0.2])[:size], 1e-6 * np.eye(size)
    np.testing.assert_allclose(
        f.gradient(theta), (f.value(theta + nudges) - f.value(theta - nudges)) / 2e-6, rtol=1e-6
    )
    slopes = [(f.gradient(theta + nudge) - f.gradient(theta - nudge)) / 2e-6 for nudge in nudges]
    np.testing.assert_allclose(f.hessian(theta), slopes, rtol=1e-6, atol=1e-8)


def test_the_product_underflows_and_its_logarithm_does_not():
    cost = LogisticCost(*generate("overlapping", 2000), reduction="sum")
    theta = np.array([-1.0, 1, 0])
    each = likelihood(cost.scores(theta), cost.y)
    exact = mpmath.fprod(map(mpmath.mpf, each))
    mantissa, exponent = scientific(-cost.value(theta))
    assert (
        product(cost.scores(theta), cost.y)
        == 0
        < product(cost.scores(theta)[:50], cost.y[:50])
        == np.prod(each[:50])
    )
    assert float(exact / mpmath.mpf(10) ** int(exponent)) == pytest.approx(mantissa)
    assert running_log10(cost.scores(theta), cost.y)[-1] == pytest.approx(float(mpmath.log10(exact)))


def test_the_most_correlated_columns_are_spread_out_and_correlated():
    y, noise = np.arange(200) % 2.0, RANDOM.normal(size=(200, 3))
    X = np.column_stack([y, noise[:, 0], 1e-6 * (noise[:, 1] - y), np.ones(200), noise[:, 2] + 2 * y])
    assert most_correlated(X, y) == (2, 4)
