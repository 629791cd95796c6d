"""One sentence on what textbook Newton found on a plain function."""

import numpy as np

from lr_core import Status, Trace
from lr_core.analysis.quadratic import Shape, shape
from lr_core.support.aliases import Array
from lr_explorer.drawing.scene import Spec
from lr_explorer.experiment import Experiment
from lr_explorer.panels.verdict import status_line
from lr_explorer.panels.wording import translator
from lr_explorer.text.formatting import brief

CYCLE_SHARE = 1e-3  # a run that comes back within this share of its last jump is cycling


def newton_verdict(e: Experiment, trace: Trace, hessian: Array) -> Spec:
    """What textbook Newton found on a plain function."""
    t, steps = translator(e), len(trace.values) - 1
    place = ", ".join(brief(round(value, 6) + 0.0, 4) for value in trace.thetas[-1])
    if trace.status == Status.CONVERGED:
        found = shape(hessian)
        text = {
            Shape.MINIMUM: t(
                "Newton reaches a minimum, at θ = ({place}), at step {step}.", place=place, step=steps
            ),
            Shape.MAXIMUM: t(
                "Newton stops at a maximum, θ = ({place}): it seeks a zero slope, not a low value.",
                place=place,
            ),
            Shape.SADDLE: t(
                "Newton stops at a saddle, θ = ({place}): it seeks a zero slope, not a low value.",
                place=place,
            ),
            Shape.FLAT: t("Newton stops at θ = ({place}), where the curvature is zero too.", place=place),
        }[found]
        return status_line(
            found,
            text.replace(f"({place})", place) if len(hessian) == 1 else text,
            failed=found != Shape.MINIMUM,
        )
    if trace.status == Status.SINGULAR:
        return status_line(
            trace.status, t("The curvature is zero here, so there is no vertex to jump to."), failed=True
        )
    if trace.status == Status.DIVERGED:
        return status_line(
            trace.status,
            t("Newton runs away: where the curve is nearly straight, the vertex is far off."),
            failed=True,
        )
    moves = np.abs(trace.thetas[:-1] - trace.thetas[-1]).max(axis=1)
    if moves[:-1].min() < CYCLE_SHARE * moves[-1]:
        return status_line(
            "cycle", t("Newton cycles: each jump leads back to a point that it has left before."), failed=True
        )
    return status_line(trace.status, t("Newton has not settled after {steps} steps.", steps=steps))
