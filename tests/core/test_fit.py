import mpmath
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from statsmodels.discrete.discrete_model import Logit

from lr_core import LogisticCost, fit, polynomial_features
from tests.core.tables import RAMP, RAMP_LABELS, overlapping, scikit_learn, with_ones

PLAIN = fit(RAMP, RAMP_LABELS)


def refined(X, y, theta):
    """θ and its standard errors after Newton's method at 80 digits."""
    with mpmath.workdps(80):
        design, theta = mpmath.matrix(with_ones(X).tolist()), mpmath.matrix(theta.tolist())
        for _ in range(6):
            a = (design * theta).apply(lambda z: 1 / (1 + mpmath.exp(-z)))
            inverse = (design.T * mpmath.diag([p * (1 - p) for p in a]) * design) ** -1
            theta -= inverse * (design.T * (a - mpmath.matrix([int(label) for label in y])))
        return [float(t) for t in theta], [float(inverse[j, j]) ** 0.5 for j in range(len(theta))]


@pytest.mark.parametrize(("m", "d"), [(40, 1), (120, 3), (3000, 25), (15_000, 2), (30_000, 8)])
@pytest.mark.parametrize("bias", [True, False])
def test_every_statistic_matches_statsmodels(m, d, bias):
    X, y = overlapping(m, m, d)
    X = X * np.logspace(-2, 2, d) + 0.02
    model, theirs = fit(X, y, bias=bias), Logit(y, with_ones(X) if bias else X).fit(disp=0, tol=1e-12)
    assert model.status == "converged" and model.separating == () and not model.undetermined.any()
    assert_allclose(np.append(model.coef, model.intercept), np.append(theirs.params, 0)[: d + 1], rtol=1e-8)
    assert model.cost == pytest.approx(-theirs.llf / m, rel=1e-13)
    assert_allclose(model.std_errors, theirs.bse, rtol=2e-7)
    assert_allclose(model.z_values, theirs.tvalues, rtol=2e-7)
    assert_allclose(model.p_values, theirs.pvalues, rtol=1e-5, atol=1e-20)
    assert_allclose((model.intervals(0.9) - theirs.conf_int(0.1)).T / theirs.bse, 0, atol=1e-6)
    assert_allclose(np.log(model.odds_ratios), theirs.params, rtol=1e-8)
    assert_allclose(model.predict_proba(X), theirs.predict(), rtol=1e-8)


@pytest.mark.parametrize("l2", [1e-6, 0.01, 100])
@pytest.mark.parametrize(("m", "d"), [(120, 3), (12, 30), (30_000, 8)])
def test_the_penalty_matches_scikit_learn(l2, m, d):
    X, y = overlapping(1, m, d)
    model = fit(X, y, l2)
    assert model.status == "converged"
    assert_allclose(model.theta, scikit_learn(X, y, l2), atol=1e-6)
    hessian = LogisticCost(X, y, l2, "sum").hessian(model.theta)
    assert_allclose(model.std_errors, np.sqrt(np.linalg.inv(hessian).diagonal()), rtol=1e-6)


@pytest.mark.parametrize(
    ("scale", "offset"),
    [(1e-300, 0), (1e-8, 0), (-1e12, 0), (1e300, 0), (1, 1e9), (1, -1e14), (86400, 1.7e9)],
)
def test_scale_and_offset_change_only_the_units(scale, offset):
    X = RAMP * scale + offset
    model = fit(X, RAMP_LABELS)
    assert model.status == "converged"
    assert_allclose(model.coef * scale, PLAIN.coef, rtol=1e-9)
    assert_allclose(model.std_errors[0] * abs(scale), PLAIN.std_errors[0], rtol=1e-6)
    assert_allclose(model.predict_proba(X), PLAIN.predict_proba(RAMP), rtol=1e-9)


@pytest.mark.parametrize("far", [500, 1e6, 1e12, 1e20, 3e38])
def test_a_far_row_on_its_own_side_changes_nothing(far):
    model = fit(np.append(RAMP, far), np.append(RAMP_LABELS, 1))
    assert model.status == "converged"
    assert_allclose(model.theta, PLAIN.theta, rtol=1e-9)
    assert_allclose(model.std_errors, PLAIN.std_errors, rtol=1e-6)


