"""Everything that a learner does by hand."""

import numpy as np
import pytest
from playwright.sync_api import expect

from lr_core.analysis import boundary
from lr_explorer.experiment import Experiment
from lr_explorer.settings import Settings
from lr_explorer.settings.failures import FAILURES
from lr_explorer.settings.method_catalogue import METHODS
from tests.browser.app import PHONE

DEFAULT = Experiment(Settings())
X = DEFAULT.problem.data.X
LONE = int(np.argmin(X[:, 1]))  # a point with no near neighbour


def now(viewer):
    """The experiment that the address bar describes."""
    return Experiment(Settings.from_query(viewer.query)[0])


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def handle(viewer, name):
    return centre(viewer.page.get_by_role("button", name=name).first)


def test_the_start_is_chosen_by_click_drag_key_or_typing(viewer):
    viewer.open("Descent")
    with viewer.redrawn("run"):
        viewer.page.mouse.click(*viewer.pixel("surface", 1, 0.5))
    assert now(viewer).start == pytest.approx([1, 0.5, 0], abs=0.02)
    history = viewer.page.evaluate("history.length")
    with viewer.redrawn("run"):
        viewer.drag(handle(viewer, "Drag the start"), viewer.pixel("surface", 3, -2.5))
    assert [viewer.number("theta0"), viewer.number("theta1")] == pytest.approx([3, -2.5], abs=0.02)
    assert viewer.page.evaluate("history.length") == history + 1
    with viewer.redrawn("run"):
        viewer.page.get_by_role("button", name="Drag the start").press("ArrowUp")
    assert (viewer.number("theta1") > -2.48, viewer.step) == (True, 0)
    viewer.unfold("Steps, slice and start")
    with viewer.redrawn("run"):
        viewer.enter("Start: b", -0.75)
    assert viewer.number("theta2") == -0.75
    with viewer.redrawn():
        viewer.choose("Surface up", "b")
    expect(viewer.page.locator('[data-panel="surface"] .lr-note')).to_contain_text("at w₂ =")


def test_the_fit_follows_while_the_parameters_are_dragged(viewer):
    viewer.open("Descent", step=10)
    viewer.page.mouse.move(*handle(viewer, "Drag the parameters"))
    viewer.page.mouse.down()
    with viewer.redrawn("run"):
        viewer.page.mouse.move(*viewer.pixel("surface", 3, 0), steps=3)
    theta = [3, 0, DEFAULT.run.trace.thetas[10, 2]]
    assert (viewer.step, viewer.number("cost")) == (0, pytest.approx(DEFAULT.cost.value(theta), abs=0.01))
    viewer.page.mouse.up()
    viewer.page.wait_for_url("**start=*")


def test_a_click_on_the_solid_surface_chooses_the_start(viewer):
    viewer.open("Descent", view="3d")
    viewer.page.mouse.move(*centre(viewer.page.locator('[data-panel="surface"] .lr-body')), steps=4)
    viewer.page.wait_for_timeout(700)
    with viewer.redrawn("run"):
        viewer.page.mouse.down()
        viewer.page.mouse.up()
    assert np.abs(now(viewer).start - DEFAULT.start).max() > 0.5


def test_points_are_dragged_added_relabelled_deleted_and_restored(viewer):
    viewer.open("GD_vs_Newton")
    first, tool = (
        viewer.player.get_attribute("data-run"),
        viewer.page.get_by_label("What a click on the data does"),
    )
    with viewer.redrawn("run"):
        viewer.drag(viewer.pixel("data-b", *X[LONE]), viewer.pixel("data-b", -2.5, 2.5))
    assert now(viewer).problem.data.X[LONE] == pytest.approx([-2.5, 2.5], abs=0.06)
    counts = []
    for name in ("Add a point: y = 1", "Relabel a point", "Delete a point"):
        tool.select_option(name)
        with viewer.redrawn("run"):
            viewer.page.mouse.click(*viewer.pixel("data-a", 2.5, -1.5))
        counts.append(np.bincount(now(viewer).cost.y.astype(int)).tolist())
    assert counts == [[50, 51], [51, 50], [50, 50]]
    with viewer.redrawn("run"):
        viewer.click("Undo")
    assert now(viewer).cost.m == 101
    with viewer.redrawn("run"):
        viewer.click("Reset points")
    assert viewer.player.get_attribute("data-run") == first


