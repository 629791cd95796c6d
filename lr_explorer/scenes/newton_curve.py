"""Newton's method in one variable: the touching parabola, beside the tangent that finds a root of f′."""

from dataclasses import dataclass

import numpy as np

from lr_core import Newton, minimize
from lr_core.analysis.functions import Hyperbola, Polynomial
from lr_core.analysis.quadratic import Quadratic
from lr_core.support.aliases import Array
from lr_explorer.drawing import figures, marks
from lr_explorer.drawing.scene import Scene, Spec, layout
from lr_explorer.drawing.sheets import during, fill, node, number, one_at_a_time, sheet, working
from lr_explorer.experiment import Experiment
from lr_explorer.panels.assembly import make_scene
from lr_explorer.panels.newton_verdict import newton_verdict
from lr_explorer.panels.wording import translator
from lr_explorer.text.formatting import brief, sup
from lr_explorer.text.translation import N_

STEPS = 12


@dataclass(frozen=True)
class Curve:
    title: str
    coefficients: tuple[float, ...]  # none for the hyperbola
    start: float
    reach: tuple[float, float]


CURVES = {
    "converge": Curve(N_("Converges"), (0, -2, 0.5, 0, 0.25), 2.8, (-1.5, 3.25)),
    "maximum": Curve(N_("Finds a maximum"), (0, 0.3, -1, 0, 0.25), 0.62, (-2.3, 2.3)),
    "cycle": Curve(N_("Cycles"), (0, 2, -1, 0, 0.25), 0.0, (-2.7, 2.2)),
    "runaway": Curve(N_("Runs away"), (), 1.05, (-5, 5)),
}


def written(coefficients: tuple[float, ...]) -> str:
    """The polynomial as text, from its highest power down."""
    text = ""
    for power, c in reversed(list(enumerate(coefficients))):
        if c == 0:
            continue
        if text:
            text += " − " if c < 0 else " + "
        elif c < 0:
            text = "−"
        if abs(c) != 1 or power == 0:
            text += brief(abs(c), 6)
        text += {0: "", 1: "θ"}.get(power, f"θ{sup(power)}")
    return text or "0"


def newton_curve(e: Experiment) -> Scene:
    t, s, curve = translator(e), e.settings, CURVES[e.settings.curve]
    coefficients = s.coefficients or curve.coefficients
    f = Polynomial(coefficients) if coefficients else Hyperbola()
    start = s.point[0] if s.point else curve.start
    trace = minimize(f, Newton(line_search=False), [start], STEPS)
    theta, values, slopes = trace.thetas[:, 0], trace.values, trace.gradients[:, 0]
    bends, last = f.hessian(trace.thetas)[:, 0, 0], len(theta) - 1
    low, high = min(curve.reach[0], start - 0.2), max(curve.reach[1], start + 0.2)
    xs = np.linspace(low, high, 161)
    touching = [
        Quadratic(*each)
        for each in zip(trace.thetas, values, trace.gradients, f.hessian(trace.thetas), strict=True)
    ]
    after = np.append(theta[1:], np.nan)
    vertices = np.array([q.value(np.array([x])) for q, x in zip(touching, after, strict=True)])
    gesture = {"name": "point"}

    def panel(
        name: str, title: str, ys: Array, at: Array, model: Array, aim: Array, label: str, *more: Spec
    ) -> Spec:
        """A curve, the model that touches it at each iterate, and the jump to the place that the model points at."""
        target, landing = (
            marks.pairs(after, aim)[:, None],
            marks.pairs(after, np.append(at[1:], np.nan))[:, None],
        )
        drawn = [
            *more,
            marks.line(marks.pairs(xs, ys), "ink"),
            marks.line(marks.pairs(xs, model), "newton", dash="dash", jumps=True),
            marks.segments(target, landing, "newton", width=1.5, dash="dot", jumps=True),
            marks.points(target, "newton", "diamond", 4.5, hollow=True, width=1.5, jumps=True, label=label),
            marks.path(marks.pairs(theta, at), "newton", "diamond", width=1, dots=True),
            marks.text([[start, at[0]]], t("start")),
        ]
        figure = figures.plane(
            figures.axis("θ", (low, high)), figures.axis("", figures.rounded(ys.min(), ys.max(), 0.25))
        )
        aside = t("The path leaves the picture.") if theta.min() < low or theta.max() > high else ""
        handles = [marks.handle([[start, at[0]]], t("Drag the start"), gesture)]
        return figures.plot(
            name, title, figure, drawn, "", s.curve, aside=aside, gesture=gesture, handles=handles
        )

    parabolas = np.array([q.value(xs[:, None]) for q in touching])
    tangents = slopes[:, None] + bends[:, None] * (xs - theta[:, None])
    name = written(coefficients) if coefficients else "√(1 + θ²)"
    zero = marks.line([[low, 0], [high, 0]], "muted", width=1)
    numbers = fill(
        "= {} − {} / {}",
        number(theta, "theta"),
        number(slopes, "slope", brackets=True),
        number(bends, "bend", brackets=True),
    )
    step = working(["θ := θ − f′(θ)/f″(θ)", numbers, fill("= {}", number(after, "next"))])
    end = working([fill("θ = {}", number(theta[-1])), fill("  f′(θ) = {}", number(slopes[-1]))])
    return make_scene(
        e,
        t("Newton's Method"),
        (coefficients, start),
        last,
        layout=layout("value slope / rule rule", "1 1", "1 auto"),
        panels=[
            panel("value", f"f(θ) = {name}", f.value(xs[:, None]), values, parabolas, vertices, t("vertex")),
            panel(
                "slope",
                t("f′(θ): the same jump finds the tangent's root"),
                f.gradient(xs),
                slopes,
                tangents,
                0 * after,
                t("root"),
                zero,
            ),
            sheet(
                "rule", node("div", one_at_a_time(during(step, 0, last - 1), during(end, last)), css="lr-big")
            ),
        ],
        clock="newton",
        pace=(0.7, 0.08),
        verdict=newton_verdict(e, trace, bends[-1:, None]),
        trace=trace,
    )
