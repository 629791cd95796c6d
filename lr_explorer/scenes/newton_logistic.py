"""Newton's method on the logistic cost: g and H from the samples, the solve, and the digits doubling."""

import numpy as np

from lr_core.analysis.quadratic import correct_digits
from lr_core.logistic import sigmoid_slope
from lr_explorer.drawing import figures, marks
from lr_explorer.drawing.scene import Scene, Spec, layout
from lr_explorer.drawing.sheets import node, sheet
from lr_explorer.experiment import Experiment, Run
from lr_explorer.panels.assembly import make_scene
from lr_explorer.panels.contours import contour_plot
from lr_explorer.panels.data_plot import SHAPES
from lr_explorer.panels.landscape import window_on
from lr_explorer.panels.parabolas import ellipses, quadratics
from lr_explorer.panels.solve import solve_row
from lr_explorer.panels.verdict import verdict
from lr_explorer.panels.view import listed_parameters, point_budget, sample_rows
from lr_explorer.panels.wording import cost_scale, notation_of, parameter_names, sample_note, translator


def _weights_plot(e: Experiment, run: Run) -> Spec:
    """Each sample on the bell π(1 − π): those near the boundary make the Hessian."""
    t, cost, a = translator(e), e.cost, notation_of(e).prediction
    rows = sample_rows(cost.m, point_budget(run, 300))
    z = run.trace.thetas @ cost.design[rows].T
    reach = figures.rounded(0, np.clip(np.abs(z).max(), 4, 16), 0)[1]
    line = np.linspace(-reach, reach, 161)
    at = marks.pairs(z, sigmoid_slope(z))
    drawn = [marks.line(marks.pairs(line, sigmoid_slope(line)), "muted", width=1)]
    drawn += [marks.points(at[:, cost.y[rows] == y], f"class{y}", shape, 3) for y, shape in enumerate(SHAPES)]
    note = sample_note(e, len(rows), cost.m)
    if np.abs(z).max() > reach:
        note = t.join(
            note, t("Scores beyond ±{reach:g} weigh almost nothing and are not drawn.", reach=reach)
        )
    figure = figures.plane(
        figures.axis("", (-reach, reach)), figures.axis("", (-0.015, 0.27), tickvals=[0, 0.25])
    )
    return figures.plot(
        "weights", t("Each sample's weight in H, {a}(1 − {a}), by its score", a=a), figure, drawn, note
    )


def _digits_plot(e: Experiment, run: Run) -> Spec:
    t, optimum = translator(e), e.optimum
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
    t, run, shown = translator(e), e.run_of("newton"), listed_parameters(e)
    window = window_on(e, [run], (1.2, 1))
    formula = "g = Σ (πᵢ − yᵢ) xᵢ      H = Σ xᵢxᵢᵀ πᵢ(1 − πᵢ)"
    if not notation_of(e).summed:
        formula = "g = (1/m) Σ (a⁽ⁱ⁾ − y⁽ⁱ⁾) x⁽ⁱ⁾      H = (1/m) Σ x⁽ⁱ⁾x⁽ⁱ⁾ᵀ a⁽ⁱ⁾(1 − a⁽ⁱ⁾)"
    names = [parameter_names(e)[j] for j in shown]
    if len(shown) < e.cost.size:
        names.append("…")
    formula += f"      θ = ({', '.join(names)})"
    note = t.join(
        t("The numbers include the L2 penalty.") if e.cost.l2 else "",
        t("Only these parameters' rows and columns are shown.") if len(shown) < e.cost.size else "",
    )
    row = solve_row(run.trace, np.array([q.H for q in quadratics(e, run)]), shown, cost_scale(e))
    return make_scene(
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
        trace=run.trace,
    )
