"""Newton's method in two variables, against descent."""

from dataclasses import dataclass

import numpy as np

from lr_core import GradientDescent, Newton, Status, minimize
from lr_core.analysis import surface
from lr_core.analysis.functions import BOWL, ROSENBROCK, SADDLE, Polynomial2
from lr_core.analysis.quadratic import Quadratic
from lr_explorer.drawing import figures, marks
from lr_explorer.drawing.scene import Scene, layout
from lr_explorer.drawing.sheets import sheet
from lr_explorer.experiment import Experiment
from lr_explorer.panels.assembly import make_scene
from lr_explorer.panels.knobs import decades, knob
from lr_explorer.panels.newton_verdict import newton_verdict
from lr_explorer.panels.solve import solve_row
from lr_explorer.panels.wording import translator
from lr_explorer.settings.method_catalogue import METHODS
from lr_explorer.text.formatting import brief
from lr_explorer.text.translation import N_

NEWTON_STEPS = 50
LEAST_SLOPE = 1e-16  # stands in for 0 on a log scale


@dataclass(frozen=True)
class Terrain:
    title: str
    formula: str
    function: Polynomial2
    start: tuple[float, float]
    rate: float
    low: tuple[float, float]
    high: tuple[float, float]
    minima: tuple[tuple[float, float], ...]


TERRAINS = {
    "bowl": Terrain(
        N_("Tilted bowl"), "θ₁² + 2.4θ₁θ₂ + 2θ₂²", BOWL, (-2.8, 0.6), 0.3, (-3.6, -2.7), (3.6, 2.7), ((0, 0),)
    ),
    "rosenbrock": Terrain(
        N_("Rosenbrock's valley"),
        "(1 − θ₁)² + 100(θ₂ − θ₁²)²",
        ROSENBROCK,
        (-1.2, 1),
        0.001,
        (-3, -3.5),
        (3, 2.1),
        ((1, 1),),
    ),
    "saddle": Terrain(
        N_("Saddle"),
        "θ₁² − θ₂² + θ₂⁴/4",
        SADDLE,
        (2.2, 0.4),
        0.1,
        (-3.3, -2.2),
        (3.3, 2.2),
        ((0, 2**0.5), (0, -(2**0.5))),
    ),
}


def newton_terrain(e: Experiment) -> Scene:
    t, s, terrain = translator(e), e.settings, TERRAINS[e.settings.terrain]
    f, rate = terrain.function, s.rival_rate or terrain.rate
    start = np.array(s.point if len(s.point) == 2 else terrain.start, float)
    newton = minimize(f, Newton(line_search=False), start, NEWTON_STEPS)
    descent = e.cache.get(
        (s.terrain, *start, rate, s.steps),
        lambda: minimize(f, GradientDescent(rate), start, s.steps, e.progress),
    )
    hessians = np.array([f.hessian(theta) for theta in newton.thetas])
    touching = map(Quadratic, newton.thetas, newton.values, newton.gradients, hessians)
    outlines = [q.outline(vertex, (0, 1)) for q, vertex in zip(touching, newton.thetas[1:], strict=False)]
    low, high = np.array(terrain.low), np.array(terrain.high)
    traces = {"gd": descent, "newton": newton}

    drawn = (
        [marks.line(marks.then_nothing(np.array(outlines)), "newton", width=1.5, dash="dash", jumps=True)]
        if outlines
        else []
    )
    slopes = []
    sizes = {name: np.maximum(np.hypot(*trace.gradients.T), LEAST_SLOPE) for name, trace in traces.items()}
    for name, trace in traces.items():
        label, shape = t(METHODS[name].title), METHODS[name].shape
        drawn.append(
            marks.path(
                trace.thetas, name, shape, dots=True, label=label, labelAt=1.0 if name == "gd" else 0.6
            )
        )
        slopes.append(
            marks.path(
                marks.pairs(np.arange(len(trace.values)), sizes[name]), name, shape, size=4.5, label=label
            )
        )
    drawn.append(marks.points(terrain.minima, "ink", "star", 5))
    drawn.append(marks.points([start], "ink", size=3, label=t("start")))
    x, y = (figures.axis(name, (low[i], high[i]), showgrid=False) for i, name in enumerate(("θ₁", "θ₂")))
    contours = e.cache.get(
        s.terrain, lambda: figures.contours(*surface.grid(f.value, *figures.stretched(low, high), 161))
    )
    outside = any(np.any((trace.thetas < low) | (trace.thetas > high)) for trace in (newton, descent))
    note = t("Dashed: the level curve of the touching quadratic, which the Hessian shapes.")
    gesture, last = {"name": "point"}, max(len(trace.values) for trace in (newton, descent)) - 1
    handles = [marks.handle([start], t("Drag the start"), gesture)]
    heights = figures.log_axis("", min(map(np.min, sizes.values())), max(map(np.max, sizes.values())))

    said = newton_verdict(e, newton, hessians[-1])
    other = t(
        "Descent ends at f = {value} after {steps} steps.",
        value=brief(descent.values[-1]),
        steps=len(descent.values) - 1,
    )
    said["text"] = t.join(
        said["text"], t("Descent diverges at this rate.") if descent.status == Status.DIVERGED else other
    )
    return make_scene(
        e,
        t("Newton's Method"),
        (s.terrain, *start, rate, s.steps),
        last,
        layout=layout("terrain slope / solve solve", "5 3", "1 auto"),
        panels=[
            figures.plot(
                "terrain",
                f"f = {terrain.formula}",
                figures.plane(x, y, 1, [contours]),
                drawn,
                note,
                s.terrain,
                aside=t("The path leaves the picture.") if outside else "",
                gesture=gesture,
                handles=handles,
            ),
            figures.plot(
                "slope",
                t("The size of the gradient, by iteration"),
                figures.plane(figures.step_axis("", last), heights),
                slopes,
            ),
            sheet("solve", solve_row(newton, hessians, (0, 1))),
        ],
        clock="newton",
        verdict=said,
        trace=newton,
        knobs=[knob(e, "rival_rate", t("Learning rate"), "α", rate, *decades(1e-4, 10, rate), log=True)],
    )
