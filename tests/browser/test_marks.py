"""Marks sit on their axes, in two dimensions and in three."""

from io import BytesIO

import numpy as np
import pytest
from PIL import Image

from lr_explorer.experiment import Experiment
from lr_explorer.settings import Settings
from tests.browser.app import LAPTOP

DESCENT = Experiment(Settings()).run.trace
GD = (176, 36, 118)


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
