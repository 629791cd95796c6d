"""What each lesson says is true of the scene that it opens, in both notations."""

from functools import partial

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

from lr_core import sigmoid
from lr_core.analysis.boundary import logit, segment
from lr_core.analysis.diagnosis import first_within, gaps
from lr_core.analysis.quadratic import correct_digits
from lr_core.logistic import likelihood
from lr_explorer.lessons.goals import MEASURES, met
from lr_explorer.lessons.part_scene import part_scene
from lr_explorer.panels.graph_steps import sample_of
from lr_explorer.panels.wording import cost_scale, notation_of
from lr_explorer.scenes.newton_curve import CURVES
from lr_explorer.scenes.work import measure
from lr_explorer.text.notation import NOTATIONS
from tests.explorer.lesson_solutions import LESSONS, opened


@pytest.fixture(params=NOTATIONS)
def part(request):
    """Opens a part of the lesson that the test is named after."""
    return partial(opened, request.function.__name__.removeprefix("test_"), notation=request.param)


def right(name, number):
    return next(each.text["en"] for each in LESSONS[name].parts[number - 1].options if each.right)


def shown(e):
    return part_scene(LESSONS[e.settings.lesson].parts[e.settings.part - 1], e, done=True)


def rises(e):
    return np.diff(e.run.trace.values) > 1e-12


def test_sigmoid(part):
    e = part(1)
    z, doubled = e.cost.scores(e.start), e.cost.scores(2 * e.start)
    assert "steepens" in right("sigmoid", 1) and shown(e).knobs[0]["name"] == "steepness"
    assert np.array_equal(e.cost.X, e.source.X) and np.array_equal(z > 0, doubled > 0)
    assert np.all(abs(sigmoid(doubled) - 0.5) >= abs(sigmoid(z) - 0.5))
    assert MEASURES["start_mistakes"](part(2)) > 50 and not e.cost.optimum.separated


def test_boundary(part):
    e, high = part(1), part(1, threshold=0.9)
    theta = e.run.trace.thetas[e.settings.step]
    assert np.array_equal(high.run.trace.thetas[-1], theta) and "slides" in right("boundary", 1)
    ends = segment(theta[:2], theta[2], np.full(2, -3.0), np.full(2, 3.0), logit(0.9))
    assert ends @ theta[:2] + theta[2] == pytest.approx([np.log(9)] * 2)


def test_likelihood(part):
    e, many = part(1), part(2)
    products = np.prod(likelihood(e.run.trace.thetas @ e.cost.design.T, e.cost.y), axis=1)
    assert (
        np.all(np.diff(products) > 0) and not rises(e).any() and "likelihood rises" in right("likelihood", 1)
    )
    assert not np.prod(likelihood(many.run.trace.thetas @ many.cost.design.T, many.cost.y), axis=1).any()
    assert right("likelihood", 2) == "Exactly 0" and many.run.trace.values[-1] < many.run.trace.values[0]
    assert np.linalg.norm(e.cost.optimum.theta[:2]) == pytest.approx(3, abs=0.2)


def test_chain(part):
    graph = sample_of(part(1)).graph()
    assert notation_of(part(1)).prediction == "a" and right("chain", 1) == "It falls"
    assert sample_of(part(1, b=0.1)).graph()["L"].value < graph["L"].value
    assert (graph["a"].value, graph["a"].grad, graph["a"].local["z"], graph["z"].grad) == (
        0.5,
        -2,
        0.25,
        -0.5,
    )
    for y in (0, 1):
        graph = sample_of(part(6, y=y)).graph()
        wanted = {2: graph["a"].grad, 3: graph["a"].local["z"], 4: graph["z"].grad, 5: graph["z"].grad}
        for number, value in wanted.items():
            for option in LESSONS["chain"].parts[number - 1].options:
                python = option.text["en"].replace("−", "-").replace("²", "**2")
                for left, after in ("a(", "y(", ")(", ")a", "ya", "2y"):
                    python = python.replace(left + after, f"{left}*{after}")
                agrees = eval(python, {"a": float(graph["a"].value), "y": y}) == pytest.approx(value)
                assert agrees if option.right else not agrees or y == (number == 2)