@pytest.mark.parametrize(
    ("X", "y"),
    [
        *[([0, 1, 2, 3 - gap, 3 + gap, 5, 6], [0, 0, 0, 1, 0, 1, 1]) for gap in (1e-3, 1e-6, 1e-9)],
        (np.append(RAMP, 1e7), np.append(RAMP_LABELS, 0)),
        (polynomial_features(np.arange(1995.0, 2025)[:, None], 3), overlapping(m=30)[1]),
        (np.hstack([RAMP, RAMP + 1e-6 * np.cos(RAMP)]), RAMP_LABELS),
    ],
    ids=["gap 1e-3", "gap 1e-6", "gap 1e-9", "far wrong row", "cubic in years", "nearly repeated"],
)
def test_ill_conditioned_data_matches_mpmath(X, y):
    model = fit(X, y)
    assert model.status == "converged"
    assert_allclose([model.theta, model.std_errors], refined(X, y, model.theta), rtol=1e-6)


@pytest.mark.parametrize(
    ("extra", "undetermined"),
    [
        (RAMP, [True, True, False]),
        (RAMP * 1e9, [True, True, False]),
        (1.8 * RAMP + 32, [True, True, True]),
        (0.1 * RAMP + 1e6, [True, True, True]),
        (0 * RAMP + 7, [False, True, True]),
        (0 * RAMP + 1e-20, [False, True, True]),
        (np.where(RAMP > 5, 0.3, 0.1 + 0.2), [False, True, True]),
        (0 * RAMP, [False, True, False]),
    ],
)
def test_what_is_not_determined_is_not_a_number(extra, undetermined):
    X = np.hstack([RAMP, extra])
    model = fit(X, RAMP_LABELS)
    assert model.status == "converged" and model.undetermined.tolist() == undetermined
    assert_allclose(model.predict_proba(X), PLAIN.predict_proba(RAMP), rtol=1e-7)
    assert LogisticCost(X, RAMP_LABELS).value(model.theta) == pytest.approx(PLAIN.cost)
    for name in ("estimates", "std_errors", "z_values", "p_values", "odds_ratios"):
        expected = np.where(undetermined, np.nan, getattr(PLAIN, name)[[0, 0, 1]])
        assert_allclose(getattr(model, name), expected, rtol=1e-6)
    assert np.isnan([*model.coef, model.intercept]).tolist() == undetermined
    assert np.isnan(model.intervals()).all(axis=1).tolist() == undetermined


@pytest.mark.parametrize("scale", [1, 1e9])
def test_a_penalty_shares_a_weight_evenly_between_copies(scale):
    model = fit(np.hstack([RAMP, RAMP]) * scale, RAMP_LABELS, l2=0.02)
    single = fit(RAMP * scale, RAMP_LABELS, l2=0.01)
    assert not model.undetermined.any() and np.isfinite(model.std_errors).all()
    assert_allclose(model.coef, [single.coef[0] / 2] * 2, rtol=1e-8)


@pytest.mark.parametrize(
    "classes", [(-1, 1), (1, 2), (False, True), ("no", "yes"), (2.5, 10.0), ("否", "是")]
)
def test_any_two_labels(classes):
    y = [classes[label] for label in RAMP_LABELS]
    for model in fit(RAMP, y), fit(RAMP[::-1].ravel(), np.array(y)[::-1, None]):
        assert tuple(model.classes) == classes
        assert_allclose(model.theta, PLAIN.theta)
        assert model.predict([[0], [20]]).tolist() == list(classes)


def test_the_bias_alone():
    assert fit(np.empty((9, 0)), RAMP_LABELS).intercept == pytest.approx(np.log(4 / 5))


@pytest.mark.parametrize("kind", ["sorted", "periodic", "rare column", "rare class"])
def test_a_misleading_sample_of_a_long_table_does_no_harm(kind):
    X, y = overlapping(m=22_000)
    if kind == "sorted":
        X, y = X[np.argsort(y)], np.sort(y)
    elif kind == "periodic":
        y[::11] = X[::11, 0] < 0
    elif kind == "rare column":
        X[:, 2], y[1:4] = np.isin(np.arange(len(y)), [1, 2, 3]), [0, 1, 1]
    else:
        y[40:], y[::11] = 0, 0
    assert_allclose(fit(X, y).theta, scikit_learn(X, y), atol=1e-7)


def test_progress_rises_to_its_total():
    calls = []
    fit(*overlapping(), progress=lambda *call: calls.append(call))
    shares = [done / total for done, total in calls]
    assert len(shares) > 2 and shares == sorted(shares) and shares[-1] == 1


def test_a_flat_row_is_one_sample():
    X, y = overlapping()
    model = fit(X, y)
    assert_array_equal(model.predict_proba(X[0]), model.predict_proba(X[:1]))
