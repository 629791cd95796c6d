"""One sample's computation graph, as data: a table of operations, one forward pass and one backward pass."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from lr_core.cost import loss, residual, sigmoid
from lr_core.errors import InputError


class Probability(float):
    """σ(z) that remembers z. Above z = 37 the float rounds to 1, but 1 − a = σ(−z) can still be had."""

    z: float
    rest: float

    @classmethod
    def of(cls, z: float) -> "Probability":
        a = cls(sigmoid(np.float64(z)))
        a.z, a.rest = z, float(sigmoid(np.float64(-z)))
        return a


class Operation(NamedTuple):
    value: Callable[..., Any]
    derivatives: Callable[..., Sequence[Any]]  # one for each input


OPERATIONS = {
    # The inputs are x₁, w₁, x₂, w₂, …, b; the derivative by each factor is its partner.
    "score": Operation(
        lambda *v: np.dot(v[:-1:2], v[1::2]) + v[-1],
        lambda *v: [*(v[i ^ 1] for i in range(len(v) - 1)), 1],
    ),
    "product": Operation(lambda u, v: u * v, lambda u, v: [v, u]),
    "sum": Operation(lambda *terms: sum(terms), lambda *terms: [1] * len(terms)),
    "sigmoid": Operation(Probability.of, lambda z: [Probability.of(z) * Probability.of(-z)]),
    # −y ln a − (1 − y) ln(1 − a), for each value of y.
    "loss1": Operation(lambda a: loss(np.float64(a.z), np.float64(1)), lambda a: [np.divide(-1, a)]),
    "loss0": Operation(lambda a: loss(np.float64(a.z), np.float64(0)), lambda a: [np.divide(1, a.rest)]),
}


@dataclass
class Node:
    """`grad` is ∂L/∂node, and `local[name]` is ∂node/∂input. A leaf has no operation."""

    value: float
    operation: str | None = None
    local: dict[str, float] = field(default_factory=dict)
    grad: float = 0.0


Graph = dict[str, Node]


def backprop(x: ArrayLike, y: float, w: ArrayLike, b: float, expand: bool = False) -> Graph:
    """The nodes x1, w1, …, b, z, a and L in forward order. `expand` adds the products p1, … and their sum s.

    >>> graph = backprop([1, 2], 1, [0.5, -0.25], 0)
    >>> graph["a"].value, graph["z"].grad, graph["w2"].grad
    (0.5, -0.5, -1.0)
    """
    graph = _leaves(x, y, w, b)
    inputs = list(graph)
    if expand:
        products = {f"p{j + 1}": ("product", inputs[2 * j : 2 * j + 2]) for j in range(len(inputs) // 2)}
        plan = {**products, "s": ("sum", list(products)), "z": ("sum", ["s", "b"])}
    else:
        plan = {"z": ("score", inputs)}
    plan |= {"a": ("sigmoid", ["z"]), "L": (f"loss{int(y)}", ["a"])}

    with np.errstate(all="ignore"):
        for name, (operation, sources) in plan.items():
            values = [graph[source].value for source in sources]
            value, derivatives = OPERATIONS[operation]
            result = value(*values)
            if not np.isfinite(result):
                raise InputError("These numbers are too large: the score z overflows.")
            local = dict(zip(sources, map(float, derivatives(*values)), strict=True))
            graph[name] = Node(result if isinstance(result, Probability) else float(result), operation, local)

    graph["L"].grad = 1.0
    for name, node in reversed(graph.items()):
        if name == "z":
            # da·a(1 − a) cancels to a − y, which stays exact where its factors are ∞ and 0.
            node.grad = float(residual(np.float64(node.value), np.float64(y)))
        for source, derivative in node.local.items():
            graph[source].grad += node.grad * derivative
    return graph


def _leaves(x: ArrayLike, y: float, w: ArrayLike, b: float) -> Graph:
    try:
        xs, ws, bias = np.atleast_1d(np.asarray(x, float)), np.atleast_1d(np.asarray(w, float)), float(b)
    except (TypeError, ValueError):
        raise InputError("x and w must be lists of numbers, and b one number.") from None
    if xs.ndim != 1 or xs.shape != ws.shape or not xs.size:
        raise InputError(
            "x and w must be flat and equally long; their shapes are {x} and {w}.", x=xs.shape, w=ws.shape
        )
    if not np.isfinite([*xs, *ws, bias]).all():
        raise InputError("x, w and b must be finite; one of them holds NaN or infinity.")
    if np.ndim(y) or y not in (0, 1):
        raise InputError("The label y must be 0 or 1, not {y}.", y=y)
    graph = {}
    for j, (x_j, w_j) in enumerate(zip(xs.tolist(), ws.tolist(), strict=True), 1):
        graph[f"x{j}"], graph[f"w{j}"] = Node(x_j), Node(w_j)
    return graph | {"b": Node(bias)}


def finite_differences(graph: Graph, nudge: float = 1e-5) -> dict[str, float]:
    """Each gradient again with no calculus: nudge the node both ways, rerun what follows, compare the losses."""

    def loss_with(name: str, value: float) -> float:
        values = {name: value}
        for later, node in graph.items():
            if node.operation and later != name and not values.keys().isdisjoint(node.local):
                inputs = (values.get(source, graph[source].value) for source in node.local)
                values[later] = OPERATIONS[node.operation].value(*inputs)
        return float(values["L"])

    z = graph["z"].value
    slopes = {"L": 1.0}
    reach = {"z": 1.0}  # how far z moves when a node moves by 1; every nudge moves z about equally
    for name, node in reversed(graph.items()):
        if name in reach:
            reach |= {source: reach[name] * abs(local) for source, local in node.local.items()}
    with np.errstate(all="ignore"):
        for name in reach:
            value = graph[name].value
            step = nudge * max(1.0, abs(z) * 1e-3) / (reach[name] or 1.0)
            up, down = value + step, value - step
            slopes[name] = float(np.divide(loss_with(name, up) - loss_with(name, down), up - down))
        # a is nudged through z, which keeps it between 0 and 1.
        high, low = Probability.of(z + nudge), Probability.of(z - nudge)
        change = high - low if z < 0 else low.rest - high.rest
        slopes["a"] = float(np.divide(loss_with("a", high) - loss_with("a", low), change))
    return {name: slopes[name] for name in graph}
