"""One sample through the computation graph: forward, backward and the update, a step at a time."""

from dataclasses import dataclass, replace

import numpy as np

from lr_core import backprop
from lr_core.analysis.gradient_check import finite_differences
from lr_core.datasets import GENERATORS
from lr_core.graph import Graph, Node, out_of_range
from lr_core.support.aliases import Array
from lr_explorer.drawing.scene import Scene, Spec, layout
from lr_explorer.drawing.sheets import Child, during, fill, node, number, row, sheet, table, turns
from lr_explorer.experiment import Experiment
from lr_explorer.notation import shorten, sub
from lr_explorer.scenes.graph_drawing import Script, draw
from lr_explorer.scenes.staging import decades, knob, stage

MOST_INPUTS = 3  # with more, two are drawn and the rest are gathered in one node


@dataclass(frozen=True, eq=False)
class Sample:
    x: Array
    y: int
    w: Array
    b: float
    has_bias: bool = True

    def graph(self, expand: bool = False) -> Graph:
        return backprop(self.x, self.y, self.w, self.b, expand)

    def updated(self, rate: float) -> "Sample":
        graph = self.graph()
        dw = np.array([graph[f"w{j + 1}"].grad for j in range(len(self.w))])
        return replace(self, w=self.w - rate * dw, b=self.b - rate * graph["b"].grad * self.has_bias)


def sample_of(e: Experiment) -> Sample:
    """The typed numbers, or a sample with the parameters of an iteration of the run."""
    s = e.settings
    if s.x:
        return Sample(np.array(s.x, float), s.y, np.array(s.w, float), s.b)
    problem, index = e.problem, np.array([s.sample - 1])
    w, b = problem.split(e.run.trace.thetas[min(s.iteration, e.run.last)])
    return Sample(
        problem.features(problem.data.X[index])[0], int(problem.data.y[index][0]), w, float(b), s.bias
    )


def _gathered(graph: Graph, kept: list[int], count: int) -> Graph:
    """The graph with all inputs but the `kept` ones replaced by the sum of their products."""
    gone = [j + 1 for j in range(count) if j not in kept]
    if not gone:
        return graph
    names, total = {f"{letter}{j}" for j in gone for letter in "xwp"}, "s" if "s" in graph else "z"
    rest = Node(sum(graph[f"x{j}"].value * graph[f"w{j}"].value for j in gone), grad=graph[total].grad)
    local = {name: value for name, value in graph[total].local.items() if name not in names | {"b"}} | {
        "r": 1.0
    }
    local |= {"b": 1.0} if total == "z" else {}
    smaller = {"r": rest} | {name: each for name, each in graph.items() if name not in names}
    return smaller | {total: replace(graph[total], local=local)}


