"""The cost over the parameters, with runs drawn on it: as contours, as a surface, or as level surfaces."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from lr_core import surface
from lr_core.arrays import Array, Mask
from lr_explorer.drawing import figures, marks
from lr_explorer.drawing.scene import Spec
from lr_explorer.experiment import Experiment, Run, fingerprint
from lr_explorer.methods import METHODS
from lr_explorer.notation import brief
from lr_explorer.scenes.staging import room_for

GROWTH, MOST_GROWTH = 1.6, 6  # the window grows by whole factors to hold a path, but only so far
RINGS = 14


@dataclass(frozen=True, eq=False)
class Window:
    """A box in the parameters `plane.axes`, with equal scales."""

    plane: surface.Slice
    low: Array
    high: Array

    @property
    def axes(self) -> list[int]:
        return list(self.plane.axes)

    @property
    def key(self) -> str:
        return fingerprint(self.plane.anchor, self.plane.axes, self.low, self.high)

    def holds(self, thetas: Array) -> Mask:
        at = thetas[..., self.axes]
        return np.all((at >= self.low) & (at <= self.high), axis=-1)


def window_on(
    e: Experiment, runs: Sequence[Run], aspect: Sequence[float], axes: Sequence[int] = ()
) -> Window:
    """It depends on the runs as little as it can, so that it holds still while the rate or the start changes."""
    chosen = list(axes or e.axes)
    optimum = e.cost.optimum
    anchor = optimum.theta
    if optimum.separated:  # Newton goes so much further than descent that a window on both would show neither
        runs = [min(runs, key=lambda run: np.abs(run.trace.thetas[-1]).max())]
        anchor = runs[0].trace.thetas[-1]
    places = np.array([anchor, e.opening, 0 * anchor])[:, chosen]
    centre = 0.3 * places[0] + 0.7 * (places.min(axis=0) + places.max(axis=0)) / 2
    shape = np.array(aspect[: len(chosen)])
    unit = 0.3 / (np.abs(e.sketch.design[:, chosen]).mean(axis=0).max() or 1.0)
    half = max(1.2 * (np.abs(places - centre) / shape).max(), unit)

    def growth(thetas: Array) -> float:
        return float(
            np.ceil(
                np.log(max(1.0, 1.01 * (np.abs(thetas[..., chosen] - centre) / shape).max() / half))
                / np.log(GROWTH)
            )
        )

    times = max(max(growth(run.trace.thetas[0]), min(growth(run.trace.thetas), MOST_GROWTH)) for run in runs)
    reach = half * GROWTH**times * shape
    return Window(surface.Slice(anchor, tuple(chosen)), centre - reach, centre + reach)


def _rays(
    e: Experiment, window: Window, cast: Callable[..., surface.Rays], margin: float = 0
) -> surface.Rays:
    sketch = e.sketch

    def compute() -> surface.Rays:
        value, spare = window.plane.of(sketch.value), margin * (window.high - window.low)
        low, high = window.low - spare, window.high + spare
        centre = surface.lowest(value, low, high, window.plane.anchor[window.axes])
        hessian = sketch.hessian(window.plane.thetas(centre))[np.ix_(window.axes, window.axes)]
        return cast(value, centre, hessian, low, high)

    return e.remember((cast.__name__, margin, window.key), compute)


def _slice_note(e: Experiment, window: Window, labelled: bool = False) -> str:
    """Says what the picture leaves out. `labelled`: an axis already says that the features are standardised."""
    t, names, anchor = e.t, e.parameters, window.plane.anchor
    others = [j for j in range(len(names)) if j not in window.axes]
    held = ", ".join(f"{names[j]} = {brief(anchor[j])}" for j in others[:2])
    if len(others) > 2:
        held = t("{held} and so on", held=held)
    notes = []
    if others and e.cost.optimum.separated:
        notes.append(t("No minimum exists: a slice through the run's last point, at {held}.", held=held))
    elif others:
        notes.append(t("A slice through the minimum, at {held}.", held=held))
    if e.settings.standardize and not labelled:
        notes.append(t("Features standardised."))
    if e.sketch is not e.cost:
        notes.append(t("Drawn from {some} of {all} rows.", some=f"{e.sketch.m:,}", all=f"{e.cost.m:,}"))
    return t.join(*notes)


def _leaving(e: Experiment, window: Window, run: Run) -> str:
    return "" if window.holds(run.trace.thetas).all() else e.t("The path leaves the picture.")


def _axes(e: Experiment, window: Window, **more: object) -> list[Spec]:
    return [
        figures.axis(e.parameters[j], (window.low[i], window.high[i]), **more)
        for i, j in enumerate(window.axes)
    ]


def _frame(e: Experiment, window: Window) -> str:
    return fingerprint(
        window.axes, e.settings.pick(("data", "table", "features", "standardize", "degree", "bias"))
    )


def _path(run: Run, at: Array) -> Spec:
    return marks.path(at, run.name, METHODS[run.name].shape, dots=True)


def _ends(e: Experiment, start: Array, minimum: Array) -> list[Spec]:
    ends = [marks.points([start], "ink", size=3, label=e.t("start"))]
    if not e.cost.optimum.separated:
        ends.append(marks.points([minimum], "ink", "star", 5, label=e.t("minimum")))
    return ends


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
    t, at = e.t, run.trace.thetas[:, window.axes]
    gesture = {"name": "start", "axes": window.axes}
    x, y = _axes(e, window, showgrid=False)
    if e.settings.standardize:
        x["title"]["text"] = t("{name} (features standardised)", name=x["title"]["text"])
    ends = _ends(e, at[0], window.plane.anchor[window.axes])
    return figures.plot(
        name,
        title,
        figures.plane(x, y, 1, data),
        [*drawn, _path(run, at), *ends[: 1 + star]],
        _slice_note(e, window, labelled=True),
        _frame(e, window),
        aside=_leaving(e, window, run),
        gesture=gesture,
        handles=[
            marks.handle(at[:, None], t("Drag the parameters"), gesture | {"rewinds": True}, quiet=True),
            marks.handle(at[:1], t("Drag the start"), gesture),
        ],
    )


def rings(e: Experiment, window: Window) -> list[Spec]:
    """Level curves, each one's excess over the lowest cost a fixed multiple of the one inside it."""
    rays = _rays(e, window, surface.fan, margin=0.55 * figures.STRETCH - 0.5)

    def compute() -> list[Spec]:
        floor, top = rays.values[0, 0], rays.values.max()
        lowest = min((top - floor) / 900, 0.01)
        if not 0 < lowest < np.inf:
            return []
        heights = floor + np.geomspace(0.7 * (top - floor), lowest, RINGS)
        return [
            marks.line(rays.level(height), "surface", width=1, opacity=0.5, fill=0.03) for height in heights
        ]

    return e.remember(("rings", window.key), compute)


