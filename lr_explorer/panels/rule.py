"""The update rule with the run's numbers in it, and the table of iterates."""

from collections.abc import Sequence

import numpy as np

from lr_explorer.drawing.scene import Spec
from lr_explorer.drawing.sheets import (
    Content,
    during,
    fill,
    node,
    number,
    one_at_a_time,
    scrolling,
    sheet,
    working,
)
from lr_explorer.experiment import Experiment, Run
from lr_explorer.panels.view import listed_parameters
from lr_explorer.panels.wording import (
    cost_scale,
    method_title,
    notation_of,
    parameter_names,
    rate_scale,
    translator,
)
from lr_explorer.text.formatting import sub


def _direction_symbol(e: Experiment, run: Run, j: int) -> str:
    """What the step is a multiple of, for one parameter."""
    n, name = notation_of(e), parameter_names(e)[j]
    is_bias = name == n.bias
    index = sub(0 if is_bias else j + 1)
    if run.entry.direction:
        return run.entry.direction + index
    if not n.summed:
        return n.derivative(name)
    total = "Σ(yᵢ − πᵢ)" if is_bias else f"Σ(yᵢ − πᵢ)xᵢ{index}"
    if run.trace.batches is not None:
        total = f"(n/|B|){total}"
    return f"({total} − nλ{name})" if e.cost.l2 and not is_bias else total


def rule_sheet(e: Experiment, run: Run) -> Spec:
    t, n, trace = translator(e), notation_of(e), run.trace
    ascent = n.summed and not run.entry.direction  # statistics texts climb the log-likelihood
    sign, symbol = "+" if ascent else "−", n.rate if run.rate else "t"
    scale = rate_scale(e, run) if run.rate else 1
    factor = trace.rates[:1] if run.rate else trace.lengths
    lines: list[list[Content]] = []
    ends: list[list[Content]] = []
    for j in listed_parameters(e):
        name, values = parameter_names(e)[j], trace.thetas[:, j]
        if run.last:
            slope = number(
                trace.directions[:, j] * (-scale if ascent else scale), f"direction{j}", brackets=True
            )
            lines.append(
                [
                    f"{name} := {name} {sign} {symbol}·{_direction_symbol(e, run, j)}",
                    fill("= {}", number(values, f"theta{j}")),
                    fill(f"{sign} {{}} ×", number(factor / scale, "rate")),
                    slope,
                    fill("= {}", number(values[1:], f"next{j}")),
                ]
            )
        final = number(trace.gradients[-1, j] * cost_scale(e))
        ends.append(
            [name, fill("= {},", number(values[-1], f"theta{j}")), n.derivative(name), fill("= {}", final)]
        )
    remarks = [t(run.entry.remark)]
    if n.summed and run.rate and scale > 1:
        remarks.append(t("The sum is n = {n} times the mean, so η = α/n takes the same steps.", n=scale))
    if e.cost.size > len(ends):
        remarks.append(t("The other parameters move by the same rule."))
    cost = node(
        "p", fill(f"{n.cost} = {{}}", number(trace.values * cost_scale(e), "cost")), css="lr-big lr-strong"
    )
    rule = one_at_a_time(
        during(working(*lines), 0, run.last - 1),
        during(working(*ends), run.last, run.last + e.settings.steps),
    )
    return sheet("rule", node("div", rule, cost, css="lr-row"), note=t.join(*remarks))


def iterates_sheet(e: Experiment, runs: Sequence[Run]) -> Spec:
    t = translator(e)
    head = [t("step")]
    columns = [number(np.arange(max(run.last for run in runs) + 1), digits=0)]
    for i, run in enumerate(runs):
        for place, j in enumerate(listed_parameters(e)):
            name = parameter_names(e)[j]
            head.append(name if place else f"{method_title(e, run)}: {name}")
            columns.append(number(run.trace.thetas[:, j], f"run{i}-theta{j}"))
        head.append(notation_of(e).cost)
        columns.append(number(run.trace.values * cost_scale(e), f"run{i}-cost", digits=8))
    return sheet("iterates", scrolling(head, columns), title=t("The iterates"))
