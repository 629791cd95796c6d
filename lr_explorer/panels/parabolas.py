"""What Newton sees of the logistic cost: its quadratics, their ellipses, and the section along its step."""

import numpy as np

from lr_core.analysis.quadratic import Quadratic
from lr_core.support.aliases import Array
from lr_explorer.drawing import figures, marks
from lr_explorer.drawing.scene import Spec
from lr_explorer.experiment import Experiment, Run
from lr_explorer.panels.landscape import surface_sample_note
from lr_explorer.panels.view import surface_cost
from lr_explorer.panels.wording import translator

MOST_QUADRATICS = 100
VISIBLE_FALL = 1e-12  # a smaller share of the cost is lost in its rounding


def quadratics(e: Experiment, run: Run) -> list[Quadratic]:
    """What Newton saw at each iterate."""
    cost, trace = e.cost, run.trace
    steps = list(zip(trace.thetas, trace.values, trace.gradients, strict=True))[:MOST_QUADRATICS]
    return e.problem_cache.get(
        ("quadratics", run.key), lambda: [Quadratic(*step, cost.hessian(step[0])) for step in steps]
    )


def full_steps(run: Run) -> Array:
    """Each step as proposed, before any shortening."""
    return -run.trace.directions[:MOST_QUADRATICS]


def ellipses(e: Experiment, run: Run, axes: list[int]) -> list[Spec]:
    """The quadratic's level curve through each iterate, and its centre, at which the step aims."""
    if not run.method.uses_hessian or not run.last or len(axes) == 1:
        return []
    steps = list(zip(quadratics(e, run), full_steps(run), strict=False))
    outlines = np.array([q.outline(q.theta + step, tuple(axes)) for q, step in steps])
    centres = np.array([[(q.theta + step)[axes]] for q, step in steps])
    return [
        marks.line(marks.then_nothing(outlines), run.name, width=1.5, dash="dash", fill=0.07, jumps=True),
        marks.points(marks.then_nothing(centres), run.name, "diamond", 4, hollow=True, width=1.5, jumps=True),
    ]


def section_plot(e: Experiment, run: Run) -> Spec:
    """The real cost along Newton's step, under the parabola that stands in for it. Exact in any dimension.

    Each step is drawn to its own scale: the fall that the parabola predicts is always 1.
    """
    t, cost, drawn_cost = translator(e), e.cost, surface_cost(e)
    shares = np.linspace(-0.4, 2.1, 51)

    def compute() -> Array:
        curves = []
        for q, step in zip(quadratics(e, run), full_steps(run), strict=False):
            thetas, predicted_fall = q.theta + shares[:, None] * step, q.f - q.value(q.theta + step)
            real = drawn_cost.value(thetas) - drawn_cost.value(q.theta)
            if drawn_cost is not cost:  # a sample bends the curve; its slope is that of all the rows
                real += shares * ((q.g - drawn_cost.gradient(q.theta)) @ step)
            parabola = q.value(thetas) - q.f
            if predicted_fall > VISIBLE_FALL * q.f:
                curves.append([real / predicted_fall, parabola / predicted_fall])
            else:  # a fall too small for float64 to show is the parabola's own, to every digit that it has
                curves.append([shares * (shares - 2), shares * (shares - 2)])
        return np.array(curves or np.full((1, 2, len(shares)), np.nan))

    real, parabola = np.moveaxis(e.problem_cache.get(("section", run.key), compute), 1, 0)
    taken = np.append(run.trace.lengths[: len(real)], np.nan)[: len(real)]
    landed = [[[share, np.interp(share, shares, curve)]] for share, curve in zip(taken, real, strict=True)]
    drawn = [
        marks.line(marks.pairs(shares, real), "ink", jumps=True, label=t("real cost"), labelAt=0.08),
        marks.line(
            marks.pairs(shares, parabola),
            run.name,
            dash="dash",
            jumps=True,
            label=t("parabola"),
            labelAt=0.95,
        ),
        marks.points(landed, run.name, "diamond", 4.5, badge=True, jumps=True),
    ]
    x = figures.axis("", (-0.4, 2.1), tickvals=[0, 1], ticktext=[t("here"), t("full step")])
    y = figures.axis("", (-1.9, 1.1), showticklabels=False, tickvals=[0, -1])
    note = surface_sample_note(e)
    return figures.plot("section", t("The cost along Newton's step"), figures.plane(x, y), drawn, note)
