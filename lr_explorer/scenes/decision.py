"""The boundary as it moves, with its mistakes and their confusion matrix."""

import numpy as np

from lr_core.analysis import boundary
from lr_core.analysis.metrics import confusion, mistakes
from lr_core.analysis.samples import score_blocks
from lr_core.support.aliases import Array, Indices
from lr_explorer.drawing import marks
from lr_explorer.drawing.scene import Scene, Spec, layout
from lr_explorer.drawing.sheets import Child, choice, fill, node, number, row, sheet, table
from lr_explorer.experiment import Experiment, Run
from lr_explorer.panels.assembly import make_scene
from lr_explorer.panels.curves import cost_plot
from lr_explorer.panels.data_plot import (
    DataBox,
    data_box,
    data_plot,
    line_coefficients,
    mistake_rings,
    to_model,
    weight_arrow,
)
from lr_explorer.panels.knobs import knob, point_tools, rate_knobs
from lr_explorer.panels.verdict import verdict
from lr_explorer.panels.wording import class_name, notation_of, translator
from lr_explorer.text.formatting import brief, shorten, sub


def _counts(e: Experiment, thetas: Array, design: Array, y: Array, level: float) -> Indices:
    return np.concatenate(
        [confusion(mistakes(z, y, level), y) for z in score_blocks(thetas, design, e.progress)]
    )


def _accuracy(counts: Indices) -> Array:
    return 100 * np.trace(counts, axis1=1, axis2=2) / counts[0].sum()


def _confusion_sheet(e: Experiment, run: Run, level: float) -> Spec:
    t, problem, thetas = translator(e), e.problem, run.trace.thetas
    counts = _counts(e, thetas, e.cost.design, e.cost.y, level)
    names = [shorten(class_name(e, label), 14) for label in (0, 1)]
    rows = []
    for true in (0, 1):
        cells = row(
            t("actual: {name}", name=names[true]),
            *(number(counts[:, true, said], f"count{true}{said}", 0, tight=True) for said in (0, 1)),
        )
        cells["children"][1 + true]["attributes"]["class"] = "lr-right"
        rows.append(cells)
    matrix = table(rows, ["", *(t("predicted: {name}", name=name) for name in names)], "lr-confusion")
    scores = [
        node(
            "span",
            fill(t("Accuracy {}%"), number(_accuracy(counts), "accuracy", 1, tight=True)),
            css="lr-strong",
        )
    ]
    if (test := ~problem.train).any():
        unseen = _counts(e, thetas, problem.design(test), problem.data.y[test], level)
        scores.append(
            node(
                "span",
                fill(t("on the test points {}%"), number(_accuracy(unseen), "test-accuracy", 1, tight=True)),
            )
        )
    title = t("Confusion matrix of the training points") if test.any() else t("Confusion matrix")
    return sheet("confusion", matrix, node("p", *scores, css="lr-row lr-spaced"), title=title)


def _equation_sheet(e: Experiment, run: Run, box: DataBox, level: float) -> Spec:
    """The boundary's equation in the drawn features, and a word when there is no line to see."""
    t, n = translator(e), notation_of(e)
    score = "θᵀx" if n.summed else "z"
    rule = t(
        "Predicted “{name}” wherever {a} ≥ {threshold:g}, that is, wherever {z} ≥ {level}.",
        name=shorten(class_name(e, 1), 20),
        a=n.prediction,
        threshold=e.settings.threshold,
        z=score,
        level=brief(level + 0.0, 4),
    )
    lines: list[Child] = []
    if e.settings.degree == 1:
        w, b = line_coefficients(e, box, run.trace.thetas)
        terms = [
            fill(f"{{}}·x{sub(j + 1)} + ", number(w[:, i], f"w{i}", brackets=True))
            for i, j in enumerate(box.columns)
        ]
        low, high = to_model(e, box, box.low), to_model(e, box, box.high)
        if len(box.columns) == 1:
            unseen = (w[:, 0] * low + b - level) * (w[:, 0] * high + b - level) >= 0
        else:
            unseen = np.isnan(boundary.segment(w, b, low, high, level)[:, 0, 0])
        remarks = [
            "",
            t("The boundary is outside the picture."),
            t("The weights are zero, so there is no boundary."),
        ]
        remark = choice(remarks, np.where(w.any(axis=1), unseen, 2))
        lines.append(node("p", f"{score} = ", *terms, number(b, "b", brackets=True), " ", remark))
    scaled = t("The model sees the features standardised.") if e.settings.standardize else ""
    return sheet("equation", *lines, note=t.join(rule, scaled))


def decision(e: Experiment) -> Scene:
    t, run, threshold = translator(e), e.run, e.settings.threshold
    level, box = boundary.logit(threshold), data_box(e, aspect=1)
    arrow = weight_arrow(e, run, box, level)
    extra = [mistake_rings(e, run, box, level), *arrow]
    if len(box.columns) == 1:
        ends = [[box.low[0], threshold], [box.high[0], threshold]]
        extra.append(marks.line(ends, "muted", width=1, dash="dash", label=t("threshold")))
    skewed = ""
    if arrow and not box.ratio:
        skewed = t("The axes' scales differ, so the arrow does not look perpendicular.")
    title = t("Probability, boundary and mistakes (ringed)")
    return make_scene(
        e,
        t("Decision Boundary"),
        run.key,
        run.last,
        layout=layout("data confusion / data cost / equation equation", "2 1", "auto 1 auto"),
        panels=[
            data_plot(e, run, box, title=title, level=level, small=False, extra=extra, note=skewed),
            _confusion_sheet(e, run, level),
            cost_plot(e, run),
            _equation_sheet(e, run, box, level),
        ],
        verdict=verdict(e, run),
        knobs=[
            *rate_knobs(e, run),
            knob(e, "threshold", t("Threshold"), "", threshold, 0.01, 0.99, step=0.01),
        ],
        **point_tools(e),
    )
