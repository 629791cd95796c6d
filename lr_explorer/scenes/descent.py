"""The path on the loss surface, with the boundary, the cost curve and the update rule."""

from lr_explorer.drawing.scene import Scene, Spec, layout
from lr_explorer.experiment import Experiment
from lr_explorer.panels.assembly import make_scene
from lr_explorer.panels.contours import contour_plot
from lr_explorer.panels.curves import cost_plot
from lr_explorer.panels.data_plot import data_box, data_plot
from lr_explorer.panels.knobs import point_tools, rate_knobs
from lr_explorer.panels.landscape import window_on
from lr_explorer.panels.rule import rule_sheet
from lr_explorer.panels.solids import levels_plot, surface_plot, view_of
from lr_explorer.panels.verdict import verdict
from lr_explorer.panels.wording import translator


def _landscape(e: Experiment) -> Spec:
    run, view = e.run, view_of(e)
    if view == "levels":
        return levels_plot(e, run)
    if view == "3d":
        return surface_plot(e, run, window_on(e, [run], (1, 1)))
    return contour_plot(e, run, window_on(e, [run], (1.15, 1)))


def descent(e: Experiment) -> Scene:
    t = translator(e)
    run = e.run
    return make_scene(
        e,
        t("Descent"),
        run.key,
        run.last,
        layout=layout("surface data / surface cost / rule rule", "11 9", "8 5 auto"),
        panels=[_landscape(e), data_plot(e, run, data_box(e)), cost_plot(e, run), rule_sheet(e, run)],
        verdict=verdict(e, run),
        knobs=rate_knobs(e, run),
        **point_tools(e),
    )
