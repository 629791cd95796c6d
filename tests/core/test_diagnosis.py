import numpy as np
import pytest

from lr_core import GradientDescent, LogisticCost, fit, minimize
from lr_core.analysis.diagnosis import Conditioning, diagnose
from lr_core.datasets import generate
from tests.core.tables import RAMP, RAMP_LABELS, awkward


@pytest.mark.parametrize("rare_rows", [[1, 3], [0, 2]])
def test_a_rare_dummy_does_not_make_standardised_data_unscaled(rare_rows):
    X, y = generate("overlapping", 20_002)
    y[rare_rows] = 0, 1
    X = np.column_stack([X, np.isin(np.arange(len(y)), rare_rows)])
    cost, method = LogisticCost((X - X.mean(axis=0)) / X.std(axis=0), y), GradientDescent(0.001)
    assert diagnose(cost, method, minimize(cost, method, steps=20), Conditioning.of(cost)) == "rate_too_small"


def test_the_diagnosis_and_the_fit_agree_on_which_tables_repeat_a_column():
    nearly = [(np.hstack([RAMP, RAMP + noise * np.cos(RAMP)]), RAMP_LABELS) for noise in (1e-8, 1e-11, 1e-15)]
    tables = [*nearly, *map(awkward, range(30))]
    said = [Conditioning.of(LogisticCost(X, y)).dependent for X, y in tables]
    assert said[:3] == [False, False, True]
    assert said == [fit(X, y).undetermined.any() for X, y in tables]
