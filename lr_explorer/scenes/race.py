"""Two methods on the same axes, start and timeline."""

import numpy as np

from lr_core import GradientDescent
from lr_core.analysis.diagnosis import Trouble, first_within, gaps
from lr_core.support.aliases import Array
from lr_explorer.drawing.scene import Scene, Spec, layout
from lr_explorer.experiment import Experiment, Run
from lr_explorer.panels.assembly import make_scene
from lr_explorer.panels.contours import contour_plot
from lr_explorer.panels.curves import FINISH, gap_plot
from lr_explorer.panels.data_plot import data_box, data_plot
from lr_explorer.panels.knobs import point_tools, rate_knobs
from lr_explorer.panels.landscape import window_on
from lr_explorer.panels.parabolas import ellipses, section_plot
from lr_explorer.panels.rule import iterates_sheet
from lr_explorer.panels.verdict import cure, status_line, verdict
from lr_explorer.panels.view import surface_cost
from lr_explorer.panels.wording import cost_scale, method_title, translator
from lr_explorer.text.formatting import brief, significant

OF_THE_DATA = (Trouble.SEPARABLE, Trouble.REPEATED_COLUMN, Trouble.OVERFITTING)  # no method is to blame


def far_start(e: Experiment) -> Array:
    """Sure of itself and wrong: far enough out on the flat for Newton's full step to overshoot."""
    direction = e.default_start if e.default_start.any() else -e.optimum.theta
    return 5 * direction / (np.abs(surface_cost(e).scores(direction)).mean() or 1)


def _result(e: Experiment, runs: list[Run]) -> Spec:
    """Who won and why; or, if a run failed, why it did and the cure."""
    t = translator(e)
    for run, other, key in zip(runs, reversed(runs), ("rate", "rival_rate"), strict=True):
        if run.trouble in OF_THE_DATA:
            return verdict(e, run, key)
        if run.trouble:
            said = verdict(e, run, key, method_title(e, run))
            if not other.trouble:
                said["text"] = t.join(t("{name} wins.", name=method_title(e, other)), said["text"])
            return said
    ends = [gaps(e.cost, run.trace) for run in runs]
    steps = [first_within(gap, FINISH) for gap in ends]
    order = sorted((0, 1), key=lambda i: (np.inf if steps[i] is None else steps[i], ends[i][-1]))
    (winner, loser), (won, lost) = [runs[i] for i in order], [steps[i] for i in order]
    names = {
        "winner": method_title(e, winner),
        "loser": method_title(e, loser),
        "gap": brief(FINISH * cost_scale(e)),
    }
    if winner.name == loser.name and winner.rate:
        names |= {
            role: f"{names[role]} ({brief(run.rate or 0)})"
            for role, run in (("winner", winner), ("loser", loser))
        }
    why = t(winner.entry.strength)
    if isinstance(winner.method, GradientDescent) and loser.trace.batches is not None:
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
    if any(run.method.uses_hessian and not run.method.line_search for run in runs):
        return status_line("race", text, cure(t("Start far away"), start=significant(far_start(e))))
    return status_line("race", text)


def race(e: Experiment) -> Scene:
    t = translator(e)
    runs = [e.run, e.rival]
    window, box = window_on(e, runs, (1.15, 1)), data_box(e)
    panels = []
    for run, side in zip(runs, "ab", strict=True):
        surface = contour_plot(
            e, run, window, f"surface-{side}", method_title(e, run), ellipses(e, run, window.axes)
        )
        panels += [surface | {"color": run.name}, data_plot(e, run, box, f"data-{side}")]
    if any(panel.get("aside") for panel in panels):  # on both, so that the two keep one size
        for panel in panels[::2]:
            panel["aside"] = t("A path leaves the picture.")
    third = [gap_plot(e, runs), gap_plot(e, runs, by_work=True)]
    third += [section_plot(e, run) for run in runs if run.method.uses_hessian][:1]
    rows = zip(
        ["surface"] * 7 + ["data"] * 5,
        [panel["id"] for panel in third for _ in range(12 // len(third))],
        strict=True,
    )
    return make_scene(
        e,
        t("GD vs Newton"),
        [run.key for run in runs],
        max(run.last for run in runs),
        layout=layout("/".join(f"{left}-a {left}-b {right}" for left, right in rows), "1 1 1", "1 " * 12),
        panels=panels + third,
        below=[iterates_sheet(e, runs)],
        verdict=_result(e, runs),
        knobs=rate_knobs(e, *runs),
        **point_tools(e),
    )
