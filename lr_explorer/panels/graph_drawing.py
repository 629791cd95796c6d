"""A computation graph as SVG: where the nodes stand, and when each number lights up."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from lr_core.graph import Graph
from lr_explorer.drawing.scene import Spec
from lr_explorer.drawing.sheets import Content, during, node, number

WIDTH, HEIGHT = 156, 48  # of a node
Point = tuple[float, float]
Route = tuple[list[Point], Point]  # an edge's corners, and the middle of its label


@dataclass(frozen=True)
class Schedule:
    """How to name a graph's parts, and the step at which each is worked out."""

    symbols: dict[str, str]
    derivatives: dict[str, str]
    captions: dict[str, str]
    forward: dict[str, int]
    backward: dict[str, int]
    update: dict[str, int]
    known: float = np.inf  # a number that is worked out after this step is drawn as a blank


def _column(names: list[str], x: float, top: float, bottom: float) -> dict[str, Point]:
    return {name: (x, top + (bottom - top) * (i + 0.5) / len(names)) for i, name in enumerate(names)}


def _fan_in(places: dict[str, Point], sources: list[str], target: str, run: float) -> dict[str, Route]:
    """Each edge runs level for `run`, carrying its label, and then turns to the target's left side."""
    routes = {}
    for source, offset in zip(sources, np.linspace(-1, 1, len(sources) + 2)[1:-1], strict=True):
        (x, y), (to_x, to_y) = places[source], places[target]
        left = x + WIDTH / 2
        corners = [(left, y), (left + run, y), (to_x - WIDTH / 2, to_y + offset * HEIGHT / 2)]
        routes[source] = corners, (left + run / 2, y)
    return routes


def _downward(places: dict[str, Point], chain: str) -> dict[str, Route]:
    routes = {}
    for source, target in pairwise(chain):
        (x, y), (_, to_y) = places[source], places[target]
        routes[source] = [(x, y + HEIGHT / 2), (x, to_y - HEIGHT / 2)], (x - 50, (y + to_y) / 2)
    return routes


def _wide(graph: Graph) -> tuple[dict[str, Point], dict[str, Route], Point]:
    inputs, height = list(graph["z"].local), 415
    places = _column(inputs, 80, 0, height) | {
        name: (385 + 185 * i, height / 2) for i, name in enumerate("zaL")
    }
    routes = _fan_in(places, inputs, "z", 100)
    for source, target in ("za", "aL"):
        (x, y), (to_x, _) = places[source], places[target]
        routes[source] = [(x + WIDTH / 2, y), (to_x - WIDTH / 2, y)], ((x + to_x) / 2, y - 52)
    return places, routes, (836, height)


def _upright(graph: Graph) -> tuple[dict[str, Point], dict[str, Route], Point]:
    inputs = list(graph["z"].local)
    bottom = 58 * len(inputs)
    places = _column(inputs, 80, 0, bottom) | {
        name: (300, bottom + 45 + 105 * i) for i, name in enumerate("zaL")
    }
    routes = _downward(places, "zaL")
    for i, source in enumerate(inputs):
        x, y = 364 - 94 * i / (len(inputs) - 1), places[source][1]
        routes[source] = [(80 + WIDTH / 2, y), (x, y), (x, places["z"][1] - HEIGHT / 2)], (212, y)
    return places, routes, (382, bottom + 285)


def _expanded(graph: Graph) -> tuple[dict[str, Point], dict[str, Route], Point]:
    terms, height = list(graph["s"].local), 415
    places = _column(terms, 340, 0, height) | _column(list("szaL"), 600, -20, height + 20)
    places["b"] = (772, places["s"][1])
    routes = _fan_in(places, terms, "s", 70) | _downward(places, "szaL")
    for term in terms:
        factors, y = list(graph[term].local), places[term][1]
        places |= _column(factors, 80, y - 54, y + 54)
        routes |= _fan_in(places, factors, term, 84)
    (x, y), (to_x, to_y) = places["b"], places["z"]
    routes["b"] = [(x, y + HEIGHT / 2), (x, to_y), (to_x + WIDTH / 2, to_y)], (x - 40, (y + to_y) / 2)
    return places, routes, (852, height)


