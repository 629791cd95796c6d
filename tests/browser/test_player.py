"""The player: its numbers are lr_core's, and its controls move the timeline."""

import numpy as np
import pytest
from playwright.sync_api import expect

from lr_core import GradientDescent, LogisticCost, Newton, backprop, minimize
from lr_explorer.data import builtin
from lr_explorer.experiment import Experiment
from lr_explorer.settings import Settings


def shown(value):
    """To the digits on screen."""
    return pytest.approx(value, abs=5.1e-5, rel=5.1e-3 * (not 1e-3 <= abs(value) < 1e4))


def test_the_numbers_on_screen_are_lr_cores(viewer):
    data = builtin.load("cancer", 0, 0)
    X = (data.X[:, :2] - data.X[:, :2].mean(axis=0)) / data.X[:, :2].std(axis=0)
    cost, start = LogisticCost(X, data.y), [1, -2, 0.5]
    descent, newton = minimize(cost, GradientDescent(0.37), start), minimize(cost, Newton(), start)
    query = {"data": "cancer", "rate": 0.37, "start": "1,-2,0.5"}

    viewer.open("Descent", step=17, **query)
    for step in (17, 0, 199):
        if step != viewer.step:
            viewer.seek(step)
        assert viewer.number("cost") == shown(descent.values[step])
        for j in range(3):
            assert viewer.number(f"theta{j}") == shown(descent.thetas[step, j])
            assert viewer.number(f"direction{j}") == shown(descent.gradients[step, j])
            assert viewer.number(f"next{j}") == shown(descent.thetas[step + 1, j])

    viewer.open("GD_vs_Newton", step=3, **query)
    row = (
        viewer.page.locator('[data-panel="iterates"] tr[data-state="now"]')
        .inner_text()
        .replace("−", "-")
        .split()
    )
    expected = [3, *descent.thetas[3], descent.values[3], *newton.thetas[3], newton.values[3]]
    assert [float(cell) for cell in row] == [shown(value) for value in expected]

    viewer.open("Decision_Boundary", step=9, **query)
    assert viewer.number("count01") == np.sum((cost.scores(descent.thetas[9]) >= 0) & (data.y == 0))

    viewer.open("Computation_Graph", sample=40, iteration=6, **query)
    graph = backprop(X[39], data.y[39], descent.thetas[6, :2], descent.thetas[6, 2])
    for name, node in graph.items():
        assert (viewer.number(f"value-{name}"), viewer.number(f"grad-{name}")) == (
            shown(node.value),
            shown(node.grad),
        )
    assert viewer.number("local-z") == shown(graph["a"].local["z"])
    assert viewer.number("nudge-w1") == shown(graph["w1"].grad)


def test_the_graph_is_right_where_float64_runs_out(viewer):
    viewer.open("Computation_Graph", x="40,0", w="1,0", y=0)
    assert (viewer.number("value-L"), viewer.number("grad-z")) == (40, 1)
    viewer.enter("x₁", 800)
    expect(viewer.page.locator('[data-name="grad-a"]').last).to_have_text("> 1e308")
    assert (viewer.number("value-L"), viewer.number("grad-z")) == (800, 1)


def test_buttons_and_keys_move_the_timeline_and_cost_the_server_nothing(viewer):
    sent = []
    viewer.page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    viewer.open("Descent")
    before, keys = len(sent), viewer.page.keyboard
    for key, step in [("ArrowRight", 1), ("PageDown", 2), ("ArrowRight", 3), ("ArrowLeft", 2), ("PageUp", 1)]:
        keys.press(key)
        assert viewer.step == step
    keys.press("Space")
    viewer.page.wait_for_function("document.querySelector('.lr-player').dataset.step >= 3")
    keys.press("Space")
    expect(viewer.page.get_by_role("button", name="Play")).to_be_visible()
    for name, step in [("Go to the end", 200), ("Step back", 199), ("Restart", 0), ("Step forward", 1)]:
        viewer.click(name)
        assert viewer.step == step
    viewer.page.get_by_label("Speed").select_option("4")
    viewer.seek(190)
    viewer.click("Play")
    viewer.page.wait_for_url("**step=200*")
    assert len(sent) == before


@pytest.mark.parametrize(("motion", "glides"), [("no-preference", True), ("reduce", False)])
def test_marks_glide_while_the_numbers_stay_a_real_iterates(new_viewer, motion, glides):
    viewer = new_viewer(reduced_motion=motion).open("Descent", method="newton")
    viewer.click("Play")
    frames = viewer.page.evaluate(
        """async () => {
          const seen = [];
          while (document.querySelector(".lr-player").dataset.step < 3) {
            const read = (selector) => document.querySelector(selector);
            seen.push([read(".lr-handle").style.transform, read('[data-name="cost"]').textContent]);
            await new Promise(requestAnimationFrame);
          }
          return seen;
        }"""
    )
    places, costs = map(set, zip(*frames, strict=True))
    assert costs <= {f"{value:.4f}" for value in Experiment(Settings(method="newton")).run.trace.values}
    assert (len(places) > len(costs)) == glides


def test_home_alone_plays_by_itself(new_viewer):
    expect(new_viewer().open().page.get_by_role("button", name="Pause")).to_be_visible()
    expect(new_viewer(reduced_motion="reduce").open().page.get_by_role("button", name="Play")).to_be_visible()


def test_the_rate_slider_redraws_in_place(viewer):
    viewer.open("Descent", step=5)
    viewer.page.locator(".lr-figure").first.evaluate("figure => figure.querySelector('svg').kept = true")
    with viewer.redrawn("run"):
        for _ in range(4):
            viewer.page.get_by_role("slider", name="Learning rate").press("ArrowRight")
    viewer.page.wait_for_url("**rate=1.58*")
    assert viewer.step == 5
    assert viewer.page.locator(".lr-figure").first.evaluate("figure => figure.querySelector('svg').kept")
