"""What every scene shares: the player's words, the knobs and the tools for points."""

from typing import Any

import numpy as np

from lr_explorer.drawing.scene import Scene, Spec, action
from lr_explorer.experiment import Experiment, Run, fingerprint
from lr_explorer.methods import METHODS
from lr_explorer.settings import RATE

MOVING_POINTS = 120_000  # steps × points for one mark that moves; beyond it, fewer points are drawn


def stage(e: Experiment, title: str, identity: object, last: int, **parts: Any) -> Scene:
    """`identity` is whatever tells this run from another."""
    t, s = e.t, e.settings
    words = {
        "play": t("Play"),
        "pause": t("Pause"),
        "restart": t("Restart"),
        "back": t("Step back"),
        "forward": t("Step forward"),
        "end": t("Go to the end"),
        "speed": t("Speed"),
        "iteration": t("Iteration"),
        "count": t("step {step} of {last}"),
        "tool": t("What a click on the data does"),
        "zoomIn": t("Zoom in"),
        "zoomOut": t("Zoom out"),
        "zoomReset": t("Reset the view"),
        "image": t("Save as an image"),
        "concealed": t("What do you think will happen?"),
        "reveal": t("Reveal"),
    }
    return Scene(
        title,
        fingerprint(identity),
        last,
        words=words,
        lang=s.lang,
        present=s.present,
        conceal=s.conceal,
        **parts,
    )


def room_for(run: Run, most: int) -> int:
    """How many points a moving mark can afford on this run."""
    return int(np.clip(MOVING_POINTS // (run.last + 1), 8, most))


def showing(e: Experiment, some: int, every: int) -> str:
    """Says so if only some of the points are drawn."""
    return e.t("Showing {some} of {all} points.", some=f"{some:,}", all=f"{every:,}") * (some < every)


def title_of(e: Experiment, run: Run) -> str:
    textbook = run.name == "newton" and not e.settings.line_search
    return e.t("Textbook Newton") if textbook else e.t(METHODS[run.name].title)


def knob(
    e: Experiment, name: str, label: str, symbol: str, value: float, low: float, high: float, **more: Any
) -> Spec:
    typed = e.t("Type a value for {symbol}", symbol=symbol or label)
    return {
        "name": name,
        "label": label,
        "symbol": symbol,
        "typed": typed,
        "value": value,
        "low": low,
        "high": high,
        **more,
    }


def decades(low: float, high: float, *values: float) -> tuple[float, float]:
    """A logarithmic range, widened by whole powers of ten to hold the values."""
    return min(low, 10.0 ** np.floor(np.log10(min(values)))), max(
        high, 10.0 ** np.ceil(np.log10(max(values)))
    )


def rate_scale(e: Experiment, method: str) -> int:
    """η = α/m, except that Adam's step does not grow with the objective, so its rate is the same for a sum."""
    return 1 if method == "adam" else e.scale


def rate_knobs(e: Experiment, run: Run, rival: Run | None = None) -> list[Spec]:
    """A slider for each run that has a learning rate, with 2/λmax marked for plain descent."""
    knobs: list[Spec] = []
    stable = float(np.clip(e.conditioning.stable_rate, 100 * RATE.low, RATE.high))
    for name, each in (("rate", run), ("rival_rate", rival)):
        if each and each.rate:
            scale = rate_scale(e, each.name)
            low, high = decades(1e-3, 1e3, each.rate, stable / 100)
            label = e.t("Second rate") if knobs else e.t("Learning rate")
            symbol = e.notation.rate + "′" * len(knobs)
            tick = {"value": stable / scale, "label": "2/λmax"} if each.name == "gd" else None
            shown = (each.rate / scale, low / scale, high / scale)
            knobs.append(knob(e, name, label, symbol, *shown, log=True, tick=tick, gesture={"times": scale}))
    return knobs


def point_tools(e: Experiment) -> dict[str, list[Spec]]:
    """The `tools` and `actions` of a scene whose points can be edited."""
    t = e.t
    tools: list[Spec] = [
        {
            "label": t("Drag or inspect points"),
            "onPoint": True,
            "click": {"name": "inspect"},
            "drag": {"name": "move"},
        },
        *(
            {
                "label": t("Add a point: {name}", name=e.class_name(y)[:16]),
                "click": {"name": "add", "label": y},
            }
            for y in (0, 1)
        ),
        {"label": t("Relabel a point"), "onPoint": True, "click": {"name": "relabel"}},
        {"label": t("Delete a point"), "onPoint": True, "click": {"name": "delete"}},
    ]
    undoing = [action(t("Undo"), "undo"), action(t("Reset points"), "set", changes={"edits": ""})]
    return {"tools": tools, "actions": undoing if e.settings.edits else []}
