"""One sentence on how a run ended, and for a failure its cause and a button that cures it."""

from typing import Any

import numpy as np

from lr_core import GradientDescent, Status
from lr_core.analysis.diagnosis import Trouble, gaps
from lr_explorer.drawing.scene import Spec, action
from lr_explorer.experiment import Experiment, Run
from lr_explorer.limits import limits
from lr_explorer.panels.wording import cost_scale, notation_of, rate_scale, translator
from lr_explorer.settings import KINDS, RATE
from lr_explorer.text.formatting import brief

# In the mean cost.
NEAR_GAP = 1e-5  # a run that ends within this of the minimum is said to be near it
GAP_WORTH_MORE_STEPS = 1e-4
NO_COST = 1e-9  # separated data with a greater infimum has points on the boundary

ROUNDING_ROOM = 1.06  # so that a safe rate is still safe when it is rounded to two digits


def cure(label: str, **changes: Any) -> Spec:
    return action(label, "set", changes={key: KINDS[key].write(value) for key, value in changes.items()})


def status_line(outcome: str, text: str, *cures: Spec, failed: bool = False) -> Spec:
    return {"outcome": outcome, "text": text, "cures": list(cures), "failed": failed}


def verdict(e: Experiment, run: Run, rate_key: str = "rate", name: str = "") -> Spec:
    """`name` says whose failure it is, where two runs are shown."""
    t, status = translator(e), run.trace.status
    if run.trouble:
        word = {
            Status.DIVERGED: t("Diverged."),
            Status.SEPARATED: t("Separated."),
            Status.SINGULAR: t("Singular."),
        }.get(status, "")
        if name and status != Status.SEPARATED:
            word = (
                t("{name} diverged.", name=name)
                if status == Status.DIVERGED
                else t("{name} failed.", name=name)
            )
        text, button = _explain(e, run, rate_key)
        return status_line(run.trouble, t.join(word, text), button, failed=True)
    cost, gap = (
        brief(run.trace.values[-1] * cost_scale(e), 4),
        brief(gaps(e.cost, run.trace)[-1] * cost_scale(e), 2),
    )
    if status == Status.CONVERGED:
        return status_line(
            status, t("Converged at step {step}, with a cost of {cost}.", step=run.last, cost=cost)
        )
    if (
        status == Status.MAX_STEPS
        and run.trace.batches is not None
        and np.any(np.diff(run.trace.values[-20:]) > 0)
    ):
        text = t(
            "Each batch pulls a different way, so the run wanders: it ends {gap} above the minimum. "
            "A smaller rate wanders less.",
            gap=gap,
        )
        return status_line(status, text)
    if status == Status.MAX_STEPS:
        text = t(
            "The steps ran out at a cost of {cost}, which is {gap} above the minimum.", cost=cost, gap=gap
        )
        if gaps(e.cost, run.trace)[-1] < NEAR_GAP:
            text = t(
                "After {step} steps the cost is {cost}, within {gap} of the minimum.",
                step=run.last,
                cost=cost,
                gap=gap,
            )
        more = min(5 * e.settings.steps, limits().steps)
        if more > e.settings.steps and gaps(e.cost, run.trace)[-1] > GAP_WORTH_MORE_STEPS:
            return status_line(status, text, cure(t("Run {steps} steps", steps=more), steps=more))
        return status_line(status, text)
    text = t("Diverged.") if status == Status.DIVERGED else t("Stalled: no step lowers the cost any further.")
    return status_line(status, text, cure(t("Start at zero"), start=(0,) * e.cost.size), failed=True)


def _explain(e: Experiment, run: Run, rate_key: str) -> tuple[str, Spec]:
    t, s, conditioning, scale = translator(e), e.settings, e.conditioning, rate_scale(e, run)
    penalty = cure(t("Add an L2 penalty"), l2=max(0.01, 10 * s.l2) if s.l2 < 100 else s.l2)

    def set_rate(rate: float) -> Spec:
        rate = min(max(float(f"{rate / ROUNDING_ROOM:.2g}"), RATE.low), RATE.high)
        return cure(
            t("Set {symbol} to {rate}", symbol=notation_of(e).rate, rate=brief(rate / scale)),
            **{rate_key: rate},
        )

    good = conditioning.safe_rate / run.entry.caution
    match run.trouble:
        case Trouble.RATE_TOO_LARGE if isinstance(run.method, GradientDescent):
            text = t(
                "The learning rate is too large: each step overshoots the valley (descent can settle only below "
                "2/λmax = {limit}).",
                limit=brief(conditioning.stable_rate / scale),
            )
            return text, set_rate(good)
        case Trouble.RATE_TOO_LARGE:
            text = t("The learning rate is too large: the steps keep throwing the run away from the minimum.")
            return text, set_rate(min(good, (run.rate or good) / 5))
        case Trouble.RATE_TOO_SMALL:
            text = t(
                "The learning rate is too small: each step helps, but they run out far from the minimum."
            )
            return text, set_rate(max(good, 5 * (run.rate or good)))
        case Trouble.UNSCALED:
            text = t(
                "The features are unscaled, so the cost is a narrow ravine that no single learning rate suits."
            )
            return text, cure(t("Standardise the features"), standardize=True, **{rate_key: 1.0})
        case Trouble.NEWTON_FROM_AFAR:
            text = t(
                "Far from the minimum the cost hardly curves, so Newton's full step overshoots and runs away."
            )
            return text, cure(t("Use a line search"), line_search=True)
        case Trouble.REPEATED_COLUMN:
            text = t("A column is constant or repeats others, so many different weights give the same fit.")
            return text, cure(t("Remove the repeated column"), repeat=False) if s.repeat else penalty
        case Trouble.OVERFITTING:
            return t("Overfitting: the training cost falls while the loss on the test points rises."), penalty
    text = t(
        "Some boundary parts the classes perfectly, so larger weights always cost less and no minimum exists."
    )
    if e.optimum.value > NO_COST:
        text = t(
            "Some boundary parts the classes, but for points that lie on it, so a weight can grow for ever."
        )
    return text, penalty