def test_a_finger_drags_a_point(new_viewer):
    viewer = new_viewer(viewport=PHONE, has_touch=True, is_mobile=True).open("Decision_Boundary")
    finger, path = viewer.page.context.new_cdp_session(viewer.page), np.linspace(X[LONE], [1.5, 1.5], 5)
    with viewer.redrawn("run"):
        for i, (x, y) in enumerate([viewer.pixel("data", *place) for place in path]):
            touch = {"type": "touchMove" if i else "touchStart", "touchPoints": [{"x": x, "y": y}]}
            finger.send("Input.dispatchTouchEvent", touch)
        finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    viewer.page.wait_for_url("**edits=*")
    assert now(viewer).problem.data.X[LONE] == pytest.approx([1.5, 1.5], abs=0.06)


def test_points_are_edited_by_typing(viewer):
    viewer.open("Descent")
    viewer.unfold("Edit points by typing")
    with viewer.redrawn("run"):
        viewer.click("Add a copy")
    with viewer.redrawn("run"):
        viewer.enter("Its feature 2", 7.5)
    assert now(viewer).problem.data.X[100].tolist() == [X[0, 0], 7.5]


def test_a_degenerate_edit_gets_a_sentence_and_an_undo(viewer):
    data = Experiment(Settings(samples=4)).problem.data
    first, second = np.flatnonzero(data.y == 1)
    viewer.open("Decision_Boundary", samples=4, edits=f"d{first}")
    viewer.page.get_by_label("What a click on the data does").select_option("Delete a point")
    viewer.page.mouse.click(*viewer.pixel("data", *data.X[second]))
    expect(viewer.page.get_by_role("alert")).to_contain_text("Only one class is left")
    expect(viewer.player).to_have_count(0)
    viewer.click("Undo")
    viewer.page.wait_for_selector(".lr-player[data-run]")
    assert viewer.query["edits"] == f"d{first}"


def test_a_click_on_a_point_opens_its_graph_at_that_iteration(viewer):
    viewer.open("Decision_Boundary", step=7)
    viewer.page.mouse.click(*viewer.pixel("data", *X[LONE]))
    viewer.page.wait_for_selector('.lr-player[data-run][data-step="0"] [data-panel="graph"]')
    assert viewer.number("value-z") == pytest.approx(
        DEFAULT.cost.scores(DEFAULT.run.trace.thetas[7])[LONE], abs=1e-4
    )


def test_the_threshold_moves_the_counts_and_not_the_run(viewer):
    viewer.open("Decision_Boundary", step=200)
    run = viewer.player.get_attribute("data-run")
    with viewer.redrawn():
        viewer.page.get_by_role("slider", name="Threshold").fill("0.9")
    missed = (DEFAULT.cost.scores(DEFAULT.run.trace.thetas[-1]) < boundary.logit(0.9)) & (DEFAULT.cost.y == 1)
    assert (viewer.number("count10"), viewer.player.get_attribute("data-run")) == (missed.sum(), run)


def test_the_boundary_is_fitted_by_hand_and_then_beaten(viewer):
    viewer.open("Likelihood")
    for name, place in (("Drag this end", (-2, -2.2)), ("Drag the other end", (2, 2.2))):
        with viewer.redrawn("run"):
            viewer.drag(handle(viewer, name), viewer.pixel("data", *place))
    e = now(viewer)
    ends = e.problem.features(np.array([[-2, -2.2], [2, 2.2]]))
    assert ends @ e.start[:2] + e.start[2] == pytest.approx([0, 0], abs=0.1)
    mine = 100 * e.cost.value(e.start)
    assert viewer.number("summed-loss") == -viewer.number("log-likelihood") == pytest.approx(mine, abs=1e-3)
    viewer.click("Go to the end")
    assert viewer.number("summed-loss") < viewer.number("your-loss")
    with viewer.redrawn("run"):
        viewer.click("Make it underflow: 2000 points")
    assert viewer.number("naive-product") == 0 and viewer.number("exponent") < -324


