"""The cost in three dimensions: as a surface, or as shells of equal cost."""

import numpy as np

from lr_core.analysis import surface
from lr_core.solver.kernel import Kernel
from lr_explorer.drawing import figures, marks
from lr_explorer.drawing.scene import Spec
from lr_explorer.experiment import Experiment, Run
from lr_explorer.panels.landscape import (
    Window,
    axes_of,
    leaving_note,
    path_of,
    rays_in,
    slice_note,
    start_and_minimum,
    window_on,
)
from lr_explorer.panels.view import surface_cost
from lr_explorer.panels.wording import cost_scale, notation_of, translator
from lr_explorer.text.formatting import brief

RULINGS = 14


def _rulings(e: Experiment, rays: surface.Rays) -> list[Spec]:
    """Level curves at even heights, as far as they lie on the surface."""
    floor, rim, drawn = rays.values[0, 0], rays.values[:, -1], []
    for height in floor + (rim.max() - floor) * np.linspace(1 / 60, 1, RULINGS, endpoint=False):
        ring = np.column_stack([rays.level(height), np.where(rim < height, np.nan, height * cost_scale(e))])
        drawn.append(marks.line(ring, "surface", width=1, opacity=0.6))
    return drawn


def surface_plot(e: Experiment, run: Run, window: Window) -> Spec:
    """The path is at its true cost, with a drop line to the slice."""
    rays, trace, t = rays_in(e, window, surface.rays_in_plane), run.trace, translator(e)
    at = trace.thetas[:, window.axes]
    true = np.column_stack([at, trace.values * cost_scale(e)])
    below = np.column_stack([at, window.plane.of(Kernel.of(surface_cost(e)).values)(at) * cost_scale(e)])
    top = max(rays.values.max(), trace.values[window.holds(trace.thetas)].max()) * cost_scale(e)
    mesh = figures.surface(np.dstack([rays.points, rays.values * cost_scale(e)]), 0.7, shaded=True)
    x, y = axes_of(e, window)
    height = figures.axis(notation_of(e).cost, figures.rounded(0, top, 0))
    drawn = [
        *_rulings(e, rays),
        marks.segments(true[:, None], below[:, None], "ink", width=1.5),
        marks.points(below[:, None], "ink", size=2.5),
        path_of(run, true),
        *start_and_minimum(
            e, true[0], np.append(window.plane.anchor[window.axes], e.optimum.value * cost_scale(e))
        ),
    ]
    note = t.join(slice_note(e, window), t("The path is at its true cost.") if e.cost.size > 2 else "")
    title = t("The cost {symbol} and the path (drag to turn)", symbol=notation_of(e).cost)
    figure = figures.space(x, y, height, [mesh], (1.1, 1.1, 0.75))
    return figures.plot(
        "surface",
        title,
        figure,
        drawn,
        note,
        aside=leaving_note(e, window, run),
        gesture={"name": "start", "axes": window.axes},
    )


def levels_plot(e: Experiment, run: Run) -> Spec:
    """With three parameters nothing need be left out: the path runs among shells of equal cost."""
    window = window_on(e, [run], (1, 1, 1), (0, 1, 2))
    rays, t = rays_in(e, window, surface.rays_in_space, margin=1), translator(e)
    floor = rays.values.flat[0]
    heights = floor + max(surface_cost(e).value(e.default_start) - floor, 0.05) * np.array([0.03, 0.15, 0.5])
    shells = [
        figures.surface(rays.level(height), opacity)
        for height, opacity in zip(heights, (0.4, 0.2, 0.12), strict=True)
    ]
    breadth = np.sqrt(abs(np.linalg.eigvalsh(np.cov(rays.level(heights[-1]).reshape(-1, 3).T))[1]))
    values = ", ".join(brief(height * cost_scale(e)) for height in heights)
    note = t.join(
        t("Shells at {symbol} = {values}.", symbol=notation_of(e).cost, values=values),
        t("They are too thin to see at this scale.")
        if breadth < (window.high - window.low).max() / 200
        else "",
        slice_note(e, window),
    )
    x, y, z = axes_of(e, window)
    drawn = [path_of(run, run.trace.thetas), *start_and_minimum(e, run.trace.thetas[0], window.plane.anchor)]
    figure = figures.space(x, y, z, shells, (0.95, 0.95, 0.95))
    return figures.plot(
        "surface",
        t("The path among surfaces of equal cost (drag to turn)"),
        figure,
        drawn,
        note,
        aside=leaving_note(e, window, run),
    )


def view_of(e: Experiment) -> str:
    """The view asked for, or the nearest that this number of parameters allows."""
    view = e.settings.view
    return "contour" if e.cost.size == 1 else "3d" if view == "levels" and e.cost.size != 3 else view
