import random
import re

import numpy as np
import plotly.graph_objects as go
import pytest
from sklearn.linear_model import LogisticRegression

from lr_core import InputError
from lr_explorer.data.builtin import CATALOGUE
from lr_explorer.data.dataset import Dataset
from lr_explorer.export.offline_page import PLAYER
from lr_explorer.settings.method_catalogue import METHODS
from tests.explorer.scenery import VIEWS, Played


@pytest.mark.parametrize("view", VIEWS)
def test_every_figure_is_valid_plotly_and_every_colour_is_defined(view):
    page, settings = VIEWS[view]
    played = Played(page, **settings)
    roles = {
        "ink",
        *played.scene["palette"],
        *re.findall(r"--lr-(\w+):", (PLAYER / "player.css").read_text("utf-8")),
    }
    for panel in played.panels.values():
        if panel["type"] == "plot":
            assert go.Figure(panel["figure"]).layout.margin
            assert {mark["color"] for mark in panel["marks"]} <= roles
    assert set(re.findall(r"[\w-]+", played.scene["layout"]["areas"])) == {
        p["id"] for p in played.scene["panels"]
    }


EXTREMES = {
    "data": [*CATALOGUE, *["upload"] * 5],
    "samples": [4, 30],
    "standardize": [False],
    "bias": [False],
    "degree": [2, 6],
    "repeat": [True],
    "l2": [0.01, 1000],
    "test": [0.3, 0.8],
    "method": list(METHODS),
    "rival": list(METHODS),
    "rate": [1e-15, 100, 1e4],
    "line_search": [False],
    "notation": ["likelihood"],
    "point": [(0,), (1000, -1000), (1, 1)],
    "coefficients": [(0,), (1, 2), (1e6,) * 7],
    "x": [(1e100, 1), (2000, -1)],
    "start": [(0, 0, 0), (1e100, 0, 0), (50, 50)],
}


@pytest.mark.parametrize("view", [view for view in VIEWS if view != "work"])
def test_extreme_settings_give_a_scene_or_a_sentence(view):
    choose, (page, fixed), refusals = random.Random(view), VIEWS[view], []
    for seed in range(12):
        m, d = choose.choice([(2, 1), (3, 5), (40, 3)])
        X = np.random.default_rng(seed).normal(size=(m, d)) * choose.choice([1, 1e-9, 1e9]) + choose.choice(
            [0, 1e3]
        )
        settings = {key: choose.choice(values) for key, values in EXTREMES.items() if choose.random() < 0.3}
        upload, steps = Dataset(X, np.arange(m) % 2.0, list("abcde")[:d]), choose.choice([1, 20])
        try:
            played = Played(page, upload, steps=steps, **settings | fixed)
        except InputError as error:
            refusals.append((str(error), settings | fixed, d))
            continue
        for panel in played.panels.values():
            layout = panel.get("figure", {}).get("layout", {})
            for axis in (part for name, part in layout.get("scene", layout).items() if name.endswith("axis")):
                assert axis["range"][0] < axis["range"][1], (panel["id"], settings)
        assert not re.search(r"\b(nan|inf)\b", (played.verdict or {}).get("text", "")), settings

    assert len(refusals) <= 4
    for sentence, settings, d in refusals:  # each names a cause that is really there
        too_many_terms = settings.get("data") == "upload" and (d, settings.get("degree")) == (5, 6)
        if too_many_terms:
            assert sentence == "Degree 6 makes 461 features out of 5; the limit is 200."
        else:
            assert (sentence, settings.get("bias")) == (
                "This picture needs two parameters: switch the bias on.",
                False,
            )


def by_hand(method, X, y, thetas, batches, l2):
    """What the rate multiplies at each step, from the method's formula and nothing of lr_core's."""
    X, is_weight = np.column_stack([X, np.ones(len(X))]), np.array([1, 1, 0])
    mean = square = velocity = 0
    for k, theta in enumerate(thetas[:-1]):
        rows = slice(None) if batches is None else batches[k]
        a = 1 / (1 + np.exp(-X[rows] @ theta))
        g = X[rows].T @ (a - y[rows]) / len(a) + l2 * is_weight * theta
        velocity, mean, square = 0.9 * velocity + g, 0.9 * mean + 0.1 * g, 0.999 * square + 0.001 * g**2
        if method == "momentum":
            yield velocity
        elif method == "adam":
            yield mean / (1 - 0.9 ** (k + 1)) / (np.sqrt(square / (1 - 0.999 ** (k + 1))) + 1e-8)
        elif method == "newton":
            yield np.linalg.solve(X.T @ np.diag(a * (1 - a)) @ X / len(a) + l2 * np.diag(is_weight), g)
        else:
            yield g