def test_the_sigmoid_is_fitted_by_hand(viewer):
    viewer.open("Likelihood", data="challenger")
    for name, place in (("move the sigmoid", (65, 0.5)), ("steepen the sigmoid", (56, 0.88))):
        with viewer.redrawn("run"):
            viewer.drag(handle(viewer, name), viewer.pixel("data", *place))
    e = now(viewer)
    assert e.problem.features(np.array([[65.0], [56]]))[:, 0] * e.start[0] + e.start[1] == pytest.approx(
        [0, 2], abs=0.06
    )
    with viewer.redrawn():
        viewer.page.get_by_text("Why not squared error?").click()
    assert viewer.outcome == "squared"


def test_newton_in_three_stages(viewer):
    viewer.open("Newton_Method")
    with viewer.redrawn("run"):
        viewer.drag(handle(viewer, "Drag the start"), viewer.pixel("value", 1.5, 5))
    assert viewer.number("next") == pytest.approx(1.5 - 2.875 / 7.75, abs=0.02)
    viewer.unfold("Your own polynomial")
    with viewer.redrawn("run"):
        viewer.enter("θ⁴", 0)
    assert viewer.number("next") == 2
    with viewer.redrawn("run"):
        viewer.choose("Example", "Cycles")
    assert viewer.outcome == "cycle"
    with viewer.redrawn("run"):
        viewer.page.get_by_text("Two variables").click()
    assert [viewer.number(name) for name in ("H00", "H01", "H11")] == [2, 2.4, 4]
    assert abs(viewer.number("next00")) < 1e-12
    with viewer.redrawn("run"):
        viewer.page.get_by_text("Logistic regression", exact=True).click()
    assert viewer.number("H01") == pytest.approx(DEFAULT.cost.hessian(DEFAULT.start)[0, 1], abs=1e-4)
    assert viewer.number("next00") == pytest.approx(DEFAULT.rival.trace.thetas[1, 0], abs=1e-4)


def test_any_two_methods_race_and_show_their_source(viewer):
    viewer.open("GD_vs_Newton", rate=0.1)
    viewer.unfold("Choose the methods")
    viewer.unfold("The code that is running")
    for name, offer in list(METHODS.items())[2:]:
        with viewer.redrawn("run"):
            viewer.choose("Right", offer.title)
        expect(viewer.page.locator('[data-panel="surface-b"] h2')).to_have_text(offer.title)
        expect(viewer.page.locator(".stCode").last).to_contain_text(
            f"class {type(now(viewer).run_of(name).method).__name__}"
        )
    with viewer.redrawn("run"):
        viewer.page.get_by_text("More features").click()
    assert viewer.outcome == "work"


def test_the_loop_agrees_with_its_vectorised_form(viewer):
    viewer.open("Computation_Graph", graph="batch")
    assert viewer.number("mean0") == pytest.approx(DEFAULT.run.trace.values[0], abs=1e-4)
    viewer.unfold("as a loop, and vectorised")
    gap = viewer.page.get_by_text("differ by at most").inner_text().split()[-1].rstrip(".")
    assert float(gap.replace("−", "-")) < 1e-14


def test_a_curved_boundary_with_test_points(viewer):
    viewer.open("Decision_Boundary", data="ring", step=200)
    assert viewer.number("accuracy") < 70
    with viewer.redrawn("run"):
        viewer.enter("Polynomial degree", 2)
    assert viewer.number("accuracy") > 85
    viewer.unfold("Data and model")
    with viewer.redrawn("run"):
        viewer.enter("Share of points kept for testing", 0.3)
    assert viewer.number("test-accuracy") > 75


@pytest.mark.parametrize("trouble", FAILURES)
def test_each_failure_is_a_click_away_and_so_is_its_cure(viewer, trouble):
    viewer.open("Descent")
    viewer.unfold("Ways to fail")
    viewer.page.get_by_role("link", name=FAILURES[trouble].title).click()
    viewer.page.locator(f'.lr-player[data-run] [data-outcome="{trouble}"] button').click()
    expect(viewer.page.locator(".lr-failed")).to_have_count(0)
