"""Why not squared error: the same descent, from the same start, on both costs."""

from functools import partial

import numpy as np

from lr_core import GradientDescent, InputError, LogisticCost, minimize
from lr_core.analysis import surface
from lr_core.analysis.metrics import mistakes
from lr_core.analysis.samples import score_blocks
from lr_core.analysis.squared_error import SquaredError
from lr_core.solver.kernel import Kernel
from lr_explorer.drawing import figures, marks
from lr_explorer.drawing.scene import Scene, layout
from lr_explorer.experiment import Experiment, Run
from lr_explorer.panels.assembly import make_scene
from lr_explorer.panels.contours import flat_plot
from lr_explorer.panels.knobs import rate_knobs
from lr_explorer.panels.landscape import window_on
from lr_explorer.panels.verdict import status_line
from lr_explorer.panels.view import surface_cost
from lr_explorer.panels.wording import translator

CONFIDENCE = 14  # the mean |z| at the default start, which is the best fit with every sign wrong


def squared(e: Experiment) -> Scene:
    t, s, cost = translator(e), e.settings, surface_cost(e)
    if cost.size == 1:
        raise InputError("This picture needs two parameters: switch the bias on.")
    best = e.optimum.theta
    unit = best / (np.abs(cost.scores(best)).mean() or 1)
    if e.optimum.separated:
        best = 4 * unit
    start, method = e.start if s.start else -CONFIDENCE * unit, GradientDescent(s.rate)
    objectives: dict[str, LogisticCost | SquaredError] = {"entropy": cost, "squared": SquaredError(cost)}
    titles = {"entropy": t("Cross-entropy"), "squared": t("Squared error")}

    def descend(name: str) -> Run:
        key = (name, method, s.start, s.steps)
        trace = e.problem_cache.get(
            key, lambda: minimize(objectives[name], method, start, s.steps, e.progress)
        )
        return Run("gd", method, trace, None, None, (key, e.problem_cache.key))

    runs = {name: descend(name) for name in objectives}
    window = window_on(e, list(runs.values()), (1.3, 1))
    low, high = figures.stretched(window.low, window.high)
    shares = np.linspace(-0.1, 1.3, 141)
    line = start + shares[:, None] * (best - start)
    surfaces, sections, errors, wrong = [], [], [], {}
    for name, values in {"entropy": Kernel.of(cost).values, "squared": objectives["squared"].value}.items():
        run, dash = runs[name], "solid" if name == "entropy" else "dash"
        on_grid = partial(surface.grid, window.plane.of(values), low, high, 61)
        grid = e.problem_cache.get((name, window.key), on_grid)
        surfaces.append(
            flat_plot(
                e, window, name, titles[name], run, [], [figures.contours(*grid)], star=name == "entropy"
            )
        )
        heights = values(line)
        sections.append(
            marks.line(
                marks.pairs(shares, heights / heights.max()),
                "ink",
                dash=dash,
                label=titles[name],
                labelAt=0.4 if name == "entropy" else 0.64,
            )
        )
        blocks = score_blocks(run.trace.thetas, cost.design, e.progress)
        wrong[name] = 100 * np.concatenate([mistakes(z, cost.y).mean(axis=-1) for z in blocks])
        at = marks.pairs(np.arange(run.last + 1), wrong[name])
        errors.append(
            marks.path(
                at, "gd" if name == "entropy" else "ink", dash=dash, size=4.5, label=titles[name], labelAt=0.3
            )
        )
    last = max(run.last for run in runs.values())
    along = figures.axis("", (-0.1, 1.3), tickvals=[0, 1], ticktext=[t("start"), t("best fit")])
    section = figures.plane(along, figures.axis("", (0, 1.05), showticklabels=False))
    by_step = figures.plane(figures.step_axis("", last), figures.axis("", (0, 105), tickvals=[0, 50, 100]))
    text = t(
        "Where the model is sure and wrong, squared error is a plateau with no slope to follow, and cross-entropy is "
        "steepest. The runs end with {squared:.0f}% and {entropy:.0f}% of the points wrong.",
        **{name: each[-1] for name, each in wrong.items()},
    )
    return make_scene(
        e,
        t("Likelihood"),
        [run.key for run in runs.values()],
        last,
        layout=layout("entropy squared / section errors", "1 1", "5 3"),
        panels=[
            *surfaces,
            figures.plot(
                "section", t("Each cost on the straight way down, scaled to one height"), section, sections
            ),
            figures.plot("errors", t("Points misclassified (%), by iteration"), by_step, errors),
        ],
        verdict=status_line("squared", text),
        trace=runs["entropy"].trace,
        knobs=rate_knobs(e, runs["entropy"]),
    )
