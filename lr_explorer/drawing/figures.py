"""Still Plotly figures, as plain dictionaries: building them through plotly.graph_objects is 100 times slower."""

import json
from collections.abc import Sequence
from html import escape

import numpy as np

from lr_core.support.aliases import Array
from lr_explorer.drawing.scene import Spec, digest, encode
from lr_explorer.text.formatting import shorten, sup

CLEAR, GRID, FRAME = "rgba(0,0,0,0)", "rgba(128,135,150,0.16)", "rgba(128,135,150,0.6)"
SOLID = [[0, "rgb(70,100,150)"], [0.35, "rgb(150,175,212)"], [1, "rgb(214,225,240)"]]
STRETCH = 1.7  # how much further than its range a plot with a `ratio` may look, to fill its panel
LARGEST = 1e300  # an axis ends here, so that its padding cannot overflow
Range = Sequence[float] | Array


def _array(values: np.ndarray, kind: type = np.float32) -> Spec:
    return encode(np.asarray(values, kind)) | {"shape": ",".join(map(str, values.shape))}


def rounded(low: float, high: float, pad: float = 0.05) -> list[float]:
    """A range that holds both, widened to round numbers so that it seldom changes."""
    low, high = np.clip([low, high], -LARGEST, LARGEST)
    span = (high - low) or abs(high) or 1.0
    unit = 2.0 ** np.floor(np.log2(span / 6))
    return [
        float(np.floor((low - pad * span) / unit) * unit),
        float(np.ceil((high + pad * span) / unit) * unit),
    ]


def stretched(low: Array, high: Array) -> tuple[Array, Array]:
    """The box that such a plot's background must cover."""
    more = (STRETCH - 1) * (high - low) / 2
    return low - more, high + more


def axis(title: str, limits: Range, **more: object) -> Spec:
    """Plotly reads markup in a title, so it is escaped."""
    return {
        "title": {"text": escape(shorten(title, 44), quote=False)},
        "range": [float(limit) for limit in limits],
        "type": "linear",
        "gridcolor": GRID,
        "linecolor": FRAME,
        "showline": True,
        "zeroline": False,
        "exponentformat": "e",
        "minexponent": 4,
        **more,
    }


