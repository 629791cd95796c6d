"""One sample through the computation graph: forward, backward and the update, a step at a time."""

from dataclasses import replace

from lr_core.analysis.gradient_check import finite_differences
from lr_core.datasets import GENERATORS
from lr_core.graph import Graph, Node
from lr_explorer.drawing.scene import Scene, Spec, layout
from lr_explorer.drawing.sheets import during, node, number, one_at_a_time, row, sheet, table
from lr_explorer.experiment import Experiment
from lr_explorer.panels.assembly import make_scene
from lr_explorer.panels.graph_drawing import Schedule, draw
from lr_explorer.panels.graph_steps import GraphSteps, sample_of
from lr_explorer.panels.knobs import decades, knob
from lr_explorer.panels.view import shown_features
from lr_explorer.panels.wording import feature_names, notation_of, translator
from lr_explorer.text.formatting import shorten, sub

MOST_INPUTS = 3  # with more, two are drawn and the rest are gathered in one node


def _gathered(graph: Graph, kept: list[int], count: int) -> Graph:
    """The graph with all inputs but the `kept` ones replaced by the sum of their products."""
    gone = [j + 1 for j in range(count) if j not in kept]
    if not gone:
        return graph
    hidden = {f"{letter}{j}" for j in gone for letter in "xwp"}
    total = "s" if "s" in graph else "z"  # the node that adds up the products
    rest = Node(sum(graph[f"x{j}"].value * graph[f"w{j}"].value for j in gone), grad=graph[total].grad)
    local = {name: value for name, value in graph[total].local.items() if name not in hidden}
    local["r"] = 1.0
    if "b" in local:
        local["b"] = local.pop("b")  # inputs are drawn in this order, and the bias comes last
    smaller = {"r": rest} | {name: each for name, each in graph.items() if name not in hidden}
    return smaller | {total: replace(graph[total], local=local)}


def _checks(e: Experiment, graph: Graph, slopes: dict[str, float], schedule: Schedule) -> Spec:
    t = translator(e)
    rows = [
        during(
            row(
                schedule.derivatives[name],
                number(graph[name].grad, f"chain-{name}"),
                number(slopes[name], f"nudge-{name}"),
            ),
            schedule.backward[name],
        )
        for name in sorted(graph, key=schedule.backward.__getitem__)
        if name not in "Lr"
    ]
    return sheet(
        "checks",
        table(rows, ["", t("chain rule"), t("nudged")], "lr-table lr-checks"),
        node(
            "p",
            t(
                "Nudged: move the node a little each way, and divide the change in the loss by the "
                "change in the node."
            ),
            css="lr-muted lr-spaced",
        ),
        title=t("Checked by finite differences"),
    )


def graph_scene(e: Experiment) -> Scene:
    s, t, sample = e.settings, translator(e), sample_of(e)
    full, count = sample.graph(s.graph == "expanded"), len(sample.x)
    if count <= MOST_INPUTS:
        kept = list(range(count))
    else:
        kept = list(shown_features(e)) if s.degree == 1 and not s.x else [0, 1]
    graph = _gathered(full, kept, count)
    working = GraphSteps(e, sample, graph)
    schedule = working.schedule()
    title = t("Typed numbers, with y = {y}", y=sample.y)
    notes = []
    if count > len(kept):
        notes.append(t("r is the sum of the other {count} products.", count=count - len(kept)))
    if not s.x:
        title = t(
            "Sample {sample} (y = {y}) at iteration {step}",
            sample=s.sample,
            y=sample.y,
            step=min(s.iteration, e.run.last),
        )
        names = feature_names(e)
        if s.data not in GENERATORS and s.degree == 1:
            notes.insert(0, "  ".join(f"x{sub(j + 1)}: {shorten(names[j % len(names)], 24)}." for j in kept))
        if s.standardize:
            notes.append(t("The model sees the features standardised."))
    return make_scene(
        e,
        t("Computation Graph"),
        (sample.x.tolist(), sample.y, sample.w.tolist(), sample.b, s.rate, s.graph),
        len(working.steps) - 1,
        layout=layout("graph checks / step step", "1 auto", "1 auto"),
        panels=[
            sheet("graph", *draw(graph, schedule, title), title=title, note=t.join(*notes)),
            sheet("step", one_at_a_time(*working.steps)),
            _checks(e, graph, finite_differences(full, sample.y), schedule),
        ],
        clock="graph",
        pace=(0.7, 0),
        knobs=[
            knob(
                e,
                "rate",
                t("Learning rate"),
                notation_of(e).rate,
                s.rate,
                *decades(1e-3, 1e3, s.rate),
                log=True,
            )
        ],
    )