def _text(x: float, y: float, *content: Content, css: str = "") -> Spec:
    return node("text", *content, x=round(x, 1), y=round(y, 1), css=css)


def _value(schedule: Schedule, name: str, value: float, when: int) -> Content:
    return "?" if when > schedule.known else number(value, name, tag="tspan")


def _edge(graph: Graph, schedule: Schedule, source: str, target: str, route: Route) -> list[Spec]:
    corners, (x, y) = route
    tip, before = np.array(corners[-1]), np.array(corners[-2])
    back = 7 * (before - tip) / np.hypot(*(before - tip))
    barbs = [tip + back + turn * back[::-1] * [0.5, -0.5] for turn in (1, -1)]

    def through(*points: Point | np.ndarray) -> str:
        return "M" + "L".join(f"{a:.1f} {b:.1f}" for a, b in points)

    line, when = through(*corners), schedule.backward[source]
    local = _value(schedule, f"local-{source}", graph[target].local[source], when)
    name = f"∂{schedule.symbols[target]}/∂{schedule.symbols[source]}"
    return [
        node("path", d=line + through(barbs[0], tip, barbs[1])),
        during(node("path", d=line, css="lr-lit lr-forward"), schedule.forward[target]),
        during(node("path", d=line, css="lr-lit lr-backward"), when),
        during(_text(x, y - 8, name, css="lr-edge-label"), when),
        during(_text(x, y + 17, local, css="lr-edge-label"), when),
    ]


def _node(graph: Graph, schedule: Schedule, name: str, place: Point, captioned: bool) -> Spec:
    (x, y), own = place, graph[name]
    box = {"x": x - WIDTH / 2, "y": round(y - HEIGHT / 2, 1), "width": WIDTH, "height": HEIGHT, "rx": 8}
    value = _value(schedule, f"value-{name}", own.value, schedule.forward[name])
    grad = _value(schedule, f"grad-{name}", own.grad, schedule.backward[name])
    lit = [("lr-forward", schedule.forward), ("lr-backward", schedule.backward), ("", schedule.update)]
    return node(
        "g",
        node("rect", **box),  # type: ignore[arg-type]
        [
            during(node("rect", css=f"lr-lit {css}", **box), steps[name])
            for css, steps in lit
            if steps.get(name)
        ],
        during(
            _text(x, y - 5, f"{schedule.symbols[name]} = ", value, css="lr-forward"), schedule.forward[name]
        ),
        during(
            _text(x, y + 16, f"{schedule.derivatives[name]} = ", grad, css="lr-backward"),
            schedule.backward[name],
        ),
        [_text(x, y + HEIGHT / 2 + 22, schedule.captions[name])]
        if captioned and name in schedule.captions
        else [],
        css="lr-parameter" if name in schedule.update else "",
    )


def draw(graph: Graph, schedule: Schedule, label: str) -> list[Spec]:
    """One drawing for a wide screen and, unless z is opened up, one for a phone."""
    drawings = []
    for arrange in [_expanded] if "s" in graph else [_upright, _wide]:
        places, routes, (width, height) = arrange(graph)
        edges = [
            _edge(graph, schedule, source, name, routes[source])
            for name in graph
            for source in graph[name].local
        ]
        nodes = [_node(graph, schedule, name, places[name], arrange is _wide) for name in graph]
        css = "lr-graph lr-upright" if arrange is _upright else "lr-graph"
        box = f"0 0 {width} {height}"
        drawings.append(node("svg", *edges, *nodes, css=css, viewBox=box, role="group", aria_label=label))  # type: ignore[arg-type]
    return drawings
