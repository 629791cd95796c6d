import numpy as np
import pandas as pd
import pytest

from lr_core import LogisticCost, fit
from lr_core.datasets import generate
from lr_explorer import Dataset, explore, read_dataset
from tests.explorer.scenery import Played

X, Y = generate("overlapping")


def test_it_takes_a_data_frame_any_labels_and_a_links_settings():
    run = explore(
        pd.DataFrame(X, columns=["height", "width"]),
        np.where(Y, "yes", "no"),
        start=[1, 0, 0],
        standardize=False,
    )
    assert run.trace.values[0] == pytest.approx(LogisticCost(X, Y).value([1, 0, 0]))
    assert "height" in run.html()
    assert run._repr_html_().startswith("<iframe")


@pytest.mark.parametrize(
    ("page", "settings", "panel", "color"),
    [
        ("Descent", {"method": "adam"}, "surface", "adam"),
        ("GD_vs_Newton", {}, "surface-a", "gd"),
        ("Newton_Method", {"stage": "1"}, "value", "newton"),
        ("Newton_Method", {"stage": "2"}, "terrain", "newton"),
        ("Newton_Method", {"stage": "3"}, "surface", "newton"),
        ("Likelihood", {"likelihood": "squared"}, "entropy", "gd"),
    ],
)
def test_the_trace_is_the_run_in_the_picture(page, settings, panel, color):
    thetas = explore(X, Y, page=page, **settings).trace.thetas
    played = Played(page, Dataset(X, Y, ["a", "b"]), data="upload", **settings)
    (path,) = played.marks(panel, "path", color=color)
    np.testing.assert_allclose(thetas[:, 0], path["at"][:, 0])


def test_the_same_settings_on_other_data_are_another_run():
    first, second = (explore(X * scale, Y, standardize=False).html() for scale in (1, 2))
    assert first.split('"run": ')[1][:18] != second.split('"run": ')[1][:18]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"page": "Ascent"}, "no page"),
        ({"speed": 2}, "no setting called speed"),
        ({"rate": -1}, "rate must be"),
        ({"start": [1, 2]}, "start cannot be"),
        ({"feature_names": ["one"]}, "1 feature names for 2"),
    ],
)
def test_bad_arguments_are_named(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        explore(X, Y, **arguments)


def test_newton_gives_the_published_figures(reference_data):
    data = read_dataset(reference_data / "files" / "ex2data1.txt")
    trace = explore(data.X, data.y, method="newton", standardize=False).trace
    assert trace.values[[0, -1]].round(3).tolist() == [0.693, 0.203]
    assert trace.gradients[0].round(4).tolist() == [-12.0092, -11.2628, -0.1]
    assert trace.thetas[-1].round(3).tolist() == [0.206, 0.201, -25.161]
    assert np.mean((data.X @ trace.thetas[-1, :2] + trace.thetas[-1, 2] >= 0) == data.y) == 0.89


def test_columns_in_another_order_are_refused_not_misread():
    frame = pd.DataFrame(X, columns=["a", "b"])
    model = fit(frame, Y)
    np.testing.assert_allclose(model.predict_proba(frame), model.predict_proba(X))
    with pytest.raises(ValueError, match="model's columns"):
        model.predict_proba(frame[["b", "a"]])


def test_consecutive_ages_are_a_feature_and_row_numbers_are_not():
    table = pd.DataFrame({"n": range(1, 101), "age": range(20, 120), "x": X[:, 0], "y": Y})
    assert read_dataset(table.to_csv(index=False).encode()).feature_names == ["age", "x"]
    with pytest.raises(ValueError, match="path or bytes"):
        read_dataset(table)


def test_a_few_features_can_be_chosen_from_more_than_the_limit():
    wide = np.random.default_rng(0).normal(size=(40, 250))
    assert explore(wide, np.arange(40) % 2, features=[0, 1]).trace.thetas.shape[1] == 3
