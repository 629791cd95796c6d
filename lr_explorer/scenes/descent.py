"""The path on the loss surface, with the boundary, the cost curve and the update rule."""

from lr_explorer.drawing.scene import Scene, Spec, layout
from lr_explorer.experiment import Experiment
from lr_explorer.scenes.contours import contour_plot
from lr_explorer.scenes.curves import cost_plot
from lr_explorer.scenes.data_plot import board_of, data_plot
from lr_explorer.scenes.landscape import window_on
from lr_explorer.scenes.rule import rule_sheet
from lr_explorer.scenes.solids import levels_plot, surface_plot, view_of
from lr_explorer.scenes.staging import point_tools, rate_knobs, stage
from lr_explorer.scenes.verdict import verdict


def _landscape(e: Experiment) -> Spec:
    run, view = e.run, view_of(e)
    if view == "levels":
        return levels_plot(e, run)
    if view == "3d":
        return surface_plot(e, run, window_on(e, [run], (1, 1)))
    return contour_plot(e, run, window_on(e, [run], (1.15, 1)))


def descent(e: Experiment) -> Scene:
    run = e.run
    return stage(
        e,
        e.t("Descent"),
        run.key,
        run.last,
        layout=layout("surface data / surface cost / rule rule", "11 9", "8 5 auto"),
        panels=[_landscape(e), data_plot(e, run, board_of(e)), cost_plot(e, run), rule_sheet(e, run)],
        verdict=verdict(e, run),
        knobs=rate_knobs(e, run),
        **point_tools(e),
    )


def overture(e: Experiment) -> Scene:
    """The home page's run: two pictures that play by themselves."""
    run = e.run
    panels = [contour_plot(e, run, window_on(e, [run], (1.3, 1))), data_plot(e, run, board_of(e))]
    panels[1].pop("targets")
    return stage(
        e,
        "LR Explorer",
        run.key,
        run.last,
        layout=layout("surface data", "1 1", "1"),
        panels=panels,
        loop=True,
    )