def log_axis(title: str, low: float, high: float, ticks: int = 4) -> Spec:
    """From one power of ten to another, with at most about `ticks` of them named."""
    first, last = int(np.floor(np.log10(low))), int(np.ceil(np.log10(min(high, LARGEST))))
    last = max(last, first + 1)
    stride = -(-(last - first) // ticks)
    powers = [power for power in range(first, last + 1) if power % stride == 0]
    names = [f"{10**power}" if 0 <= power < 4 else f"10{sup(power)}" for power in powers]
    margin = (last - first) / 30
    limits = [first - margin, last + margin]
    return axis(title, limits, type="log", tickvals=[10.0**power for power in powers], ticktext=names)


def step_axis(title: str, last: int) -> Spec:
    last = max(last, 1)
    return axis(title, [-0.02 * last, 1.03 * last], **({"dtick": 2 if last > 6 else 1} if last < 13 else {}))


def _narrow(axis: Spec) -> bool:
    """Whether the ticks' numbers are sure to fit the usual margin, which saves Plotly from measuring them."""
    if "ticktext" in axis:
        return all(len(text) < 6 for text in axis["ticktext"])
    low, high = axis["range"]
    return high - low > 0.9 and max(-low, high) < (10 if high - low < 9 else 1000)


def plane(x: Spec, y: Spec, ratio: float | None = None, data: Sequence[Spec] = ()) -> Spec:
    """`ratio` fixes the pixels per unit of y against those of x."""
    shared = {"fixedrange": True, "mirror": True, "tickangle": 0}
    x, y = (
        each | shared | {"title": each["title"] | {"standoff": 4}, "automargin": not _narrow(each)}
        for each in (x, y)
    )
    if ratio:
        x |= {"constrain": "domain"}
        y |= {"constrain": "domain", "constraintoward": "top", "scaleanchor": "x", "scaleratio": float(ratio)}
    margin = {"l": 54 if y["title"]["text"] else 44, "r": 14, "t": 8, "b": 44 if x["title"]["text"] else 24}
    return _figure(data, margin, xaxis=x, yaxis=y, dragmode=False, hovermode=False)


def space(x: Spec, y: Spec, z: Spec, data: Sequence[Spec], aspect: Range) -> Spec:
    walls = {
        "showbackground": False,
        "showspikes": False,
        "gridcolor": "rgb(165,171,183)",
        "nticks": 5,
        "tickangle": 0,
    }
    scene = {
        **{name: each | walls for name, each in zip(("xaxis", "yaxis", "zaxis"), (x, y, z), strict=True)},
        "aspectmode": "manual",
        "aspectratio": dict(zip("xyz", map(float, aspect), strict=True)),
        "camera": {"eye": {"x": 1.0, "y": -1.7, "z": 0.9}, "center": {"x": 0, "y": 0, "z": -0.17}},
        "dragmode": "turntable",
    }
    return _figure(data, dict.fromkeys("lrtb", 0), scene=scene)


def _figure(data: Sequence[Spec], margin: Spec, **layout: object) -> Spec:
    clear = {"paper_bgcolor": CLEAR, "plot_bgcolor": CLEAR, "showlegend": False}
    return {"data": list(data), "layout": {**clear, "margin": margin, **layout}}


def contours(points: Array, values: Array, count: int = 14) -> Spec:
    """Of a grid. The levels crowd towards the lowest value, where a valley's floor is."""
    heights = (values - values.min()) ** 0.35
    top = float(heights.max()) or 1.0
    return {
        "type": "contour",
        "x": points[0, :, 0].tolist(),
        "y": points[:, 0, 1].tolist(),
        "z": _array(heights),
        "contours": {"start": top / count, "end": top, "size": top / count, "coloring": "lines"},
        "colorscale": [[0, "rgba(88,120,170,0.95)"], [1, "rgba(88,120,170,0.3)"]],
        "line": {"width": 1.2},
        "showscale": False,
        "hoverinfo": "skip",
    }


def surface(points: Array, opacity: float, shaded: bool = False) -> Spec:
    """A grid of points, joined by triangles: Plotly's own "surface" refines its grid, and draws four times slower.

    It is translucent, because a mark is never hidden by it. If `shaded`, its colour follows its height.
    """
    corner = np.arange(points[..., 0].size, dtype=np.uint16).reshape(points.shape[:2])
    a, b, c, d = corner[:-1, :-1], corner[1:, :-1], corner[1:, 1:], corner[:-1, 1:]
    x, y, z = map(_array, points.reshape(-1, 3).T)
    i, j, k = (_array(np.ravel(both), np.uint16) for both in ((a, a), (b, c), (c, d)))
    look = {"intensity": z, "colorscale": SOLID, "showscale": False} if shaded else {"color": SOLID[0][1]}
    return {
        "type": "mesh3d",
        **dict(zip("xyzijk", (x, y, z, i, j, k), strict=True)),
        **look,
        "opacity": opacity,
        "hoverinfo": "none",
        "lighting": {
            "ambient": 0.85,
            "diffuse": 0.3,
            "specular": 0,
            "vertexnormalsepsilon": 0,
            "facenormalsepsilon": 0,
        },
    }


def plot(
    name: str,
    title: str,
    figure: Spec,
    marks: Sequence[Spec],
    note: str = "",
    zoom_key: str = "",
    **more: object,
) -> Spec:
    """A panel, whose zoom lasts while `zoom_key` stays. `more`: gesture, handles, targets, legend, aside."""
    texts = {"title": title, "note": note, "zoomKey": zoom_key, "key": digest(json.dumps(figure))}
    return {
        "type": "plot",
        "id": name,
        "stretch": STRETCH,
        **texts,
        "figure": figure,
        "marks": list(marks),
        "handles": [],
        **more,
    }
