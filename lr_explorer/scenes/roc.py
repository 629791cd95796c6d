"""The fitted model's ROC curve, with the threshold sweeping along it from 1 to 0."""

import numpy as np

from lr_core.analysis.boundary import logit
from lr_core.analysis.metrics import auc, confusion, mistakes, roc
from lr_core.support.aliases import Array, Indices
from lr_explorer.drawing import figures, marks
from lr_explorer.drawing.scene import Scene, Spec, layout
from lr_explorer.drawing.sheets import fill, node, number, row, sheet, table
from lr_explorer.experiment import Experiment
from lr_explorer.experiment.fitted import model_of, standardized
from lr_explorer.experiment.problem import DATA_KEYS
from lr_explorer.panels.assembly import make_scene
from lr_explorer.panels.wording import class_name, translator
from lr_explorer.text.formatting import shorten

THRESHOLDS = np.linspace(1, 0, 101)
PIXELS = 1000  # along a side of the plot, at most


def _visible(curve: Array) -> Array:
    """The curve without the points that fall on the same pixel as the one before."""
    moved = np.diff(np.floor(curve * PIXELS), axis=0).any(axis=1)
    return curve[np.append(True, moved)]


def _curve_plot(e: Experiment, curve: Array, at: Array) -> Spec:
    t, curve = translator(e), _visible(curve)
    x, y = (
        figures.axis(title, [-0.03, 1.03], tickvals=[0, 0.25, 0.5, 0.75, 1])
        for title in (t("False positive rate"), t("True positive rate"))
    )
    drawn = [
        marks.line(np.vstack([curve, [1, 0]]), "surface", width=0, fill=0.14),
        marks.line([[0.0, 0.0], [0.6, 0.6]], "muted", width=1, dash="dash", label=t("chance")),
        marks.line([[0.6, 0.6], [1.0, 1.0]], "muted", width=1, dash="dash"),
        marks.line(curve, "accent", width=2.5),
        marks.points(at[:, None], "ink", size=6.5, jumps=True),
    ]
    return figures.plot("roc", t("ROC curve"), figures.plane(x, y), drawn)


def _threshold_sheet(e: Experiment, area: float, counts: Indices, at: Array) -> Spec:
    t = translator(e)
    rows = [
        row(
            title,
            fill(
                "{} / {} = {}",
                number(counts[:, label, 1], f"count{label}1", 0, tight=True),
                str(counts[0, label].sum()),
                number(at[:, label], name, 2, tight=True),
            ),
        )
        for label, name, title in ((1, "tpr", t("True positive rate")), (0, "fpr", t("False positive rate")))
    ]
    return sheet(
        "threshold",
        node("p", fill(t("Area under the curve: AUC = {}"), number(area, "auc")), css="lr-strong lr-big"),
        node(
            "p",
            t(
                "This is the chance that a random row of class “{positive}” gets a higher probability "
                "than a random other row. It is measured on the fitted rows, "
                "so new data will usually score lower.",
                positive=shorten(class_name(e, 1), 32),
            ),
        ),
        node(
            "p",
            t("Play lowers the threshold from 1 to 0. Rows at or above it are called positive."),
            css="lr-spaced",
        ),
        table([row(t("Threshold"), number(THRESHOLDS, "threshold", 2)), *rows]),
    )


def roc_scene(e: Experiment) -> Scene:
    t = translator(e)
    s, data = e.settings, e.problem.data
    z = model_of(e).scores(data.X)
    false_rate, true_rate = roc(z, data.y)
    levels = [np.inf, *map(logit, THRESHOLDS[1:-1]), -np.inf]
    counts = np.array([confusion(mistakes(z, data.y, level), data.y) for level in levels])
    at = counts[:, :, 1] / counts.sum(axis=2)
    return make_scene(
        e,
        t("ROC curve"),
        ("roc", s.pick(DATA_KEYS), s.l2, standardized(s)),
        len(THRESHOLDS) - 1,
        layout=layout("roc threshold", "1 1", "1"),
        panels=[
            _curve_plot(e, marks.pairs(false_rate, true_rate), at),
            _threshold_sheet(e, auc(false_rate, true_rate), counts, at),
        ],
        clock="threshold",
        pace=(10.0, 0.0),
    )
