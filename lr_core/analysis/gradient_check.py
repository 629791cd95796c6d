"""A graph's gradients again, with no calculus: nudge a node both ways, and compare the losses."""

import numpy as np

from lr_core.graph import Graph
from lr_core.logistic import loss, sigmoid

NUDGE = 1e-5  # of z: small enough for the curve to look straight, and large enough to outweigh rounding
LARGE_SCORE = 1e3  # beyond this, z has fewer decimals, so the nudge grows with it


@np.errstate(all="ignore")
def finite_differences(graph: Graph, y: int) -> dict[str, float]:
    """For each node, the change in the loss over the change in the node."""
    z = graph["z"].value
    slopes = {"L": 1.0, "a": _slope_by_a(z, y)}
    for name in graph.keys() - slopes.keys():
        value, factor = graph[name].value, _factor_in_z(graph, name)
        step = NUDGE * max(1.0, abs(z) / LARGE_SCORE) / (abs(factor) or 1.0)  # every nudge moves z equally
        up, down = value + step, value - step
        change = loss(z + (up - value) * factor, y) - loss(z + (down - value) * factor, y)
        slopes[name] = float(change / (up - down))
    return {name: slopes[name] for name in graph}


def _factor_in_z(graph: Graph, name: str) -> float:
    """What a node is multiplied by on its way into z = Σ xⱼwⱼ + b. It is read from the values alone."""
    partner = {"x": "w", "w": "x"}.get(name[0])
    return graph[partner + name[1:]].value if partner else 1.0


def _slope_by_a(z: float, y: int) -> float:
    """a is nudged through z, which keeps it between 0 and 1. Near 1, its change is read from 1 − a."""
    up, down = z + NUDGE, z - NUDGE
    change = sigmoid(up) - sigmoid(down) if z < 0 else sigmoid(-down) - sigmoid(-up)
    return float((loss(up, y) - loss(down, y)) / change)
