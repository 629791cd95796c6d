"""Published files and hard cases, where they are present."""

import json

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from lr_core import LBFGS, InputError, LogisticCost, Newton, fit, minimize, polynomial_features

FORMS = {
    "ex2data1.txt": {"header": None},
    "ex2data2.txt": {"header": None},
    "testSet.txt": {"header": None, "sep": "\t"},
    "watermelon3.0a_gbk.csv": {"encoding": "gbk"},
    "Shuttle.dat": {"sep": r"\s+"},
    "Endometrial.dat": {"sep": r"\s+"},
    "bank.csv": {"sep": ";"},
    "wdbc.data": {"header": None},
    "iris.data": {"header": None},
    "Salarios.csv": {"sep": ";", "decimal": ","},
    "Transfusion.txt": {"header": None, "skiprows": 1},
}


@pytest.fixture(scope="module")
def files(reference_data):
    tables = {}
    for entry in json.loads((reference_data / "files.json").read_text("utf-8")):
        name, as_text = entry["file"], {entry["label"]: str}
        path = reference_data / "files" / name
        if ".xls" in name:
            table = pd.read_excel(path, dtype=as_text, engine="calamine")
        else:
            table = pd.read_csv(path, dtype=as_text, **FORMS.get(name, {}))
        tables[name] = table[entry["features"]], table[entry["label"]].str.strip() == entry["positive"], entry
    return tables


def test_the_hard_cases(reference_data):
    for case in json.loads((reference_data / "cases.json").read_text("utf-8")):
        X, y, expected = case["X"], case["y"], case["expect"]
        if expected["status"] == "error":
            with pytest.raises(InputError):
                fit(X, y)
            continue
        model, trace = fit(X, y), minimize(LogisticCost(X, y), Newton(), case.get("start"))
        assert model.status == trace.status == expected["status"], case["name"]
        found = {
            "mean_cost": model.cost,
            "coef": model.coef,
            "intercept": model.intercept,
            "probabilities": model.predict_proba(X),
        }
        for key in found.keys() & expected.keys():
            assert_allclose(found[key], expected[key], rtol=1e-9, atol=1e-14, err_msg=case["name"])
        assert trace.values[-1] == pytest.approx(expected["mean_cost"], abs=1e-8), case["name"]


def test_the_files_match_r(files):
    for name, (X, y, expected) in files.items():
        model = fit(X, y)
        assert model.status == expected["status"], name
        assert model.cost == pytest.approx(expected["mean_cost"], abs=1e-10), name
        if model.status == "converged":
            theta = [*expected["coef"], expected["intercept"]]
            assert_allclose(model.estimates, theta, rtol=1e-8, err_msg=name)
            assert_allclose(np.roll(model.std_errors, 1), expected["std_errors"], rtol=3e-7, err_msg=name)
            for method in Newton(), LBFGS():
                trace = minimize(LogisticCost(X, y), method, steps=3000)
                assert trace.values[-1] == pytest.approx(model.cost, abs=1e-10), (name, method)


def test_only_nv_separates_the_endometrial_data(files):
    model = fit(*files["Endometrial.dat"][:2])
    assert model.separating == (0,)
    assert np.isnan(model.estimates).tolist() == [True, False, False, False]


def test_the_published_exercise(files):
    trace = minimize(LogisticCost(*files["ex2data1.txt"][:2]), Newton())
    assert trace.status == "converged"
    assert trace.gradients[0].round(4).tolist() == [-12.0092, -11.2628, -0.1]
    assert trace.thetas[-1].round(3).tolist() == [0.206, 0.201, -25.161]
    X, y, _ = files["ex2data2.txt"]
    X = polynomial_features(X, 6)
    assert round((fit(X, y, l2=1 / 118).predict(X) == y).mean(), 3) == 0.831
