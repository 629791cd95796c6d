"""One sample's way through the computation graph, as steps of formula = numbers = result."""

from dataclasses import dataclass, replace

import numpy as np

from lr_core import backprop
from lr_core.graph import Graph, out_of_range
from lr_core.support.aliases import Array
from lr_explorer.drawing.scene import Spec
from lr_explorer.drawing.sheets import Child, during, fill, node, number
from lr_explorer.experiment import Experiment
from lr_explorer.panels.graph_drawing import Schedule
from lr_explorer.panels.wording import notation_of, translator
from lr_explorer.text.formatting import sub

ROUNDED_SCORE = 9  # beyond it, a rounds to 0 or 1 at four decimals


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
        db = graph["b"].grad if self.has_bias else 0.0
        return replace(self, w=self.w - rate * dw, b=self.b - rate * db)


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


class GraphSteps:
    """The steps through a graph, each as formula = numbers = result."""

    def __init__(self, e: Experiment, sample: Sample, graph: Graph) -> None:
        n = notation_of(e)
        self.t, self.n, self.rate = translator(e), n, e.settings.rate
        self.sample, self.graph = sample, graph
        fixed = {"b": n.bias, "a": n.prediction, "L": n.loss}
        self.symbols = {
            name: fixed.get(name, name[0].replace("w", n.weight) + (sub(int(name[1:])) if name[1:] else ""))
            for name in graph
        }
        self.derivatives = {name: n.derivative(symbol, n.loss) for name, symbol in self.symbols.items()}
        self.parameters = [name for name in graph if name[0] == "w" or (name == "b" and sample.has_bias)]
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
            if abs(self.graph["z"].value) > ROUNDED_SCORE:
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
            remark = ""
            if np.isinf(grad):
                remark = t(
                    "This is too large for float64 to hold; the loss and the next gradient are still exact."
                )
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

    def schedule(self) -> Schedule:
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
        return Schedule(self.symbols, self.derivatives, captions, forward, backward, update)
