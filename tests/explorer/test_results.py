import numpy as np
import plotly.graph_objects as go
import pytest
import statsmodels.api as sm
from sklearn.metrics import roc_curve

from lr_core import sigmoid
from lr_explorer.data.dataset import Dataset
from lr_explorer.data.tables import draft
from lr_explorer.data.tables.draft import Content, Request, attempt
from lr_explorer.experiment import Experiment
from lr_explorer.experiment.fitted import model_of
from lr_explorer.export.downloads import dataset_csv, predictions_csv
from lr_explorer.export.scripts import both_scripts
from lr_explorer.panels import report
from lr_explorer.scenes.roc import roc_scene
from lr_explorer.settings import Settings
from lr_explorer.settings.edits import ADD, DELETE, Edit


def sample(rows=200):
    rng = np.random.default_rng(0)
    Z = rng.normal(size=(rows, 3))
    return Z * [1, 300, 0.01] + [0, 1000, -5], (rng.logistic(size=rows) < Z @ [1, -1, 0.5]).astype(float)


def experiment(X, y, **settings):
    data = Dataset(X, y, list("abcde"[: X.shape[1]]), rows=np.arange(len(y)) + 2)
    return Experiment(Settings(data="upload", table="0", **settings), data)


def numbers(line):
    return [
        float(cell.replace("−", "-"))
        for cell in ", ".join(line.cells).translate({91: None, 93: None}).split(", ")
    ]


def test_the_table_is_that_of_statsmodels_whatever_the_run_does():
    X, y = sample()
    e = experiment(X, y, degree=2, bias=False, test=0.3, repeat=True)
    peer = sm.Logit(y, sm.add_constant(X)).fit(disp=0)
    expected = np.column_stack([peer.params, peer.bse, peer.conf_int(), peer.pvalues, np.exp(peer.params)])
    np.testing.assert_allclose([numbers(line) for line in report.lines(e)], expected, rtol=5e-3)
    for words in ("for testing", "polynomial", "no bias", "repeats a column"):
        assert words in report.differences(e)


@pytest.mark.parametrize("standardize", [False, True])
def test_a_penalty_gives_the_model_that_the_run_and_the_scripts_reach(standardize, tmp_path, monkeypatch):
    X, y = sample()
    e = experiment(X, y, l2=0.1, standardize=standardize, method="newton")
    model = model_of(e)
    np.testing.assert_allclose(model.scores(X), e.cost.scores(e.run.trace.thetas[-1]), atol=1e-7)

    design, a = np.column_stack([X, np.ones(len(y))]), sigmoid(model.scores(X))
    penalty = 0.1 * np.append(X.var(axis=0) if standardize else np.ones(3), 0)
    hessian = (design.T * a * (1 - a)) @ design + len(y) * np.diag(penalty)
    np.testing.assert_allclose(model.std_errors, np.sqrt(np.diag(np.linalg.inv(hessian))), rtol=1e-6)

    monkeypatch.chdir(tmp_path)
    (tmp_path / "data.csv").write_bytes(dataset_csv(e.problem.data))
    for script in both_scripts(e):
        exec(script, found := {})
        np.testing.assert_allclose([*found["coef"], found["intercept"]], model.estimates, rtol=1e-6)


def test_what_is_not_determined_gets_no_number():
    X, y = sample()
    marker = (y == 1) & (np.arange(len(y)) < 20)
    e = experiment(np.column_stack([X, 2 * X[:, 0], marker]), y)
    lines = {line.name: line for line in report.lines(e)}
    assert [name for name, line in lines.items() if not line.cells] == ["a", "d", "e"]
    assert "repeated" in lines["a"].reason
    assert "separated" in lines["e"].reason
    assert "by these features: e." in report.warnings(e)[0]


def test_an_odds_ratio_past_float64_is_a_bound():
    X, y = sample()
    odds = [line.cells[-1] for line in report.lines(experiment(X * [1e-6, 1e-9, 1], y))]
    assert odds[1:3] == ["> 1e300", "< 1e−300"]


def test_edited_points_keep_their_rows_in_the_file():
    e = experiment(*sample(20), edits=(Edit(DELETE, 1), Edit(ADD, 1, ((0, 0.5),))))
    data = report.named_data(e)
    lines = predictions_csv(data, model_of(e).predict_proba(data.X), 0.5).decode().splitlines()
    assert [line.split(",")[0] for line in lines[1:]] == ["2", *map(str, range(4, 22)), ""]


def test_the_threshold_moves_along_the_curve():
    X, y = sample(20_000)
    e = experiment(X, y)
    plot = roc_scene(e).panels[0]
    go.Figure(plot["figure"])
    *_, curve, point = (mark["at"] for mark in plot["marks"])
    p = model_of(e).predict_proba(X)
    assert point[[0, -1], 0].tolist() == [[0, 0], [1, 1]]
    assert point[70, 0] == pytest.approx([np.mean(p[y == label] >= 0.3) for label in (0, 1)])
    exact = {*zip(*roc_curve(y, p, drop_intermediate=False)[:2], strict=True)}
    assert 1000 < len(curve[0]) <= 2001
    assert {*map(tuple, curve[0])} <= exact


def test_a_choice_of_columns_reads_nothing_again(monkeypatch):
    first = attempt(Request(Content(b"a,b,y\n1.5,0,0\n2.5,1,1\n3,1,0\n4,0,1\n")))
    monkeypatch.setattr(draft, "read_table", None)
    second = attempt(first.choosing(label="b", features=["a", "b"]), first)
    assert (second.data.label_name, second.data.feature_names) == ("b", ["a"])


def test_choices_lapse_when_their_columns_are_gone():
    first = attempt(
        Request(
            Content(b"7,8\n1.5,0\n2.5,1\n3,0\n4,1\n"), options={"header": True}, label="8", features=["7"]
        )
    )
    second = attempt(first.reading(header=False), first)
    assert (first.label, second.label, second.features) == ("8", "V2", ["V1"])


def test_a_large_file_reports_its_progress_and_can_be_read_again(monkeypatch):
    monkeypatch.setattr(draft, "PACK_ABOVE", 0)
    content, seen = b"a,y\n" + b"1.5,0\n2.5,1\n" * 100_000, []
    first = attempt(Request(Content(content)), progress=lambda done, total: seen.append(done / total))
    assert 0 < seen[0] < seen[1] < seen[-1] == 1
    np.testing.assert_array_equal(attempt(first.reading(header=True), first).data.X, first.data.X)
