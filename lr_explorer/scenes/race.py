"""Two methods on the same axes, start and timeline."""

import numpy as np

from lr_core.analysis.diagnosis import Trouble, first_within, gaps
from lr_core.analysis.quadratic import Quadratic
from lr_core.support.aliases import Array
from lr_explorer.drawing import figures, marks
from lr_explorer.drawing.scene import Scene, Spec, layout
from lr_explorer.experiment import Experiment, Run
from lr_explorer.notation import brief, tidy
from lr_explorer.scenes.contours import contour_plot
from lr_explorer.scenes.curves import gap_plot
from lr_explorer.scenes.data_plot import board_of, data_plot
from lr_explorer.scenes.landscape import sketch_note, window_on
from lr_explorer.scenes.rule import iterates_sheet
from lr_explorer.scenes.staging import point_tools, rate_knobs, stage, title_of
from lr_explorer.scenes.verdict import cure, say, verdict

FINISH = 1e-6  # a run has finished once its mean cost stays this near the minimum
MOST_QUADRATICS = 100


def quadratics(e: Experiment, run: Run) -> list[Quadratic]:
    """What Newton saw at each iterate."""
    cost, trace = e.cost, run.trace
    steps = list(zip(trace.thetas, trace.values, trace.gradients, strict=True))[:MOST_QUADRATICS]
    return e.remember(
        ("quadratics", run.key), lambda: [Quadratic(*step, cost.hessian(step[0])) for step in steps]
    )


def full_steps(run: Run) -> Array:
    """Each step as proposed, before any shortening."""
    return -run.trace.directions[:MOST_QUADRATICS]


def ellipses(e: Experiment, run: Run, axes: list[int]) -> list[Spec]:
    """The quadratic's level curve through each iterate, and its centre, at which the step aims."""
    if run.name != "newton" or not run.last or len(axes) == 1:
        return []
    steps = list(zip(quadratics(e, run), full_steps(run), strict=False))
    outlines = np.array([q.outline(q.theta + step, tuple(axes)) for q, step in steps])
    centres = np.array([[(q.theta + step)[axes]] for q, step in steps])
    return [
        marks.line(marks.then_nothing(outlines), "newton", width=1.5, dash="dash", fill=0.07, jumps=True),
        marks.points(marks.then_nothing(centres), "newton", "diamond", 4, hollow=True, width=1.5, jumps=True),
    ]


def section_plot(e: Experiment, run: Run) -> Spec:
    """The real cost along Newton's step, under the parabola that stands in for it. Exact in any dimension.

    Each step is drawn to its own scale: the fall that the parabola promises is always 1.
    """
    t, cost, sketch = e.t, e.cost, e.sketch
    shares = np.linspace(-0.4, 2.1, 51)

    def compute() -> Array:
        curves = []
        for q, step in zip(quadratics(e, run), full_steps(run), strict=False):
            thetas, promised = q.theta + shares[:, None] * step, q.f - q.value(q.theta + step)
            real = sketch.value(thetas) - sketch.value(q.theta)
            if sketch is not cost:  # a sample bends the curve; its slope is that of all the rows
                real += shares * ((q.g - sketch.gradient(q.theta)) @ step)
            parabola = q.value(thetas) - q.f
            # A fall too small for float64 to show is the parabola's own, to every digit that it has.
            curves.append(
                [real, parabola] / promised if promised > 1e-12 * q.f else [shares * (shares - 2)] * 2
            )
        return np.array(curves or np.full((1, 2, len(shares)), np.nan))

    real, parabola = np.moveaxis(e.remember(("section", run.key), compute), 1, 0)
    taken = np.append(run.trace.lengths[: len(real)], np.nan)[: len(real)]
    landed = [[[share, np.interp(share, shares, curve)]] for share, curve in zip(taken, real, strict=True)]
    drawn = [
        marks.line(marks.pairs(shares, real), "ink", jumps=True, label=t("real cost"), labelAt=0.08),
        marks.line(
            marks.pairs(shares, parabola),
            "newton",
            dash="dash",
            jumps=True,
            label=t("parabola"),
            labelAt=0.95,
        ),
        marks.points(landed, "newton", "diamond", 4.5, badge=True, jumps=True),
    ]
    x = figures.axis("", (-0.4, 2.1), tickvals=[0, 1], ticktext=[t("here"), t("full step")])
    y = figures.axis("", (-1.9, 1.1), showticklabels=False, tickvals=[0, -1])
    note = sketch_note(e)
    return figures.plot("section", t("The cost along Newton's step"), figures.plane(x, y), drawn, note)


