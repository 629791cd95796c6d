"""The cost against time."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from lr_core.analysis.diagnosis import gaps
from lr_explorer.drawing import figures, marks
from lr_explorer.drawing.scene import Spec
from lr_explorer.experiment import Experiment, Run
from lr_explorer.panels.wording import cost_scale, method_title, translator

FINISH = 1e-6  # a run has finished a race once its mean cost stays this near the minimum
MOST_DECADES = 12  # that a log scale shows below the starting cost


def cost_plot(e: Experiment, run: Run) -> Spec:
    t, values, steps = translator(e), run.trace.values * cost_scale(e), np.arange(run.last + 1)
    floor, last = e.optimum.value * cost_scale(e), max(run.last, 1)
    drawn = [marks.line([[0, floor], [last, floor]], "muted", width=1, dash="dash")]
    look: dict[str, Any] = {"size": 4.5, "labelAt": 0.6}
    if run.test_losses is not None:
        test = run.test_losses * cost_scale(e)
        drawn.append(
            marks.path(
                marks.pairs(steps, test), "ink", "square", width=1.5, dash="dash", label=t("test"), **look
            )
        )
        look["label"] = t("training")
        values_shown = np.append(values, test[np.isfinite(test)])
    else:
        values_shown = values
    drawn.append(marks.path(marks.pairs(steps, values), run.name, run.entry.shape, **look))
    top, title = values_shown.max(), t("The cost by iteration")
    y = figures.axis("", [0, figures.rounded(0, top)[1]], nticks=5)
    if top > 30 * max(values[0], floor):
        y, title = (
            figures.log_axis("", max(values_shown.min(), (values[0] or top) / 10**MOST_DECADES), top),
            t("The cost by iteration (log scale)"),
        )
    return figures.plot("cost", title, figures.plane(figures.step_axis("", run.last), y), drawn)


def gap_plot(e: Experiment, runs: Sequence[Run], by_work: bool = False) -> Spec:
    """The gap on a log scale, where descent is a straight line and Newton falls off a cliff."""
    t, last = translator(e), max(run.last for run in runs)
    heights = [gaps(e.cost, run.trace) * cost_scale(e) for run in runs]
    x = figures.step_axis("", last)
    title = (
        t("Gap to the infimum, by iteration")
        if e.optimum.separated
        else t("Gap to the minimum, by iteration")
    )
    places = [np.arange(run.last + 1.0) for run in runs]
    if by_work:
        first = min([run.trace.work[1] for run in runs if run.last], default=1.0)
        x = figures.log_axis("", first / 2, max(first, *(run.trace.work[-1] for run in runs)))
        places = [np.maximum(run.trace.work, 10 ** x["range"][0]) for run in runs]
        title = t("The same gap, by multiplications done")
    drawn = [
        marks.path(
            marks.pairs(place, height),
            run.name,
            run.entry.shape,
            size=4.5,
            dots=True,
            label="" if by_work else method_title(e, run),
            labelAt=0.6 + 0.2 * i,
        )
        for i, (run, place, height) in enumerate(zip(runs, places, heights, strict=True))
    ]
    y = figures.log_axis(
        "", min(map(np.min, heights)), max(map(np.max, heights)), ticks=2 if e.settings.present else 3
    )
    return figures.plot("work" if by_work else "gap", title, figures.plane(x, y), drawn)
