"""From likelihood to loss. The boundary placed by hand is the run's start, so Play lets the optimiser beat it."""

import numpy as np

from lr_core.analysis.products import product, running_log10, scientific
from lr_core.analysis.samples import score_blocks
from lr_core.datasets import GENERATORS
from lr_core.logistic import likelihood
from lr_core.support.aliases import Array
from lr_explorer.drawing import figures, marks
from lr_explorer.drawing.scene import Scene, Spec, action, layout
from lr_explorer.drawing.sheets import fill, node, number, sheet, working
from lr_explorer.experiment import Experiment, Run
from lr_explorer.panels.assembly import make_scene
from lr_explorer.panels.data_plot import SHAPES, data_box, data_plot
from lr_explorer.panels.handles import ASPECT, boundary_handles
from lr_explorer.panels.knobs import decades, knob
from lr_explorer.panels.verdict import cure, status_line, verdict
from lr_explorer.panels.view import point_budget, sample_rows
from lr_explorer.panels.wording import method_title, notation_of, sample_note, translator
from lr_explorer.text.formatting import brief, sup

SMALLEST = np.log10(np.finfo(float).smallest_subnormal)
MANY = 2000


def _chances_plot(e: Experiment, run: Run) -> Spec:
    t, cost = translator(e), e.cost
    rows = sample_rows(cost.m, point_budget(run, 200))
    rows = rows[np.argsort(cost.y[rows], kind="stable")]
    tops = marks.pairs(
        np.arange(len(rows)) + 1, likelihood(run.trace.thetas @ cost.design[rows].T, cost.y[rows])
    )
    drawn = [
        marks.points(tops[:, cost.y[rows] == y].astype(np.float32), f"class{y}", shape, 3)
        for y, shape in enumerate(SHAPES)
    ]
    x = figures.axis("", (0, len(rows) + 1), showticklabels=False, showgrid=False)
    note = sample_note(e, len(rows), cost.m)
    figure = figures.plane(x, figures.axis("", (-0.05, 1.05), tickvals=[0, 0.5, 1]))
    return figures.plot("chances", t("The probability given to each point's own label"), figure, drawn, note)


def _products(e: Experiment, run: Run) -> tuple[Array, Array]:
    """The likelihood as float64 multiplies it out, and its true log₁₀ after every few factors."""
    cost = e.cost
    counts = np.unique(np.linspace(cost.m, 1, point_budget(run, 40)).astype(int))
    naive, logs = [], []
    for z in score_blocks(run.trace.thetas, cost.design, e.progress):
        naive.append(product(z, cost.y))
        logs.append(running_log10(z, cost.y)[:, counts - 1])
    return np.concatenate(naive), marks.pairs(counts, np.concatenate(logs))


def _product_plot(e: Experiment, run: Run, running: Array) -> Spec:
    t, m = translator(e), e.cost.m
    lowest, furthest = running[..., 1].min(), 20 * min(running[0, :, 1].min(), -0.3 * m)
    bottom = figures.rounded(max(lowest, furthest), 0)[0]  # a run that diverges must not flatten its start
    stride = max(1.0, float(f"{-bottom / 3.5:.0e}"))  # one significant digit
    ticks = np.arange(0, bottom, -stride) if stride < 1e6 else np.zeros(1)
    names = [f"10{sup(int(tick))}" if tick else "1" for tick in ticks]
    y = figures.axis("", (bottom, -bottom / 20), tickvals=ticks.tolist(), ticktext=names)
    drawn = [
        marks.line(
            [[0, SMALLEST], [m, SMALLEST]],
            "ink",
            width=1,
            dash="dash",
            label=t("float64 ends here"),
        ),
        marks.line(running, run.name, width=2.5),
    ]
    title = t("Their product, as each point is multiplied in")
    return figures.plot(
        "product",
        title,
        figures.plane(figures.axis("", (0, m)), y),
        drawn,
        aside=t("The path leaves the picture.") if lowest < bottom else "",
    )


def _chain_sheet(e: Experiment, run: Run, naive: Array, total: Array) -> Spec:
    t, n, (mantissa, exponent) = translator(e), notation_of(e), scientific(-total)
    power = node("sup", number(exponent, "exponent", 0, tight=True))
    multiplied = fill("= {} × 10{}", number(mantissa, "mantissa", 2, tight=True), power)
    last = [t("Change the sign: the loss"), "L = −Σ ln pᵢ" if n.summed else "m·J = −Σ ln p⁽ⁱ⁾"]
    lines = working(
        [t("Multiply: the likelihood"), "∏ pᵢ" if n.summed else "∏ p⁽ⁱ⁾", multiplied],
        [
            t("Take the logarithm"),
            "Σ ln pᵢ" if n.summed else "Σ ln p⁽ⁱ⁾",
            fill("= {}", number(-total, "log-likelihood")),
        ],
        [*last, fill("= {}", number(total, "summed-loss"))],
    )
    side = node(
        "div",
        node("p", fill(t("Multiplied out in float64: {}"), number(naive, "naive-product"))),
        node("p", fill(t("Your loss, at step 0: {}"), number(total[0], "your-loss")), css="lr-strong"),
        [] if n.summed else [node("p", fill(f"J = m·J ÷ {e.cost.m} = {{}}", number(total / e.cost.m)))],
    )
    return sheet(
        "chain",
        node("div", lines, side, css="lr-row"),
        note=t("The L2 penalty is not counted here.") if e.cost.l2 else "",
    )


def likelihood_scene(e: Experiment) -> Scene:
    t, s, run, box = translator(e), e.settings, e.run, data_box(e, ASPECT)
    naive, running = e.problem_cache.get(("products", run.key), lambda: _products(e, run))
    total = -np.log(10) * running[:, -1, 1]
    title = t("Drag the handles to fit by hand")
    if s.degree > 1:
        title = t("A curved boundary has no handles: set the degree to 1 to drag it")
    picture = data_plot(e, run, box, title=title, small=False) | {"handles": boundary_handles(e, run, box)}
    picture.pop("targets")

    scores = {"yours": brief(total[0], 4), "best": brief(total[-1], 4), "name": method_title(e, run)}
    text = t("Your loss is {yours}. Press Play: from there, {name} reaches {best}.", **scores)
    if naive[0] == 0:
        text = t.join(text, t("The product underflows to 0, and its logarithm does not."))
    cures = []
    if s.data in GENERATORS and s.samples < MANY:
        cures.append(cure(t("Make it underflow: {count} points", count=MANY), samples=MANY))
    said = status_line("hand", text, *cures)
    steepness = float(np.linalg.norm(e.problem.split(e.start)[0]))
    knobs = []
    if steepness:
        knobs.append(
            knob(
                e,
                "steepness",
                t("Steepness"),
                f"‖{notation_of(e).weight}‖",
                steepness,
                *decades(0.1, 100, steepness),
                log=True,
                gesture={"rewinds": True},
            )
        )
    return make_scene(
        e,
        t("Likelihood"),
        run.key,
        run.last,
        layout=layout("data chances / data product / chain chain", "1 1", "1 1 auto"),
        panels=[
            picture,
            _chances_plot(e, run),
            _product_plot(e, run, running),
            _chain_sheet(e, run, naive, total),
        ],
        verdict=verdict(e, run) if run.trouble else said,
        knobs=knobs,
        actions=[action(t("Put a boundary in the middle"), "centre", rewinds=True)] if s.degree == 1 else [],
    )