def lbfgs_by_hand(thetas, gradients):
    """With the matrix that the two loops stand for, multiplied out."""
    pairs = list(zip(np.diff(thetas, axis=0), np.diff(gradients, axis=0), strict=True))
    yield gradients[0] * np.linalg.norm(thetas[0]) / np.linalg.norm(gradients[0])
    for k in range(1, len(pairs)):
        s, c = pairs[k - 1]
        B = np.eye(3) * (s @ c) / (c @ c)
        for s, c in pairs[max(0, k - 10) : k]:
            V = np.eye(3) - np.outer(c, s) / (s @ c)
            B = V.T @ B @ V + np.outer(s, s) / (s @ c)
        yield B @ gradients[k]


@pytest.mark.parametrize("rate", [0.2, 1e-15])
@pytest.mark.parametrize("notation", ["cost", "likelihood"])
@pytest.mark.parametrize("method", METHODS)
def test_the_update_rule_adds_up_by_hand(method, notation, rate):
    played = Played("Descent", method=method, notation=notation, rate=rate, steps=20, l2=0.1)
    last, cost, trace = played.scene["last"], played.e.cost, played.e.run.trace
    sign = 1 if notation == "likelihood" and method in ("gd", "sgd", "minibatch") else -1
    scale = 100 if notation == "likelihood" and method in ("gd", "sgd", "minibatch", "momentum") else 1
    if method == "lbfgs":
        expected = np.array([*lbfgs_by_hand(trace.thetas, trace.gradients)])
    else:
        expected = np.array([*by_hand(method, cost.X, cost.y, trace.thetas, trace.batches, 0.1)])
    for j in range(3):
        before, shown_rate, direction = (
            played.series(name)[:last] for name in (f"theta{j}", "rate", f"direction{j}")
        )
        np.testing.assert_allclose(direction, -sign * scale * expected[:, j], rtol=1e-7, atol=1e-12)
        np.testing.assert_allclose(
            before + sign * shown_rate * direction, played.series(f"next{j}"), atol=1e-12
        )
        assert np.array_equal(played.series(f"next{j}"), trace.thetas[1:, j])


def test_the_notation_changes_the_numbers_and_not_the_run():
    mean, summed = (Played("Descent", notation=notation) for notation in ("cost", "likelihood"))
    assert mean.scene["run"] == summed.scene["run"]
    np.testing.assert_allclose(summed.series("cost"), 100 * mean.series("cost"))
    assert summed.scene["knobs"][0]["value"] == pytest.approx(mean.scene["knobs"][0]["value"] / 100)


@pytest.mark.slow
@pytest.mark.parametrize("method", METHODS)
def test_every_method_reaches_scikit_learns_optimum(method):
    rate = {"sgd": 0.01, "minibatch": 0.05, "adam": 0.05}.get(method, 1)
    e = Played("Home", data="cancer", method=method, rate=rate, l2=0.01, steps=6000).e
    model = LogisticRegression(C=1 / (0.01 * e.cost.m), tol=1e-12, solver="newton-cholesky").fit(
        e.cost.X, e.cost.y
    )
    near = 0.1 if method in ("sgd", "minibatch") else 1e-6
    np.testing.assert_allclose(e.run.trace.thetas[-1], [*model.coef_[0], *model.intercept_], atol=near)


def test_the_surface_says_what_it_leaves_out():
    def note(**settings):
        return Played("Descent", **settings).panels["surface"]["note"]

    assert note(bias=False) == note(data="single") == ""
    assert "slice through the minimum" in note()
    assert "last point" in note(data="separable")
    assert "leaves the picture" in Played("Descent", rate=1e4).panels["surface"]["aside"]
    assert "of 10,000 rows" in note(samples=10_000, degree=4, steps=2)
    assert Played("Descent").panels["surface"]["figure"]["layout"]["yaxis"]["scaleratio"] == 1


def test_in_three_dimensions_the_path_is_at_its_true_cost():
    played = Played("Descent", view="3d", data="unbalanced")
    (path,), (*rings, drop) = played.marks("surface", "path"), played.marks("surface", "line")
    cost, trace = played.e.cost, played.e.run.trace
    assert np.array_equal(path["at"][:, 2], trace.values)
    assert drop["at"][0, 1, 2] == pytest.approx(cost.value([*trace.thetas[0, :2], cost.optimum.theta[2]]))
    on_rings = np.vstack([ring["at"][0] for ring in rings])
    w1, w2, heights = on_rings[np.isfinite(on_rings[:, 2])].T
    thetas = np.column_stack([w1, w2, np.full(len(w1), cost.optimum.theta[2])])
    assert cost.value(thetas) == pytest.approx(heights, rel=0.01)


