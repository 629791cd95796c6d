"""The cost as contours, with a run drawn on it."""

from collections.abc import Sequence

import numpy as np

from lr_core.analysis import surface
from lr_core.analysis.samples import sample_gradients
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
    zoom_key,
)
from lr_explorer.panels.view import point_budget, surface_cost
from lr_explorer.panels.wording import cost_scale, notation_of, translator

RINGS = 14


def flat_plot(
    e: Experiment,
    window: Window,
    name: str,
    title: str,
    run: Run,
    drawn: list[Spec],
    data: Sequence[Spec] = (),
    star: bool = True,
) -> Spec:
    """A run over two parameters, on whatever is `drawn`. A click or a drag chooses its start."""
    t, at = translator(e), run.trace.thetas[:, window.axes]
    gesture = {"name": "start", "axes": window.axes}
    x, y = axes_of(e, window, showgrid=False)
    if e.settings.standardize:
        x["title"]["text"] = t("{name} (features standardised)", name=x["title"]["text"])
    start, *minimum = start_and_minimum(e, at[0], window.plane.anchor[window.axes])
    return figures.plot(
        name,
        title,
        figures.plane(x, y, 1, data),
        [*drawn, path_of(run, at), start, *(minimum if star else [])],
        slice_note(e, window, labelled=True),
        zoom_key(e, window),
        aside=leaving_note(e, window, run),
        gesture=gesture,
        handles=[
            marks.handle(at[:, None], t("Drag the parameters"), gesture | {"rewinds": True}, quiet=True),
            marks.handle(at[:1], t("Drag the start"), gesture),
        ],
    )


def rings(e: Experiment, window: Window) -> list[Spec]:
    """Level curves, each one's excess over the lowest cost a fixed multiple of the one inside it."""
    rays = rays_in(e, window, surface.rays_in_plane, margin=0.55 * figures.STRETCH - 0.5)

    def compute() -> list[Spec]:
        floor, top = rays.values[0, 0], rays.values.max()
        lowest = min((top - floor) / 900, 0.01)
        if not 0 < lowest < np.inf:
            return []
        heights = floor + np.geomspace(0.7 * (top - floor), lowest, RINGS)
        return [
            marks.line(rays.level(height), "surface", width=1, opacity=0.5, fill=0.03) for height in heights
        ]

    return e.problem_cache.get(("rings", window.key), compute)


def contour_plot(
    e: Experiment,
    run: Run,
    window: Window,
    name: str = "surface",
    title: str = "",
    extra: Sequence[Spec] = (),
) -> Spec:
    t = translator(e)
    title = title or t("The cost {symbol} and the path", symbol=notation_of(e).cost)
    if len(window.axes) == 1:
        return _one_parameter(e, run, window, name, title)
    drawn = [*rings(e, window), *extra, *_batch_arrows(e, run, window.axes)]
    return flat_plot(e, window, name, title, run, drawn)


def _batch_arrows(e: Experiment, run: Run, axes: list[int]) -> list[Spec]:
    """The step that each sample of a batch would take alone, and their mean, which is the step taken."""
    trace = run.trace
    if trace.batches is None or not run.rate or not run.last:
        return []
    cost, batches = e.cost, trace.batches[:, : point_budget(run, 64)]
    penalty = cost.penalty_gradient(trace.thetas[:-1])[:, None, axes]
    own = np.array(
        [
            sample_gradients(theta, cost.design[rows], cost.y[rows], axes)
            for theta, rows in zip(trace.thetas, batches, strict=False)
        ]
    )
    at = trace.thetas[:, None, axes]
    return [
        marks.segments(
            at,
            marks.then_nothing(at[:-1] - run.rate * (own + penalty)),
            "muted",
            width=1,
            arrow=True,
            jumps=True,
        ),
        marks.segments(at, marks.then_nothing(at[1:]), "ink", width=2, arrow=True, jumps=True),
    ]


def _one_parameter(e: Experiment, run: Run, window: Window, name: str, title: str) -> Spec:
    t = translator(e)
    thetas, values = surface.grid(surface_cost(e).value, window.low, window.high, 161)
    at = marks.pairs(run.trace.thetas[:, 0], run.trace.values * cost_scale(e))
    height = figures.axis(notation_of(e).cost, figures.rounded(0, values.max() * cost_scale(e), 0))
    drawn = [
        marks.line(marks.pairs(thetas[:, 0], values * cost_scale(e)), "surface"),
        path_of(run, at),
        *start_and_minimum(e, at[0], marks.pairs(window.plane.anchor[0], e.optimum.value * cost_scale(e))),
    ]
    figure, gesture = figures.plane(axes_of(e, window)[0], height), {"name": "start", "axes": [0]}
    handles = [marks.handle(at[:1], t("Drag the start"), gesture)]
    return figures.plot(
        name,
        title,
        figure,
        drawn,
        slice_note(e, window),
        zoom_key(e, window),
        aside=leaving_note(e, window, run),
        gesture=gesture,
        handles=handles,
    )