class Walk:
    """The steps through a graph, each as formula = numbers = result."""

    def __init__(self, e: Experiment, sample: Sample, graph: Graph) -> None:
        self.t, self.n, self.rate, self.sample, self.graph = e.t, e.notation, e.settings.rate, sample, graph
        n = e.notation
        fixed = {"b": n.bias, "a": n.prediction, "L": n.loss}
        self.symbols = {
            name: fixed.get(name, name[0].replace("w", n.weight) + (sub(int(name[1:])) if name[1:] else ""))
            for name in graph
        }
        self.derivatives = {name: n.derivative(symbol, n.loss) for name, symbol in self.symbols.items()}
        self.parameters = [name for name in graph if name[0] == "w"] + ["b"] * sample.has_bias
        self.steps: list[Spec] = []

    def _add(
        self, heading: str, css: str, formula: str, numbers: list[Child], result: float, remark: str = ""
    ) -> int:
        parts = (
            node("span", formula),
            node("span", "= ", numbers),
            node("strong", "= ", number(result, "result")),
        )
        return self._say(heading, css, [node("p", *parts, css="lr-big lr-steps")], remark)

    def _say(self, heading: str, css: str, body: list[Child], remark: str = "") -> int:
        head = node("p", node("strong", heading, css=css), f"  {remark}")
        self.steps.append(during(node("div", head, body), len(self.steps)))
        return len(self.steps) - 1

    def formula(self, name: str) -> str:
        """The node's operation, with {} for each input."""
        own = self.graph[name]
        if own.operation == "score":
            return " + ".join(
                "{}·{}" if source[0] == "x" else "{}" for source in own.local if source[0] != "w"
            )
        by_name = {
            "product": "{}·{}",
            "sigmoid": "σ({})",
            "loss": "−ln({})" if self.sample.y else "−ln(1 − {})",
        }
        return by_name.get(own.operation or "", " + ".join(["{}"] * len(own.local)))

    def caption(self, name: str) -> str:
        return self.formula(name).format(*(self.symbols[source] for source in self.graph[name].local))

    def _forward(self, name: str) -> int:
        own, a, t = self.graph[name], self.symbols["a"], self.t
        template = self.formula(name).replace("·", " × ")
        values = (number(self.graph[source].value, brackets=name not in "aL") for source in own.local)
        general, remark = "", ""
        if name == "L":
            general = f"−y ln {a} − (1 − y) ln(1 − {a}) = "
            if abs(self.graph["z"].value) > 9:
                remark = t("{a} is too near 0 or 1 to show, so the loss is worked out from z.", a=a)
        formula = f"{self.symbols[name]} = {general}{self.caption(name)}"
        return self._add(t("Forward"), "lr-forward", formula, fill(template, *values), own.value, remark)

    def _backward(self, name: str) -> int:
        graph, t, a, y = self.graph, self.t, self.symbols["a"], self.sample.y
        target = next(later for later in graph if name in graph[later].local)
        after, local, grad = self.derivatives[target], graph[target].local[name], graph[name].grad
        numbers = fill("{} × {}", number(graph[target].grad, brackets=True), number(local, brackets=True))
        remark = t("The chain rule: the gradient from the next node, times the edge's local derivative.")
        if name == "a":
            formula = f"−y/{a} + (1 − y)/(1 − {a})"
            numbers = fill("−1/{}" if y else "1/(1 − {})", number(graph["a"].value))
            remark = t(
                "This is too large for float64 to hold; the loss and the next gradient are still exact."
            ) * bool(np.isinf(grad))
        elif name == "z":
            formula = f"{after}·{a}(1 − {a}) = {a} − y"
            if out_of_range(graph):
                numbers = fill(f"{{}} − {y}", number(graph["a"].value))
        else:
            formula = f"{after}·{self.symbols['x' + name[1:]] if name[0] == 'w' else 1}"
        return self._add(
            t("Backward"), "lr-backward", f"{self.derivatives[name]} = {formula}", numbers, grad, remark
        )

    def _update(self, name: str, value: float) -> int:
        own, symbol = self.graph[name], self.symbols[name]
        formula = f"{symbol} := {symbol} − {self.n.rate}·{self.derivatives[name]}"
        numbers = fill("{} − {} × {}", number(own.value), number(self.rate), number(own.grad, brackets=True))
        return self._add(self.t("Update"), "", formula, numbers, value, self.t("A step on this one sample."))

    def script(self) -> Script:
        graph, t, loss = self.graph, self.t, self.symbols["L"]
        why = t("A graph is the chain rule as a procedure, the same one that trains deep networks.")
        first = t(
            "The label is y = {y}. Values flow forward to the loss, then gradients flow back.",
            y=self.sample.y,
        )
        self._say(t("Inputs"), "", [node("p", first, css="lr-big")], why)
        forward = {name: self._forward(name) if own.operation else 0 for name, own in graph.items()}
        inner = [name for name in "azs" if name in graph] + [name for name in graph if name[0] == "p"]
        backward = {
            name: self._backward(name) for name in [*inner, *(name for name in graph if name[0] in "wb")]
        }
        for name in graph.keys() - backward.keys():  # the rest light up beside their neighbours
            backward[name] = backward[{"L": "a", "r": "b"}.get(name, "w" + name[1:])]
        after = self.sample.updated(self.rate).graph()
        update = {name: self._update(name, after[name].value) for name in self.parameters}
        change = fill(f"{loss}: {{}} → {{}}", number(graph["L"].value), number(after["L"].value, "new-loss"))
        self._say(
            t("Forward again"),
            "lr-forward",
            [node("p", change, css="lr-big")],
            t("The loss with the new parameters."),
        )
        captions = {name: self.caption(name) for name in "aL"} | {"z": "θᵀx" if self.n.summed else "wᵀx + b"}
        return Script(self.symbols, self.derivatives, captions, forward, backward, update)


def _checks(e: Experiment, graph: Graph, slopes: dict[str, float], script: Script) -> Spec:
    rows = [
        during(
            row(
                script.derivatives[name],
                number(graph[name].grad, f"chain-{name}"),
                number(slopes[name], f"nudge-{name}"),
            ),
            script.backward[name],
        )
        for name in sorted(graph, key=script.backward.__getitem__)
        if name not in "Lr"
    ]
    return sheet(
        "checks",
        table(rows, ["", e.t("chain rule"), e.t("nudged")], "lr-table lr-checks"),
        node(
            "p",
            e.t(
                "Nudged: move the node a little each way, and divide the change in the loss by the "
                "change in the node."
            ),
            css="lr-muted lr-spaced",
        ),
        title=e.t("Checked by finite differences"),
    )


def graph_scene(e: Experiment) -> Scene:
    s, t, sample = e.settings, e.t, sample_of(e)
    full, count = sample.graph(s.graph == "expanded"), len(sample.x)
    kept = (
        list(range(count)) if count <= MOST_INPUTS else list(e.shown if s.degree == 1 and not s.x else (0, 1))
    )
    graph = _gathered(full, kept, count)
    walk = Walk(e, sample, graph)
    script = walk.script()
    title = t("Typed numbers, with y = {y}", y=sample.y)
    notes = [t("r is the sum of the other {count} products.", count=count - len(kept)) * (count > len(kept))]
    if not s.x:
        title = t(
            "Sample {sample} (y = {y}) at iteration {step}",
            sample=s.sample,
            y=sample.y,
            step=min(s.iteration, e.run.last),
        )
        names = e.feature_names
        if s.data not in GENERATORS and s.degree == 1:
            notes.insert(0, "  ".join(f"x{sub(j + 1)}: {shorten(names[j % len(names)], 24)}." for j in kept))
        notes.append(t("The model sees the features standardised.") * s.standardize)
    return stage(
        e,
        t("Computation Graph"),
        (sample.x.tolist(), sample.y, sample.w.tolist(), sample.b, s.rate, s.graph),
        len(walk.steps) - 1,
        layout=layout("graph checks / step step", "1 auto", "1 auto"),
        panels=[
            sheet("graph", *draw(graph, script, title), title=title, note=t.join(*notes)),
            sheet("step", turns(*walk.steps)),
            _checks(e, graph, finite_differences(full, sample.y), script),
        ],
        clock="graph",
        pace=(0.7, 0),
        knobs=[
            knob(
                e, "rate", t("Learning rate"), e.notation.rate, s.rate, *decades(1e-3, 1e3, s.rate), log=True
            )
        ],
    )