def contour_plot(
    e: Experiment,
    run: Run,
    window: Window,
    name: str = "surface",
    title: str = "",
    extra: Sequence[Spec] = (),
) -> Spec:
    title = title or e.t("The cost {symbol} and the path", symbol=e.notation.cost)
    if len(window.axes) == 1:
        return _one_parameter(e, run, window, name, title)
    drawn = [*rings(e, window), *extra, *_batch_arrows(e, run, window.axes)]
    return flat_plot(e, window, name, title, run, drawn)


def _batch_arrows(e: Experiment, run: Run, axes: list[int]) -> list[Spec]:
    """The step that each sample of a batch would take alone, and their mean, which is the step taken."""
    trace = run.trace
    if trace.batches is None or not run.rate or not run.last:
        return []
    w, _ = e.problem.split(trace.thetas[:-1])
    penalty = np.pad(e.cost.l2 * w, ((0, 0), (0, e.cost.bias)))[:, None, axes]
    batches = trace.batches[:, : room_for(run, 64)]
    own = np.array(
        [e.cost.sample_gradients(*step)[:, axes] for step in zip(trace.thetas, batches, strict=False)]
    )
    at = trace.thetas[:, None, axes]

    def until_the_end(ends: Array) -> Array:
        return np.concatenate([ends, np.full_like(ends[:1], np.nan)])

    return [
        marks.segments(
            at, until_the_end(at[:-1] - run.rate * (own + penalty)), "muted", width=1, arrow=True, jumps=True
        ),
        marks.segments(at, until_the_end(at[1:]), "ink", width=2, arrow=True, jumps=True),
    ]


