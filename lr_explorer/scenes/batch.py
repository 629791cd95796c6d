"""From one sample to m: the losses and the gradients averaging into the cost and its gradient."""

import numpy as np

from lr_core.analysis.samples import sample_gradients
from lr_core.logistic import loss, residual, sigmoid
from lr_explorer.drawing import figures, marks
from lr_explorer.drawing.scene import Scene, Spec, layout
from lr_explorer.drawing.sheets import Content, node, number, row, sheet, table
from lr_explorer.experiment import Experiment, Run
from lr_explorer.panels.assembly import make_scene
from lr_explorer.panels.knobs import rate_knobs
from lr_explorer.panels.view import listed_parameters, point_budget, sample_rows, surface_axes
from lr_explorer.panels.wording import cost_scale, notation_of, parameter_names, sample_note, translator

LISTED = 5


def _table(e: Experiment, run: Run) -> Spec:
    t, n, cost, trace, shown = translator(e), notation_of(e), e.cost, run.trace, listed_parameters(e)
    names = np.flatnonzero(e.problem.train) + 1
    first = int(np.clip(np.searchsorted(names, e.settings.sample), 0, max(0, cost.m - LISTED)))
    rows = np.arange(first, min(first + LISTED, cost.m))
    x, y = cost.design[rows], cost.y[rows]
    z = trace.thetas @ x.T
    dz = residual(z, y)
    gradients_of_rows = sample_gradients(trace.thetas, x, y, shown)
    own = np.concatenate([loss(z, y)[..., None], gradients_of_rows], axis=-1)  # steps × rows × columns
    penalty = np.column_stack([cost.penalty(trace.thetas), cost.penalty_gradient(trace.thetas)[:, shown]])
    whole = np.column_stack([trace.values, trace.gradients[:, shown]])
    total = (whole - penalty) * cost.m

    def line(label: str, values: np.ndarray, *before: Content, name: str = "", css: str = "") -> Spec:
        cells = (number(column, name and f"{name}{i}") for i, column in enumerate(values.T))
        return row(label, *(before or [""] * 3), *cells, css=css)

    lines = [
        line(
            str(names[i]),
            own[:, k],
            f"{y[k]:.0f}",
            number(sigmoid(z[:, k])),
            number(dz[:, k]),
            name=f"sample{k}-",
        )
        for k, i in enumerate(rows)
    ]
    if cost.m > len(rows):
        lines.append(line(t("the other {count}, summed", count=cost.m - len(rows)), total - own.sum(axis=1)))
    if not n.summed or cost.l2:
        lines.append(line(t("the sum of all {count}", count=cost.m), total, name="sum"))
    if cost.l2:
        lines.append(line(t("the penalty, to be added"), penalty * cost_scale(e)))
    results = ", ".join([n.cost, *(n.derivative(parameter_names(e)[j]) for j in shown)])
    lines.append(
        line(
            ("Σ → " if n.summed else f"÷ {cost.m} → ") + results,
            whole * cost_scale(e),
            name="mean",
            css="lr-total",
        )
    )
    gradients = [n.derivative(parameter_names(e)[j], n.loss) for j in shown]
    head = [t("sample"), "y", n.prediction, f"{n.prediction} − y", n.loss, *gradients]
    formula = "L = Σ ℓᵢ      ∇L = Σ (πᵢ − yᵢ) xᵢ"
    if not n.summed:
        formula = "J = (1/m) Σ L⁽ⁱ⁾      dw = (1/m) Σ x⁽ⁱ⁾(a⁽ⁱ⁾ − y⁽ⁱ⁾)      db = (1/m) Σ (a⁽ⁱ⁾ − y⁽ⁱ⁾)"
    return sheet("table", node("p", formula, css="lr-strong"), table(lines, head))


def batch_scene(e: Experiment) -> Scene:
    t, n, cost, run = translator(e), notation_of(e), e.cost, e.run
    rows = sample_rows(cost.m, point_budget(run, 200))
    x, y, axes = cost.design[rows], cost.y[rows], [*surface_axes(e), 0][:2]
    losses = loss(run.trace.thetas @ x.T, y)
    gradients = sample_gradients(run.trace.thetas, x, y, axes)
    note = sample_note(e, len(rows), cost.m)
    mean = "L/n" if n.summed else "J"

    bars, arrows = [], []
    for label, shape in enumerate(("circle", "triangle")):
        own, color = y == label, f"class{label}"
        bars.append(
            marks.points(marks.pairs(rows[own] + 1, losses[:, own]).astype(np.float32), color, shape, 3.2)
        )
        arrows.append(marks.points(gradients[:, own].astype(np.float32), color, shape, 3.2))
    bars.append(
        marks.line(marks.pairs([0, cost.m + 1], run.trace.values[:, None]), run.name, width=3, label=mean)
    )
    whole = run.trace.gradients[:, None, axes]
    arrows.append(marks.segments(0 * whole, whole, run.name, width=3, arrow=True))
    heights = figures.axis(n.loss, figures.rounded(0, max(losses.max(), run.trace.values.max()), 0.02))
    across, up = (
        figures.axis(
            n.derivative(parameter_names(e)[j], n.loss),
            figures.rounded(min(0, each.min()), max(0, each.max())),
        )
        for j, each in zip(axes, np.moveaxis(gradients, -1, 0), strict=True)
    )
    by_sample = figures.plane(figures.axis(t("sample"), (0, cost.m + 1)), heights)
    return make_scene(
        e,
        t("Computation Graph"),
        run.key,
        run.last,
        layout=layout("losses gradients / table table", "1 1", "1 auto"),
        panels=[
            figures.plot("losses", t("Each sample's loss, and their mean"), by_sample, bars, note),
            figures.plot(
                "gradients",
                t("Each sample's gradient, and their mean (the arrow)"),
                figures.plane(across, up),
                arrows,
                note,
            ),
            _table(e, run),
        ],
        knobs=rate_knobs(e, run),
    )