def test_a_change_of_rate_leaves_the_figures_alone():
    slow, fast = (Played("Descent", rate=rate).panels for rate in (0.5, 1.2))
    assert [slow[name]["key"] for name in ("surface", "data", "cost")] == [
        fast[name]["key"] for name in ("surface", "data", "cost")
    ]


def test_each_samples_arrow_averages_into_the_step():
    played = Played("Descent", method="minibatch", batch=4, l2=0.1, steps=10)
    own, mean = played.marks("surface", "line", arrow=True)
    np.testing.assert_allclose(own["at"][:-1, 1::2].mean(axis=1), mean["at"][:-1, 1], atol=1e-12)
    (lit,) = played.marks("data", "points", shape="square")
    assert np.array_equal(lit["at"][:-1], played.e.problem.data.X[played.e.run.trace.batches])


def test_rings_and_counts_are_the_misclassified_points():
    played = Played("Decision_Boundary", threshold=0.8, data="iris")
    cost, (rings,) = played.e.cost, played.marks("data", "highlight")
    for step in (0, 3, 200):
        wrong = (1 / (1 + np.exp(-cost.scores(played.e.run.trace.thetas[step]))) >= 0.8) != cost.y
        assert np.array_equal(np.unpackbits(rings["bits"][rings["rows"][step]])[: cost.m], wrong)
        assert played.series("count10")[step] == np.sum(wrong & (cost.y == 1))


@pytest.mark.parametrize(
    "settings", [{"degree": 5, "data": "ring"}, {"data": "penguins", "standardize": False, "repeat": True}]
)
def test_the_shading_is_the_models_score(settings):
    played = Played("Decision_Boundary", steps=5, **settings)
    (field,) = played.marks("data", "field")
    corner = np.array([[field["x"][1], field["y"][0]]])
    theta = played.e.run.trace.thetas[3]
    score = played.e.problem.features(corner)[0] @ theta[:-1] + theta[-1]
    assert np.sum(field["weights"][3] * field["across"][:, -1] * field["down"][:, -1]) == pytest.approx(score)


def test_the_batch_table_sums_and_averages():
    played = Played("Computation_Graph", graph="batch", samples=5, l2=0.1, steps=4)
    trace = played.e.run.trace
    for column in range(4):
        np.testing.assert_allclose(
            sum(played.series(f"sample{k}-{column}") for k in range(5)),
            played.series(f"sum{column}"),
            atol=1e-12,
        )
    assert np.array_equal(played.series("mean0"), trace.values)
    assert np.array_equal(played.series("mean3"), trace.gradients[:, 2])


@pytest.mark.parametrize(
    ("settings", "outcome"),
    [
        ({"curve": "converge"}, "minimum"),
        ({"curve": "maximum"}, "maximum"),
        ({"curve": "cycle"}, "cycle"),
        ({"curve": "runaway"}, "diverged"),
        ({"coefficients": (1, 2)}, "singular"),
        ({"stage": "2", "terrain": "rosenbrock"}, "minimum"),
        ({"stage": "2", "terrain": "saddle"}, "saddle"),
    ],
)
def test_each_newton_example_does_what_it_is_called(settings, outcome):
    assert Played("Newton_Method", **settings).verdict["outcome"] == outcome


def test_newton_crosses_a_bowl_in_one_step():
    assert len(Played("Newton_Method", stage="2").marks("terrain", "path", color="newton")[0]["at"]) == 2


def test_newton_is_cheaper_than_descent_with_few_features_and_dearer_with_many():
    played = Played("GD_vs_Newton", race="work")
    ratio = played.series("newton-work") / played.series("gd-work")
    assert ratio[0] < 1 < ratio[-1]


def test_squared_error_stays_stuck_where_cross_entropy_learns():
    entropy, squared = (
        path["at"][-1, 1] for path in Played("Likelihood", likelihood="squared").marks("errors", "path")
    )
    assert entropy < 30 and squared > 70


def test_a_users_text_is_escaped_for_plotly():
    upload = Dataset(np.array([[0.0], [1], [2]]), np.array([0.0, 1, 0]), ['<a href="x">a</a>'])
    title = Played("Descent", upload, data="upload").panels["data"]["figure"]["layout"]["xaxis"]["title"][
        "text"
    ]
    assert title == '&lt;a href="x"&gt;a&lt;/a&gt;'
