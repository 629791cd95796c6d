import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from lr_core import (
    SGD,
    Adam,
    GradientDescent,
    InputError,
    LogisticCost,
    Momentum,
    Newton,
    fit,
    minimize,
    polynomial_features,
)
from lr_core.analysis.functions import BOWL
from tests.core.tables import RAMP, RAMP_LABELS, overlapping

X, Y = [[1, 2], [2, 1], [3, 5]], [0, 1, 0]
COST = LogisticCost(RAMP, RAMP_LABELS)


@pytest.mark.parametrize("entry", [fit, LogisticCost])
@pytest.mark.parametrize(
    ("X", "y", "cause"),
    [
        ([[1, 2], [2, None], [3, 5]], Y, "missing value .* row 2, column 2"),
        ([[1, 2], [2, 1], [np.nan, 5]], Y, "missing value .* row 3, column 1"),
        (pd.DataFrame({"a": [1, None, 2], "b": 1}, dtype="Int64"), Y, "missing value .* row 2, column 1"),
        (np.ma.masked_equal(X, 5), Y, "missing value .* row 3, column 2"),
        ([[1, 2], [2, 1], [3, -np.inf]], Y, "infinite value in row 3, column 2"),
        ([[1, 2], ["tall", 1], [3, 5]], Y, "row 2, column 1 holds “tall”"),
        (pd.DataFrame({"a": 1, "b": list("xyz")}), Y, "row 1, column 2 holds “x”"),
        ([1j, 2, 3], Y, "real numbers"),
        (pd.date_range("2020", periods=3), Y, "real numbers"),
        ([[1, 2], [2], [3, 5]], Y, "differ in length"),
        (np.ones((3, 2, 2)), Y, "shape"),
        (None, Y, "shape"),
        ([], [], "empty"),
        (X, [0, 1], "3 rows, but y has 2"),
        (X, np.ones((3, 2)), "shape"),
        (X, None, "shape"),
        (X, [1, 1, 1], "only one class"),
        (X, ["a", "b", "c"], "3 classes"),
        (X, [0, 0.5, 1], "3 classes"),
        (X, [0, np.nan, 1], "missing label .* row 2"),
        (X, ["a", "a", np.nan], "missing label .* row 3"),
        (X, [None, 0, 1], "missing label .* row 1"),
        (X, pd.array([True, None, False]), "missing label .* row 2"),
        (X, [0, np.inf, 0], "infinite label"),
        (X, [1, "1", 1], "different types"),
    ],
)
def test_bad_data_is_refused_with_its_cause(entry, X, y, cause):
    with pytest.raises(InputError, match=cause):
        entry(X, y)


@pytest.mark.parametrize(
    "X", [[[1, None]], [[1, np.inf]], [["tall"]], [1j], [[1, 2], [2]], np.ones((3, 2, 2)), None], ids=str
)
def test_every_function_that_takes_a_table_refuses_it_in_the_same_words(X):
    messages = set()
    for entry in (lambda: fit(X, Y), lambda: polynomial_features(X, 2), lambda: fit([1, 2, 3], Y).predict(X)):
        with pytest.raises(InputError) as error:
            entry()
        messages.add(str(error.value))
    assert len(messages) == 1


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: fit(X, Y, l2=-1), "l2"),
        (lambda: fit(X, Y, l2="1"), "l2"),
        (lambda: fit(X, Y, l2=10**400), "l2"),
        (lambda: fit(np.empty((3, 0)), Y, bias=False), "nothing to fit"),
        (lambda: fit(np.append(RAMP, 1e200), np.append(RAMP_LABELS, 1)), "column 1 .* too extreme"),
        (lambda: fit(X, Y).predict_proba([[1, 2, 3]]), "2 features"),
        (lambda: fit(X, Y).predict([[1, np.nan]]), "missing"),
        (lambda: fit(X, Y).intervals(95), "level"),
        (lambda: LogisticCost(X, Y, l2=np.nan), "l2"),
        (lambda: LogisticCost(X, Y, reduction="max"), "reduction"),
        (lambda: COST.value([1, 2, 3]), "2 parameters"),
        (lambda: COST.gradient(np.ones((2, 2))), "shape"),
        (lambda: COST.hessian([1, np.nan]), "NaN"),
        (lambda: COST.batch([]), "one row"),
        (lambda: GradientDescent(0), "rate"),
        (lambda: GradientDescent(True), "rate"),
        (lambda: Adam(np.inf), "rate"),
        (lambda: Momentum(0.1, beta=1), "beta"),
        (lambda: SGD(0.1, batch_size=0), "batch_size"),
        (lambda: SGD(0.1, seed=-1), "seed"),
        (lambda: minimize(COST, Newton), "method"),
        (lambda: minimize(BOWL, SGD(0.1), [1, 1]), "made of samples"),
        (lambda: minimize(BOWL, Newton()), "needs a start"),
        (lambda: minimize(len, Newton()), "objective"),
        (lambda: minimize(COST, Newton(), steps=-1), "steps"),
        (lambda: minimize(COST, Newton(), steps=2.5), "steps"),
        (lambda: minimize(COST, Newton(), start=[0]), "start"),
        (lambda: minimize(COST, Newton(), start=[0, np.inf]), "start"),
        (lambda: minimize(COST, Newton(), start=["a", 1]), "start"),
        (lambda: minimize(COST, Newton(), start=[1e308, 0]), "overflows at the start"),
    ],
)
def test_bad_settings_are_refused_with_their_cause(call, cause):
    with pytest.raises(InputError, match=cause):
        call()


def test_pandas_objects_booleans_and_small_types_are_read_as_numbers():
    X, y = overlapping()
    frame = pd.DataFrame(
        {"a": X[:, 0].astype("float32"), "b": X[:, 1] > 0, "c": (40 * X[:, 2]).astype("int8")}
    )
    expected = fit(frame.to_numpy(float), y).theta
    words = pd.Series(np.where(y, "yes", "no"))
    for labels in (words, words.astype("category"), words.to_frame(), y > 0, y.astype("uint8")):
        assert_allclose(fit(frame, labels).theta, expected)


@pytest.mark.parametrize("columns", [[0, 1], [0, 0]], ids=["ordinary", "repeated"])
def test_inputs_are_never_written_to(columns):
    X, y = overlapping()
    X, start = X[:, columns], np.ones(3)
    X.flags.writeable = y.flags.writeable = start.flags.writeable = False
    assert fit(X, y).predict_proba(X).shape == (120,)
    assert not np.shares_memory(minimize(LogisticCost(X, y), Newton(), start).thetas, start)


def test_numpy_stays_quiet_even_when_told_to_raise():
    with np.errstate(all="raise"):
        model = fit([1, 2, 3, 4, 9000], [0, 1, 0, 1, 1])
        assert model.predict_proba([-1e9, 1e9]).tolist() == [0, 1]
        assert minimize(COST, GradientDescent(1e300)).status == "diverged"
