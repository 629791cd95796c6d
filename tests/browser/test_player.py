"""The player: what it shows is lr_core's, and where it draws is on the axes."""

from io import BytesIO

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from lr_core import GradientDescent, LogisticCost, Newton, backprop, minimize
from lr_explorer import catalogue
from lr_explorer.experiment import Experiment
from lr_explorer.settings import Settings
from tests.browser.app import LAPTOP, serve

DESCENT = Experiment(Settings()).run.trace
GD = (176, 36, 118)


def shown(value):
    """To the digits on screen."""
    return pytest.approx(value, abs=5.1e-5, rel=5.1e-3 * (not 1e-3 <= abs(value) < 1e4))


def picture(viewer):
    viewer.page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
    return np.array(Image.open(BytesIO(viewer.page.screenshot())).convert("RGB"), int)


def assert_head_at(viewer, x, y):
    """The run's marker is 5.5 pixels in radius and its trail is thin, so only the marker fills this square."""
    patch = picture(viewer)[int(y) - 2 : int(y) + 3, int(x) - 2 : int(x) + 3]
    assert np.abs(patch - GD).max() < 40


def axis_range(viewer, panel="surface"):
    return viewer.page.locator(f'[data-panel="{panel}"] .lr-figure').evaluate(
        "figure => figure.layout.xaxis.range"
    )


def eye(viewer):
    camera = viewer.page.locator('[data-panel="surface"] .lr-figure').evaluate(
        "f => f._fullLayout.scene._scene.getCamera()"
    )
    return list(camera["eye"].values())


@pytest.mark.parametrize(
    ("page", "data"),
    [
        ("Descent", "penguins"),
        ("GD_vs_Newton", "iris"),
        ("Decision_Boundary", "challenger"),
        ("Computation_Graph", "cancer"),
    ],
)
def test_a_deep_link_to_a_cold_server_plays(new_viewer, page, data):
    with serve() as server:
        viewer = new_viewer(server.url).open(page, data=data)
        assert viewer.step == 0
        expect(viewer.page.get_by_role("link", name="Decision Boundary")).to_be_visible()
        viewer.click("Play")
        viewer.page.wait_for_function("document.querySelector('.lr-player').dataset.step >= 2")
        viewer.click("Pause")
        viewer.page.close()


def test_the_numbers_on_screen_are_lr_cores(viewer):
    data = catalogue.load("cancer", 0, 0)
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


def test_marks_sit_on_their_axes_after_zoom_resize_and_a_new_setting(viewer):
    viewer.open("Descent", step=8)
    assert_head_at(viewer, *viewer.pixel("surface", *DESCENT.thetas[8, :2]))
    assert_head_at(viewer, *viewer.pixel("cost", 8, DESCENT.values[8]))
    whole = axis_range(viewer)

    viewer.page.locator('[data-panel="surface"]').get_by_role("button", name="Zoom in").click()
    viewer.page.set_viewport_size({"width": 1200, "height": 900})
    viewer.page.wait_for_timeout(600)
    zoomed = axis_range(viewer)
    assert np.ptp(zoomed) < 0.8 * np.ptp(whole)
    assert_head_at(viewer, *viewer.pixel("surface", *DESCENT.thetas[8, :2]))

    with viewer.redrawn("run"):
        viewer.enter("Type a value for α", 1.5)
    assert (viewer.step, axis_range(viewer)) == (8, pytest.approx(zoomed))
    assert_head_at(viewer, *viewer.pixel("surface", *Experiment(Settings(rate=1.5)).run.trace.thetas[8, :2]))


@pytest.mark.parametrize("view", ["3d", "levels"])
def test_marks_follow_the_camera_and_the_camera_outlasts_a_new_setting(viewer, view):
    viewer.open("Descent", view=view, step=4)
    figure, first = viewer.page.locator('[data-panel="surface"] .lr-figure'), eye(viewer)
    box = figure.bounding_box()
    viewer.drag((box["x"] + 200, box["y"] + 60), (box["x"] + 290, box["y"] + 90))
    viewer.page.wait_for_timeout(500)
    turned = eye(viewer)
    assert turned != pytest.approx(first, abs=0.1)
    assert "start" not in viewer.query

    viewer.unfold("Data and model")
    with viewer.redrawn("run"):
        viewer.enter("L2 penalty λ", 0.01)
    assert eye(viewer) == pytest.approx(turned, abs=1e-3)

    # Plotly itself draws a green point where the marker should be.
    trace = Experiment(Settings(l2=0.01)).run.trace
    x, y, z = *trace.thetas[4, :2], trace.values[4] if view == "3d" else trace.thetas[4, 2]
    point = {
        "type": "scatter3d",
        "x": [x],
        "y": [y],
        "z": [z],
        "marker": {"color": "rgb(0,255,0)", "size": 14},
    }
    figure.evaluate(
        """async (figure, point) => {
          await Plotly.restyle(figure, {opacity: 0.01});
          await Plotly.addTraces(figure, point);
        }""",
        point,
    )
    viewer.page.wait_for_timeout(500)
    pixels = picture(viewer)
    rows, columns = np.nonzero((pixels[..., 1] > 240) & (pixels[..., 0] < 30) & (pixels[..., 2] < 30))
    assert_head_at(viewer, (columns.min() + columns.max() + 1) / 2, (rows.min() + rows.max() + 1) / 2)


