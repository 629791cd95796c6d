"""The update rule with the run's numbers in it, and the table of iterates."""

from collections.abc import Sequence

import numpy as np

from lr_explorer.drawing.scene import Spec
from lr_explorer.drawing.sheets import Content, during, fill, node, number, scrolling, sheet, turns, working
from lr_explorer.experiment import Experiment, Run
from lr_explorer.notation import sub
from lr_explorer.scenes.staging import rate_scale, title_of


def featured(e: Experiment) -> list[int]:
    """The parameters whose numbers are shown: the surface's two, and the bias."""
    return sorted({*e.axes, e.cost.size - 1} if e.cost.bias else set(e.axes))


def _direction(e: Experiment, run: Run, j: int) -> tuple[str, str]:
    """The symbol for what the step is a multiple of, and what it means."""
    t, n, name = e.t, e.notation, e.parameters[j]
    index = sub(0 if name == n.bias else j + 1)
    if run.name in ("gd", "sgd", "minibatch"):
        meaning = (
            "" if run.name == "gd" else t("The gradient is estimated from the highlighted samples alone.")
        )
        if n.summed:
            penalty = f" − nλ{name}" * (e.cost.l2 > 0 and name != n.bias)
            total = "Σ(yᵢ − πᵢ)" + f"xᵢ{index}" * (name != n.bias)
            total = total if run.name == "gd" else f"(n/|B|){total}"
            return f"({total}{penalty})" if penalty else total, meaning
        return n.derivative(name), meaning
    return {
        "momentum": (f"v{index}", t("v := 0.9·v + g keeps most of the last step.")),
        "adam": (f"u{index}", t("u is the gradient's running mean over its running size.")),
        "newton": (f"s{index}", t("s solves H·s = g, and t is the share of it taken.")),
        "lbfgs": (f"s{index}", t("s estimates H⁻¹g from recent steps, and t is the share of it taken.")),
    }[run.name]


def rule_sheet(e: Experiment, run: Run) -> Spec:
    t, n, trace = e.t, e.notation, run.trace
    ascent = n.summed and run.name in ("gd", "sgd", "minibatch")
    sign, symbol = "+" if ascent else "−", n.rate if run.rate else "t"
    scale = rate_scale(e, run.name) if run.rate else 1
    factor = np.array([run.rate]) if run.rate else trace.lengths
    lines: list[list[Content]] = []
    ends: list[list[Content]] = []
    for j in featured(e):
        name, values = e.parameters[j], trace.thetas[:, j]
        if run.last:
            slope = number(
                trace.directions[:, j] * (-scale if ascent else scale), f"direction{j}", brackets=True
            )
            lines.append(
                [
                    f"{name} := {name} {sign} {symbol}·{_direction(e, run, j)[0]}",
                    fill("= {}", number(values, f"theta{j}")),
                    fill(f"{sign} {{}} ×", number(factor / scale, "rate")),
                    slope,
                    fill("= {}", number(values[1:], f"next{j}")),
                ]
            )
        final = number(trace.gradients[-1, j] * e.scale)
        ends.append(
            [name, fill("= {},", number(values[-1], f"theta{j}")), n.derivative(name), fill("= {}", final)]
        )
    remarks = [_direction(e, run, 0)[1]]
    if n.summed and run.rate and scale > 1:
        remarks.append(t("The sum is n = {n} times the mean, so η = α/n takes the same steps.", n=scale))
    if e.cost.size > len(ends):
        remarks.append(t("The other parameters move by the same rule."))
    cost = node("p", fill(f"{n.cost} = {{}}", number(trace.values * e.scale, "cost")), css="lr-big lr-strong")
    rule = turns(
        during(working(*lines), 0, run.last - 1),
        during(working(*ends), run.last, run.last + e.settings.steps),
    )
    return sheet("rule", node("div", rule, cost, css="lr-row"), note=t.join(*remarks))


def iterates_sheet(e: Experiment, runs: Sequence[Run]) -> Spec:
    head = [e.t("step")]
    columns = [number(np.arange(max(run.last for run in runs) + 1), digits=0)]
    for i, run in enumerate(runs):
        for place, j in enumerate(featured(e)):
            head.append(f"{title_of(e, run)}: " * (place == 0) + e.parameters[j])
            columns.append(number(run.trace.thetas[:, j], f"run{i}-theta{j}"))
        head.append(e.notation.cost)
        columns.append(number(run.trace.values * e.scale, f"run{i}-cost", digits=8))
    return sheet("iterates", scrolling(head, columns), title=e.t("The iterates"))
