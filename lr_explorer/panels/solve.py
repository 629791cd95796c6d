"""One Newton step in numbers: H, g, the solution of H·s = g, and the new θ."""

from collections.abc import Sequence

import numpy as np

from lr_core import Trace
from lr_core.support.aliases import Array
from lr_explorer.drawing.marks import then_nothing
from lr_explorer.drawing.scene import Spec
from lr_explorer.drawing.sheets import Content, node, number, table


def matrix(values: Array, name: str) -> Spec:
    """`values` is (steps, rows) or (steps, rows, columns)."""
    cells = values.reshape(*values.shape[:2], -1)
    rows = (
        node("tr", *(node("td", number(cells[:, i, j], f"{name}{i}{j}")) for j in range(cells.shape[2])))
        for i in range(cells.shape[1])
    )
    return table(rows, css="lr-matrix")


def named(symbol: str, content: Content) -> Spec:
    return node("span", f"{symbol} = ", content, css="lr-named")


def solve_row(trace: Trace, hessians: Array, shown: Sequence[int], scale: float = 1) -> Spec:
    """After the last step that `hessians` covers there is nothing to solve, and dashes say so."""

    def series(values: Array) -> Array:
        return then_nothing(values[: len(hessians)])

    rows = list(shown)
    shortened = bool(np.any(trace.lengths != 1))
    parts = [
        named("g", matrix(series(scale * trace.gradients[:, rows]), "g")),
        named("H", matrix(series(scale * hessians[:, rows][:, :, rows]), "H")),
        named("s = H⁻¹g", matrix(series(trace.directions[:, rows]), "s")),
    ]
    if shortened:
        parts.append(named("t", number(series(trace.lengths), "length")))
    parts.append(named("θ − t·s" if shortened else "θ − s", matrix(series(trace.thetas[1:, rows]), "next")))
    return node("div", *parts, css="lr-row lr-solve")