def test_a_figure_that_is_used_again_fits_its_new_place(viewer):
    def follow(name):
        with viewer.redrawn():
            viewer.page.get_by_text(name, exact=True).first.click()

    viewer.open("Descent", view="3d", step=8)
    first = picture(viewer)
    follow("Contours")
    viewer.page.locator('[data-panel="surface"]').get_by_role("button", name="Zoom in").click()
    follow("Decision Boundary")
    viewer.page.set_viewport_size({"width": 1200, "height": 900})
    viewer.page.wait_for_timeout(300)
    viewer.page.set_viewport_size(LAPTOP)
    follow("Descent")
    assert_head_at(viewer, *viewer.pixel("surface", *DESCENT.thetas[8, :2]))
    follow("3-D")
    viewer.page.wait_for_timeout(500)
    surface = np.s_[170:600, 290:840]
    assert np.abs(picture(viewer)[surface] - first[surface]).mean() < 0.5


def test_a_link_followed_straight_after_a_change_carries_it(viewer):
    viewer.open("Descent", samples=5000, steps=1000, seed=41)
    for rate, title in (("0.37", "Decision Boundary"), ("0.11", "Descent")):
        viewer.enter("Type a value for α", rate)
        viewer.page.wait_for_selector('.st-key-pages [data-stale="true"]')
        viewer.page.get_by_role("link", name=title, exact=True).dispatch_event("click")
        expect(viewer.page.get_by_role("heading", level=1)).to_have_text(title)
        viewer.page.wait_for_selector('[data-test-script-state="notRunning"] .lr-player[data-run]')
        assert viewer.query["rate"] == rate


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


def test_settings_and_the_step_follow_the_viewer(viewer):
    viewer.open("Descent", rate=0.123456)
    with viewer.redrawn("run"):
        viewer.choose("Data set", "Iris")
    viewer.seek(12)
    viewer.page.get_by_role("link", name="Decision Boundary").click()
    viewer.page.wait_for_selector('.lr-player[data-step="12"] [data-panel="confusion"]')
    viewer.page.wait_for_url("**step=12*")
    assert viewer.query == {"v": "1", "lang": "en", "data": "iris", "rate": "0.123456", "step": "12"}
    viewer.page.reload()
    viewer.page.wait_for_selector('.lr-player[data-step="12"]')


def test_the_rate_slider_redraws_in_place(viewer):
    viewer.open("Descent", step=5)
    viewer.page.locator(".lr-figure").first.evaluate("figure => figure.querySelector('svg').kept = true")
    with viewer.redrawn("run"):
        for _ in range(4):
            viewer.page.get_by_role("slider", name="Learning rate").press("ArrowRight")
    viewer.page.wait_for_url("**rate=1.58*")
    assert viewer.step == 5
    assert viewer.page.locator(".lr-figure").first.evaluate("figure => figure.querySelector('svg').kept")


def test_bad_values_are_named_and_the_run_stays(viewer):
    viewer.open("Descent", rate="![x](http://example.invalid/x)", steps=30, start="1,2")
    expect(viewer.page.get_by_role("alert")).to_contain_text("rate=![x](http://example.invalid/x), start=1,2")
    assert viewer.number("rate") == 1
    viewer.enter("Type a value for α", "fast")
    expect(viewer.page.get_by_role("alert").first).to_contain_text("not “fast”")
    expect(viewer.page.get_by_label("Type a value for α")).to_have_value("1")
    viewer.open("Descent", wait=".lr-notice", v=2)
    expect(viewer.page.get_by_role("alert")).to_contain_text("format version 2")


def test_the_controls_show_the_settings_on_every_page(viewer):
    viewer.open("Descent", data="iris")
    for title, panel in [("GD vs Newton", "gap"), ("Decision Boundary", "confusion"), ("Descent", "rule")]:
        viewer.page.get_by_role("link", name=title, exact=True).click()
        viewer.page.wait_for_selector(f'[data-run] [data-panel="{panel}"]')
        expect(viewer.page.get_by_role("combobox", name="Data set")).to_have_value("Iris flowers")
        expect(viewer.page.get_by_label("Standardise the features")).to_be_checked()


def test_the_step_outlasts_a_visit_to_the_graph_and_leaving_while_playing(viewer):
    viewer.open("Decision_Boundary", step=50)
    viewer.page.mouse.click(*viewer.pixel("data", *Experiment(Settings()).problem.data.X[0]))
    viewer.page.wait_for_selector('[data-run] [data-panel="graph"]')
    viewer.page.go_back()
    viewer.page.wait_for_selector('[data-run][data-step="50"] [data-panel="confusion"]')
    viewer.click("Play")
    viewer.page.wait_for_function("document.querySelector('.lr-player').dataset.step > 55")
    viewer.page.get_by_role("link", name="Descent").click()
    viewer.page.wait_for_selector('[data-run] [data-panel="rule"]')
    assert viewer.step > 55