def test_cost(part):
    few, many = part(1).run.trace, part(1, samples=1000).run.trace
    assert cost_scale(part(1)) == 1 and "same" in right("cost", 1)
    assert many.values[0] == pytest.approx(few.values[0], rel=0.15)
    assert np.linalg.norm(many.gradients[0]) == pytest.approx(np.linalg.norm(few.gradients[0]), rel=0.25)
    assert part(2).run.trouble == "rate_too_large" and MEASURES["end_excess"](part(2, rate=2)) < 2
    assert shown(part(2, rate=2)).knobs[0]["value"] == 2 / 40


def test_rate(part):
    e = part(1)
    assert e.run.trouble == "rate_too_large" and "bounces" in right("rate", 1)
    assert not rises(part(1, rate=e.settings.rate / 16)).any()
    long = part(1, steps=2000)
    assert abs(long.run.trace.thetas).max() < 10 and rises(long)[-10:].any()
    assert shown(e).knobs[0]["tick"]["value"] == MEASURES["limit"](e) < MEASURES["rate"](e)
    assert part(2).run.trouble == "rate_too_small"
    assert met(LESSONS["rate"].parts[1], part(2, rate=0.9 * e.conditioning.stable_rate))


def test_scaling(part):
    e, before = part(1), part(1, data="overlapping")
    assert pytest.approx(before.source.X * [1, 12], abs=0.01) == e.source.X
    steps = np.diff(e.run.trace.thetas, axis=0)
    assert np.all(steps[1:, 1] * steps[:-1, 1] < 0) and "zigzag" in right("scaling", 1)
    assert np.all(abs(steps[:, 1]) > abs(steps[:, 0]))
    assert not rises(part(1, rate=0.03)).any()
    assert all(MEASURES["end_excess"](part(2, rate=rate)) > 5 for rate in np.logspace(-3, 3, 25))
    assert part(2, standardize=True).conditioning.condition < e.conditioning.condition / 10


def test_batches(part):
    e = part(1)
    assert not rises(part(1, method="gd")).any()
    assert rises(e).mean() > 1 / 3 and rises(e)[-20:].any() and "jittering" in right("batches", 1)
    assert MEASURES["end_excess"](e) < MEASURES["start_excess"](e) / 10
    assert e.run.trace.batches.size == 3 * e.cost.m == 300


def test_weights(part):
    e, long = part(1), part(1, steps=5000)
    ends = [each.run.trace.thetas[-1] for each in (e, long)]
    sizes = np.linalg.norm(ends, axis=1)
    assert e.run.trace.status == "separated" and "without limit" in right("weights", 1)
    assert sizes[1] > 1.3 * sizes[0] and ends[0] @ ends[1] > 0.99 * sizes.prod()
    assert e.cost.value(2 * ends[0]) < e.cost.value(ends[0])
    assert all(met(LESSONS["weights"].parts[1], part(2, l2=l2)) for l2 in (0.01, 0.03, 0.1))
    theirs = LogisticRegression(tol=1e-10).fit(e.cost.X, e.cost.y).coef_[0]
    assert part(3, l2=1 / e.cost.m).run.trace.thetas[-1, :2] == pytest.approx(theirs, rel=1e-4)


def test_parabola(part):
    curve = CURVES[part(1).settings.curve]
    f = np.polynomial.Polynomial(curve.coefficients)
    left, top, near = f.deriv().roots()
    assert shown(part(1)).verdict["outcome"] == "maximum" and "hill" in right("parabola", 1)
    assert f.deriv(2)(curve.start) < 0 and f(left) < f(near) and top < curve.start < near
    assert all(met(LESSONS["parabola"].parts[1], part(2, point=(x,))) for x in (-2, -1, 1, 2))


def test_newton(part):
    e = part(1)
    descent, newton = (first_within(gaps(e.cost, run.trace), 1e-6) for run in (e.run, e.rival))
    assert 180 < descent < 200 and right("newton", 1) == f"About {newton}"
    digits = correct_digits(e.rival.trace.thetas, e.cost.optimum.theta)
    assert digits[-2:] / digits[-3:-1] == pytest.approx(2, abs=0.3)
    (gd, newton, _), (big_gd, big_newton, lbfgs) = (measure(d, part(2).settings.seed) for d in (2, 200))
    assert np.all(newton < gd) and big_newton[0] <= newton[0] + 1 < big_gd[0]
    assert big_newton[1] > big_gd[1] > lbfgs[1] and "fewer steps, but more" in right("newton", 2)
    assert shown(part(3, start=(-1.5, -3, 0))).verdict["cures"][0]["gesture"]["changes"] == {
        "line_search": "1"
    }
