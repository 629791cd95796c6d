"""The cost in three dimensions: as a surface, or as shells of equal cost."""

import numpy as np

from lr_core.analysis import surface
from lr_core.solver.kernel import Kernel
from lr_explorer.drawing import figures, marks
from lr_explorer.drawing.scene import Spec
from lr_explorer.experiment import Experiment, Run
from lr_explorer.notation import brief
from lr_explorer.scenes.landscape import (
    Window,
    axes_of,
    ends_of,
    leaving,
    path_of,
    rays_in,
    slice_note,
    window_on,
)

RULINGS = 14


def _rulings(e: Experiment, rays: surface.Rays) -> list[Spec]:
    """Level curves at even heights, as far as they lie on the surface."""
    floor, rim, drawn = rays.values[0, 0], rays.values[:, -1], []
    for height in floor + (rim.max() - floor) * np.linspace(1 / 60, 1, RULINGS, endpoint=False):
        ring = np.column_stack([rays.level(height), np.where(rim < height, np.nan, height * e.scale)])
        drawn.append(marks.line(ring, "surface", width=1, opacity=0.6))
    return drawn


def surface_plot(e: Experiment, run: Run, window: Window) -> Spec:
    """The path is at its true cost, with a drop line to the slice."""
    rays, trace, t = rays_in(e, window, surface.rays_in_plane), run.trace, e.t
    at = trace.thetas[:, window.axes]
    true = np.column_stack([at, trace.values * e.scale])
    below = np.column_stack([at, window.plane.of(Kernel.of(e.sketch).values)(at) * e.scale])
    top = max(rays.values.max(), trace.values[window.holds(trace.thetas)].max()) * e.scale
    mesh = figures.surface(np.dstack([rays.points, rays.values * e.scale]), 0.7, shaded=True)
    x, y = axes_of(e, window)
    height = figures.axis(e.notation.cost, figures.rounded(0, top, 0))
    drawn = [
        *_rulings(e, rays),
        marks.segments(true[:, None], below[:, None], "ink", width=1.5),
        marks.points(below[:, None], "ink", size=2.5),
        path_of(run, true),
        *ends_of(e, true[0], np.append(window.plane.anchor[window.axes], e.optimum.value * e.scale)),
    ]
    note = t.join(slice_note(e, window), t("The path is at its true cost.") * (e.cost.size > 2))
    title = t("The cost {symbol} and the path (drag to turn)", symbol=e.notation.cost)
    figure = figures.space(x, y, height, [mesh], (1.1, 1.1, 0.75))
    return figures.plot(
        "surface",
        title,
        figure,
        drawn,
        note,
        aside=leaving(e, window, run),
        gesture={"name": "start", "axes": window.axes},
    )


def levels_plot(e: Experiment, run: Run) -> Spec:
    """With three parameters nothing need be left out: the path runs among shells of equal cost."""
    window = window_on(e, [run], (1, 1, 1), (0, 1, 2))
    rays, t = rays_in(e, window, surface.rays_in_space, margin=1), e.t
    floor = rays.values.flat[0]
    heights = floor + max(e.sketch.value(e.opening) - floor, 0.05) * np.array([0.03, 0.15, 0.5])
    shells = [
        figures.surface(rays.level(height), opacity)
        for height, opacity in zip(heights, (0.4, 0.2, 0.12), strict=True)
    ]
    breadth = np.sqrt(abs(np.linalg.eigvalsh(np.cov(rays.level(heights[-1]).reshape(-1, 3).T))[1]))
    values = ", ".join(brief(height * e.scale) for height in heights)
    note = t.join(
        t("Shells at {symbol} = {values}.", symbol=e.notation.cost, values=values),
        t("They are too thin to see at this scale.") * bool(breadth < (window.high - window.low).max() / 200),
        slice_note(e, window),
    )
    x, y, z = axes_of(e, window)
    drawn = [path_of(run, run.trace.thetas), *ends_of(e, run.trace.thetas[0], window.plane.anchor)]
    figure = figures.space(x, y, z, shells, (0.95, 0.95, 0.95))
    return figures.plot(
        "surface",
        t("The path among surfaces of equal cost (drag to turn)"),
        figure,
        drawn,
        note,
        aside=leaving(e, window, run),
    )


def view_of(e: Experiment) -> str:
    """The view asked for, or the nearest that this number of parameters allows."""
    view = e.settings.view
    return "contour" if e.cost.size == 1 else "3d" if view == "levels" and e.cost.size != 3 else view
