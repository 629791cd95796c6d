"""The part of parameter space that a picture of the cost shows, and what all such pictures share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from lr_core.analysis import surface
from lr_core.analysis.diagnosis import Trouble
from lr_core.solver.kernel import Kernel
from lr_core.support.aliases import Array, Mask
from lr_explorer.data.fingerprint import fingerprint
from lr_explorer.drawing import figures, marks
from lr_explorer.drawing.scene import Spec
from lr_explorer.experiment import Experiment, Run
from lr_explorer.panels.view import surface_axes, surface_cost
from lr_explorer.panels.wording import parameter_names, translator
from lr_explorer.text.formatting import brief

GROWTH, MOST_GROWTH = 1.6, 6  # the window grows by whole factors to hold a path, but only so far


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
    chosen = list(axes or surface_axes(e))
    optimum = e.optimum
    anchor = optimum.theta
    if optimum.separated:  # Newton goes so much further than descent that a window on both would show neither
        runs = [min(runs, key=lambda run: np.abs(run.trace.thetas[-1]).max())]
        anchor = runs[0].trace.thetas[-1]
    places = np.array([anchor, e.default_start, 0 * anchor])[:, chosen]
    centre = 0.3 * places[0] + 0.7 * (places.min(axis=0) + places.max(axis=0)) / 2
    shape = np.array(aspect[: len(chosen)])
    unit = 0.3 / (np.abs(surface_cost(e).design[:, chosen]).mean(axis=0).max() or 1.0)
    half = max(1.2 * (np.abs(places - centre) / shape).max(), unit)

    def growth(thetas: Array) -> float:
        return float(
            np.ceil(
                np.log(max(1.0, 1.01 * (np.abs(thetas[..., chosen] - centre) / shape).max() / half))
                / np.log(GROWTH)
            )
        )

    times = max(
        max(
            growth(run.trace.thetas[0]),
            min(growth(run.trace.thetas), 2 if run.trouble == Trouble.NEWTON_FROM_AFAR else MOST_GROWTH),
        )
        for run in runs
    )
    reach = half * GROWTH**times * shape
    return Window(surface.Slice(anchor, tuple(chosen)), centre - reach, centre + reach)


def rays_in(
    e: Experiment, window: Window, cast: Callable[..., surface.Rays], margin: float = 0
) -> surface.Rays:
    drawn_cost = surface_cost(e)

    def compute() -> surface.Rays:
        value, spare = window.plane.of(Kernel.of(drawn_cost).values), margin * (window.high - window.low)
        low, high = window.low - spare, window.high + spare
        centre = surface.lowest(value, low, high, window.plane.anchor[window.axes])
        hessian = drawn_cost.hessian(window.plane.thetas(centre))[np.ix_(window.axes, window.axes)]
        return cast(value, centre, hessian, low, high)

    return e.problem_cache.get((cast.__name__, margin, window.key), compute)


def surface_sample_note(e: Experiment) -> str:
    t, some, every = translator(e), surface_cost(e).m, e.cost.m
    return t("Drawn from {some} of {all} rows.", some=f"{some:,}", all=f"{every:,}") if some < every else ""


def slice_note(e: Experiment, window: Window, labelled: bool = False) -> str:
    """Says what the picture leaves out. `labelled`: an axis already says that the features are standardised."""
    t, names, anchor = translator(e), parameter_names(e), window.plane.anchor
    others = [j for j in range(len(names)) if j not in window.axes]
    held = ", ".join(f"{names[j]} = {brief(anchor[j])}" for j in others[:2])
    if len(others) > 2:
        held = t("{held} and so on", held=held)
    notes = []
    if others and e.optimum.separated:
        notes.append(t("A slice through the run's last point, at {held}.", held=held))
    elif others:
        notes.append(t("A slice through the minimum, at {held}.", held=held))
    if e.settings.standardize and not labelled:
        notes.append(t("Features standardised."))
    return t.join(*notes, surface_sample_note(e))


def leaving_note(e: Experiment, window: Window, run: Run) -> str:
    t = translator(e)
    return "" if window.holds(run.trace.thetas).all() else t("The path leaves the picture.")


def axes_of(e: Experiment, window: Window, **more: object) -> list[Spec]:
    return [
        figures.axis(parameter_names(e)[j], (window.low[i], window.high[i]), **more)
        for i, j in enumerate(window.axes)
    ]


def zoom_key(e: Experiment, window: Window) -> str:
    return fingerprint(
        window.axes, e.settings.pick(("data", "table", "features", "standardize", "degree", "bias"))
    )


def path_of(run: Run, at: Array) -> Spec:
    return marks.path(at, run.name, run.entry.shape, dots=True)


def start_and_minimum(e: Experiment, start: Array, minimum: Array) -> list[Spec]:
    t = translator(e)
    ends = [marks.points([start], "ink", size=3, label=t("start"))]
    if not e.optimum.separated:
        label = t("one of many minima") if e.conditioning.dependent else t("minimum")
        ends.append(marks.points([minimum], "ink", "star", 5, label=label))
    return ends
