"""A scene, and its packing for the player."""

import json
from base64 import b64encode
from dataclasses import dataclass, field
from hashlib import blake2b
from typing import Any

import numpy as np

from lr_core import Trace

Spec = dict[str, Any]


def encode(array: np.ndarray) -> Spec:
    """An array as Plotly and the player both read it."""
    return {"dtype": array.dtype.str[1:], "shape": array.shape, "bdata": b64encode(array.tobytes()).decode()}


def digest(text: str) -> str:
    return blake2b(text.encode(), digest_size=8).hexdigest()


def layout(areas: str, columns: str, rows: str) -> Spec:
    """A CSS grid. Rows of `areas` are parted by slashes, and a number is a share of the room."""

    def tracks(sizes: str) -> str:
        return " ".join(f"minmax(0, {size}fr)" if size.isdigit() else size for size in sizes.split())

    return {
        "areas": " ".join(f'"{row}"' for row in areas.split("/")),
        "columns": tracks(columns),
        "rows": tracks(rows),
    }


def action(label: str, name: str, **details: Any) -> Spec:
    """A button that reports a gesture."""
    return {"label": label, "gesture": {"name": name, **details}}


@dataclass
class Scene:
    """`panels` fill the first screen as `layout` says; `below` follow it."""

    title: str
    run: str  # changes when, and only when, the numbers come from a different run
    last: int
    layout: Spec
    panels: list[Spec]
    words: dict[str, str]
    lang: str
    palette: dict[str, tuple[str, str]]  # each method's colour, in the light theme and in the dark
    below: list[Spec] = field(default_factory=list)
    clock: str = "run"  # scenes with the same clock share the step
    pace: tuple[float, float] = (1.0, 0.3)  # steps a second at first, and how many more for each step taken
    loop: bool = False
    present: bool = False
    conceal: bool = False
    verdict: Spec | None = None
    knobs: list[Spec] = field(default_factory=list)
    tools: list[Spec] = field(default_factory=list)
    actions: list[Spec] = field(default_factory=list)
    trace: Trace | None = (
        None  # the run that is drawn, if not the experiment's own; the player is not sent it
    )

    def pack(self) -> str:
        """JSON in which each distinct array is written once."""
        arrays: list[Spec] = []
        places: dict[tuple[Any, ...], int] = {}

        def refer(array: np.ndarray) -> Spec:
            place = places.setdefault((array.dtype.str, array.shape, array.tobytes()), len(arrays))
            if place == len(arrays):
                arrays.append(encode(array))
            return {"$": place}

        sent = {name: value for name, value in vars(self).items() if name != "trace"}
        scene = json.dumps(sent, default=refer, allow_nan=False, separators=(",", ":"))
        body = f'"scene":{scene},"arrays":{json.dumps(arrays, separators=(",", ":"))}'
        return f'{{"id":"{digest(body)}",{body}}}'