def far_start(e: Experiment) -> Array:
    """Sure of itself and wrong: far enough out on the flat for Newton's full step to overshoot."""
    direction = e.opening if e.opening.any() else -e.optimum.theta
    return 5 * direction / (np.abs(e.sketch.scores(direction)).mean() or 1)


def _result(e: Experiment, runs: list[Run]) -> Spec:
    """Who won and why; or, if a run failed, why it did and the cure."""
    t = e.t
    for run, key in zip(runs, ("rate", "rival_rate"), strict=True):
        if run.trouble:
            if run.trouble in (
                Trouble.SEPARABLE,
                Trouble.REPEATED_COLUMN,
                Trouble.OVERFITTING,
            ):  # the data's doing
                return verdict(e, run, key)
            said, other = verdict(e, run, key, title_of(e, run)), runs[run is runs[0]]
            return said | {
                "text": t.join(t("{name} wins.", name=title_of(e, other)) * (not other.trouble), said["text"])
            }
    ends = [gaps(e.cost, run.trace) for run in runs]
    steps = [first_within(gap, FINISH) for gap in ends]
    order = sorted((0, 1), key=lambda i: (np.inf if steps[i] is None else steps[i], ends[i][-1]))
    (winner, loser), (won, lost) = [runs[i] for i in order], [steps[i] for i in order]
    names = {"winner": title_of(e, winner), "loser": title_of(e, loser), "gap": brief(FINISH * e.scale)}
    if winner.name == loser.name and winner.rate:
        names |= {
            role: f"{names[role]} ({brief(run.rate or 0)})"
            for role, run in (("winner", winner), ("loser", loser))
        }
    why = {
        "newton": t("it knows the curvature as well as the slope"),
        "lbfgs": t("it learns the curvature as it goes"),
        "momentum": t("it gathers speed along the valley"),
        "adam": t("it sizes the step for each parameter"),
    }.get(winner.name, "")
    if winner.name == "gd" and loser.trace.batches is not None:
        why = t("its gradient has no noise")
    elif not why or winner.name == loser.name:
        why = t("its step size suits this surface")
    if won is None:
        text = t(
            "Neither came within {gap} of the minimum; {winner} came nearer, because {why}.", why=why, **names
        )
    elif lost is None:
        text = t(
            "{winner} wins because {why}: it comes within {gap} of the minimum in {won} steps, "
            "and {loser} does not in {steps}.",
            steps=loser.last,
            won=won,
            why=why,
            **names,
        )
    elif won == lost:
        text = t("A tie: both come within {gap} of the minimum in {won} steps.", won=won, **names)
    else:
        text = t(
            "{winner} wins because {why}: {won} steps against {lost} ({work} multiplications against {other}) to come "
            "within {gap} of the minimum.",
            won=won,
            lost=lost,
            work=brief(winner.trace.work[won]),
            other=brief(loser.trace.work[lost]),
            why=why,
            **names,
        )
    far = cure(t("Start far away"), start=tidy(far_start(e)))
    return say("race", text, *[far] * (not e.settings.line_search and "newton" in (winner.name, loser.name)))


def race(e: Experiment) -> Scene:
    runs = [e.run, e.rival]
    window, board = window_on(e, runs, (1.15, 1)), board_of(e)
    panels = []
    for run, side in zip(runs, "ab", strict=True):
        surface = contour_plot(
            e, run, window, f"surface-{side}", title_of(e, run), ellipses(e, run, window.axes)
        )
        panels += [surface | {"color": run.name}, data_plot(e, run, board, f"data-{side}")]
    if any(panel.get("aside") for panel in panels):  # on both, so that the two keep one size
        for panel in panels[::2]:
            panel["aside"] = e.t("A path leaves the picture.")
    third = [gap_plot(e, runs), gap_plot(e, runs, by_work=True)]
    third += [section_plot(e, run) for run in runs if run.name == "newton"][:1]
    rows = zip(
        ["surface"] * 7 + ["data"] * 5,
        [panel["id"] for panel in third for _ in range(12 // len(third))],
        strict=True,
    )
    return stage(
        e,
        e.t("GD vs Newton"),
        [run.key for run in runs],
        max(run.last for run in runs),
        layout=layout("/".join(f"{left}-a {left}-b {right}" for left, right in rows), "1 1 1", "1 " * 12),
        panels=panels + third,
        below=[iterates_sheet(e, runs)],
        verdict=_result(e, runs),
        knobs=rate_knobs(e, *runs),
        **point_tools(e),
    )
