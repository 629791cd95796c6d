"""The home page's run: two pictures that play by themselves."""

from lr_explorer.drawing.scene import Scene, layout
from lr_explorer.experiment import Experiment
from lr_explorer.panels.assembly import make_scene
from lr_explorer.panels.contours import contour_plot
from lr_explorer.panels.data_plot import data_box, data_plot
from lr_explorer.panels.landscape import window_on


def home(e: Experiment) -> Scene:
    run = e.run
    panels = [contour_plot(e, run, window_on(e, [run], (1.3, 1))), data_plot(e, run, data_box(e))]
    panels[1].pop("targets")
    return make_scene(
        e,
        "LR Explorer",
        run.key,
        run.last,
        layout=layout("surface data", "1 1", "1"),
        panels=panels,
        loop=True,
    )
