"""3. The computation graph: the chain rule as a procedure, the same one that trains deep networks.

Forward, each node is worked out from the ones before it:    x, w, b → z → a → L
Backward, each node's gradient is the next node's gradient times the local derivative between the two:

    da  = −y/a + (1 − y)/(1 − a)
    dz  = da·a(1 − a) = −y(1 − a) + (1 − y)a = a − y
    dw₁ = x₁·dz,   dw₂ = x₂·dz,   db = dz

As in Andrew Ng's course, "dz" is short for ∂L/∂z.
"""

import sys
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from lr_core.logistic import loss, residual, sigmoid
from lr_core.support import checks
from lr_core.support.aliases import Array


@dataclass
class Node:
    value: float
    operation: str | None = None  # an input has none
    local: dict[str, float] = field(default_factory=dict)  # ∂node/∂source, for each node that feeds this one
    grad: float = 0.0  # ∂L/∂node


Graph = dict[str, Node]


def forward(x: ArrayLike, y: int, w: ArrayLike, b: float) -> Graph:
    """Each node's value, with its local derivatives beside it."""
    x, w = np.asarray(x, dtype=float), np.asarray(w, dtype=float)
    graph, dz_by = {}, {}
    for j, (x_j, w_j) in enumerate(zip(x.tolist(), w.tolist(), strict=True), start=1):
        graph[f"x{j}"], graph[f"w{j}"] = Node(x_j), Node(w_j)
        dz_by[f"x{j}"], dz_by[f"w{j}"] = w_j, x_j  # the derivative of wⱼxⱼ by either factor is the other
    graph["b"] = Node(b)
    dz_by["b"] = 1.0

    z = float(w @ x + b)
    graph["z"] = Node(z, "score", local=dz_by)

    a, one_minus_a = sigmoid(z), sigmoid(-z)
    da_by_z = a * one_minus_a
    graph["a"] = Node(float(a), "sigmoid", local={"z": float(da_by_z)})

    dL_by_a = -1 / a if y == 1 else 1 / one_minus_a  # −y/a + (1 − y)/(1 − a), of which y keeps one term
    graph["L"] = Node(float(loss(z, y)), "loss", local={"a": float(dL_by_a)})
    return graph


def backward(graph: Graph, y: int) -> None:
    """Fills in each node's gradient by the chain rule, from L back to the inputs."""
    graph["L"].grad = 1.0
    for name, node in reversed(graph.items()):
        if name == "z" and out_of_range(graph):
            node.grad = float(residual(node.value, y))  # the product cannot be trusted, so use a − y itself
        for source, local_derivative in node.local.items():
            graph[source].grad += node.grad * local_derivative  # such as dw₁ = dz × x₁


def out_of_range(graph: Graph) -> bool:
    """Whether da has overflowed or a(1 − a) has underflowed, as they do once |z| is past about 708."""
    da, slope = graph["a"].grad, graph["a"].local["z"]
    return abs(da) > sys.float_info.max or abs(slope) < sys.float_info.min


@np.errstate(all="ignore")
def backprop(x: ArrayLike, y: float, w: ArrayLike, b: float, expand: bool = False) -> Graph:
    """One sample's graph after both passes: x1, w1, …, b, z, a and L. `expand` shows the inside of z too.

    >>> graph = backprop(x=[1, 2], y=1, w=[0.5, -0.25], b=0)
    >>> [graph[name].value for name in ("z", "a")]
    [0.0, 0.5]
    >>> [graph[name].grad for name in ("a", "z", "w1", "w2", "b")]
    [-2.0, -0.5, -0.5, -1.0, -0.5]
    """
    x, y, w, b = checks.one_sample(x, y, w, b)
    graph = forward(x, y, w, b)
    if expand:
        graph = with_products(graph, len(x))
    backward(graph, y)
    return graph


def with_products(graph: Graph, features: int) -> Graph:
    """The same graph with z opened up: the products pⱼ = xⱼwⱼ, their sum s, and z = s + b.

    A first reading can skip this.
    """
    products = {}
    for j in range(1, features + 1):
        x_j, w_j = graph[f"x{j}"].value, graph[f"w{j}"].value
        products[f"p{j}"] = Node(x_j * w_j, "product", local={f"x{j}": w_j, f"w{j}": x_j})
    s = Node(sum(p.value for p in products.values()), "sum", local=dict.fromkeys(products, 1.0))
    z = Node(graph["z"].value, "sum", local={"s": 1.0, "b": 1.0})
    inputs = {name: node for name, node in graph.items() if node.operation is None}
    return {**inputs, **products, "s": s, "z": z, "a": graph["a"], "L": graph["L"]}


def cost_by_loop(
    X: Array,
    y: Array,
    w: Array,
    b: float,
) -> tuple[float, Array, float]:
    """J, dw and db for m samples, one graph at a time.

    cost.py gets the same numbers with no loop.
    """
    X, m = np.asarray(X), len(y)
    J, dw, db = 0.0, np.zeros(len(w)), 0.0
    for i in range(m):
        graph = backprop(X[i], y[i], w, b)
        dz = graph["z"].grad
        J += graph["L"].value
        dw += X[i] * dz
        db += dz
    return J / m, dw / m, db / m