def _one_parameter(e: Experiment, run: Run, window: Window, name: str, title: str) -> Spec:
    thetas, values = surface.grid(e.sketch.value, window.low, window.high, 161)
    at = marks.pairs(run.trace.thetas[:, 0], run.trace.values * e.scale)
    height = figures.axis(e.notation.cost, figures.rounded(0, values.max() * e.scale, 0))
    drawn = [
        marks.line(marks.pairs(thetas[:, 0], values * e.scale), "surface"),
        _path(run, at),
        *_ends(e, at[0], marks.pairs(window.plane.anchor[0], e.cost.optimum.value * e.scale)),
    ]
    figure, gesture = figures.plane(_axes(e, window)[0], height), {"name": "start", "axes": [0]}
    handles = [marks.handle(at[:1], e.t("Drag the start"), gesture)]
    return figures.plot(
        name,
        title,
        figure,
        drawn,
        _slice_note(e, window),
        _frame(e, window),
        aside=_leaving(e, window, run),
        gesture=gesture,
        handles=handles,
    )


def surface_plot(e: Experiment, run: Run, window: Window) -> Spec:
    """The path is at its true cost, with a drop line to the slice."""
    rays, trace, t = _rays(e, window, surface.fan), run.trace, e.t
    at = trace.thetas[:, window.axes]
    true = np.column_stack([at, trace.values * e.scale])
    below = np.column_stack([at, window.plane.of(e.sketch.value)(at) * e.scale])
    top = max(rays.values.max(), trace.values[window.holds(trace.thetas)].max()) * e.scale
    mesh = figures.surface(np.dstack([rays.points, rays.values * e.scale]), 0.7, lines=True)
    x, y = _axes(e, window)
    height = figures.axis(e.notation.cost, figures.rounded(0, top, 0))
    drawn = [
        marks.segments(true[:, None], below[:, None], "ink", width=1.5),
        marks.points(below[:, None], "ink", size=2.5),
        _path(run, true),
        *_ends(e, true[0], np.append(window.plane.anchor[window.axes], e.cost.optimum.value * e.scale)),
    ]
    note = t.join(_slice_note(e, window), t("The path is at its true cost.") * (e.cost.size > 2))
    title = t("The cost {symbol} and the path (drag to turn)", symbol=e.notation.cost)
    figure = figures.space(x, y, height, [mesh], (1.1, 1.1, 0.75))
    return figures.plot(
        "surface",
        title,
        figure,
        drawn,
        note,
        aside=_leaving(e, window, run),
        gesture={"name": "start", "axes": window.axes},
    )


def levels_plot(e: Experiment, run: Run) -> Spec:
    """With three parameters nothing need be left out: the path runs among shells of equal cost."""
    window = window_on(e, [run], (1, 1, 1), (0, 1, 2))
    rays, t = _rays(e, window, surface.globe, margin=1), e.t
    floor = rays.values.flat[0]
    heights = floor + max(e.sketch.value(e.opening) - floor, 0.05) * np.array([0.03, 0.15, 0.5])
    shells = [
        figures.surface(rays.level(height), opacity)
        for height, opacity in zip(heights, (0.4, 0.2, 0.12), strict=True)
    ]
    values = ", ".join(brief(height * e.scale) for height in heights)
    note = t.join(
        t("Shells at {symbol} = {values}.", symbol=e.notation.cost, values=values),
        _slice_note(e, window),
    )
    x, y, z = _axes(e, window)
    drawn = [_path(run, run.trace.thetas), *_ends(e, run.trace.thetas[0], window.plane.anchor)]
    figure = figures.space(x, y, z, shells, (0.95, 0.95, 0.95))
    return figures.plot(
        "surface",
        t("The path among surfaces of equal cost (drag to turn)"),
        figure,
        drawn,
        note,
        aside=_leaving(e, window, run),
    )


def view_of(e: Experiment) -> str:
    """The view asked for, or the nearest that this number of parameters allows."""
    view = e.settings.view
    return "contour" if e.cost.size == 1 else "3d" if view == "levels" and e.cost.size != 3 else view
