"""Newton's method on the logistic cost: g and H from the samples, the solve, and the digits doubling."""

import numpy as np

from lr_core.analysis.quadratic import correct_digits
from lr_core.logistic import sigmoid_slope
from lr_explorer.drawing import figures, marks
from lr_explorer.drawing.scene import Scene, Spec, layout
from lr_explorer.drawing.sheets import node, sheet
from lr_explorer.experiment import Experiment, Run, sample_rows
from lr_explorer.scenes.contours import contour_plot
from lr_explorer.scenes.data_plot import SHAPES
from lr_explorer.scenes.landscape import window_on
from lr_explorer.scenes.race import ellipses, quadratics
from lr_explorer.scenes.rule import featured
from lr_explorer.scenes.solve import solve_row
from lr_explorer.scenes.staging import room_for, showing, stage
from lr_explorer.scenes.verdict import verdict


def _weights_plot(e: Experiment, run: Run) -> Spec:
    """Each sample on the bell π(1 − π): those near the boundary make the Hessian."""
    t, cost, a = e.t, e.cost, e.notation.prediction
    rows = sample_rows(cost.m, room_for(run, 300))
    z = run.trace.thetas @ cost.design[rows].T
    reach = figures.rounded(0, np.clip(np.abs(z).max(), 4, 16), 0)[1]
    line = np.linspace(-reach, reach, 161)
    at = marks.pairs(z, sigmoid_slope(z))
    drawn = [marks.line(marks.pairs(line, sigmoid_slope(line)), "muted", width=1)]
    drawn += [marks.points(at[:, cost.y[rows] == y], f"class{y}", shape, 3) for y, shape in enumerate(SHAPES)]
    note = t.join(
        showing(e, len(rows), cost.m),
        t("Scores beyond ±{reach:g} weigh almost nothing and are not drawn.", reach=reach)
        * bool(np.abs(z).max() > reach),
    )
    figure = figures.plane(
        figures.axis("", (-reach, reach)), figures.axis("", (-0.015, 0.27), tickvals=[0, 0.25])
    )
    return figures.plot(
        "weights", t("Each sample's weight in H, {a}(1 − {a}), by its score", a=a), figure, drawn, note
    )


def _digits_plot(e: Experiment, run: Run) -> Spec:
    t, optimum = e.t, e.optimum
    unique = not optimum.separated and not e.conditioning.dependent
    digits = correct_digits(run.trace.thetas, optimum.theta) if unique else np.full(run.last + 1, np.nan)
    at = marks.pairs(np.arange(run.last + 1), digits)
    drawn = [marks.path(at, "newton", "diamond", dots=True)]
    drawn += [marks.text([point], f"{point[1]:.1f}", "newton", answer=True) for point in at[-7:] if unique]
    figure = figures.plane(
        figures.step_axis("", run.last), figures.axis("", (-0.8, 17), tickvals=[0, 4, 8, 16])
    )
    note = "" if unique else t("There is no single answer to count digits against.")
    return figures.plot("digits", t("Correct digits in θ, by iteration: they double"), figure, drawn, note)


def newton_logistic(e: Experiment) -> Scene:
    t, run, shown = e.t, e.run_of("newton"), featured(e)
    window = window_on(e, [run], (1.2, 1))
    formula = "g = Σ (πᵢ − yᵢ) xᵢ      H = Σ xᵢxᵢᵀ πᵢ(1 − πᵢ)"
    if not e.notation.summed:
        formula = "g = (1/m) Σ (a⁽ⁱ⁾ − y⁽ⁱ⁾) x⁽ⁱ⁾      H = (1/m) Σ x⁽ⁱ⁾x⁽ⁱ⁾ᵀ a⁽ⁱ⁾(1 − a⁽ⁱ⁾)"
    formula += (
        "      θ = (" + ", ".join(e.parameters[j] for j in shown) + ", …" * (len(shown) < e.cost.size) + ")"
    )
    note = t.join(
        t("The numbers include the L2 penalty.") * bool(e.cost.l2),
        t("Only these parameters' rows and columns are shown.") * (len(shown) < e.cost.size),
    )
    row = solve_row(run.trace, np.array([q.H for q in quadratics(e, run)]), shown, e.scale)
    return stage(
        e,
        t("Newton's Method"),
        run.key,
        run.last,
        layout=layout("surface weights / surface digits / solve solve", "1 1", "1 1 auto"),
        panels=[
            contour_plot(e, run, window, extra=ellipses(e, run, window.axes)),
            _weights_plot(e, run),
            _digits_plot(e, run),
            sheet("solve", node("p", formula, css="lr-strong"), row, note=note),
        ],
        clock="newton",
        pace=(0.7, 0.15),
        verdict=verdict(e, run),
    )
