"""The controls in a scene: its sliders, and the tools for points."""

from typing import Any

import numpy as np

from lr_core import GradientDescent
from lr_explorer.drawing.scene import Spec, action
from lr_explorer.experiment import Experiment, Run
from lr_explorer.panels.wording import class_name, notation_of, rate_scale, translator
from lr_explorer.settings import RATE


def knob(
    e: Experiment, name: str, label: str, symbol: str, value: float, low: float, high: float, **more: Any
) -> Spec:
    t = translator(e)
    typed = t("Type a value for {symbol}", symbol=symbol or label)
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


def rate_knobs(e: Experiment, run: Run, rival: Run | None = None) -> list[Spec]:
    """A slider for each run that has a learning rate, with 2/λmax marked for plain descent."""
    t = translator(e)
    knobs: list[Spec] = []
    stable = float(np.clip(e.conditioning.stable_rate, 100 * RATE.low, RATE.high))
    for name, each in (("rate", run), ("rival_rate", rival)):
        if each and each.rate:
            scale = rate_scale(e, each)
            low, high = decades(1e-3, 1e3, each.rate, stable / 100)
            label, symbol = t("Learning rate"), notation_of(e).rate
            if knobs:
                label, symbol = t("Second rate"), f"{symbol}′"
            tick = (
                {"value": stable / scale, "label": "2/λmax"}
                if isinstance(each.method, GradientDescent)
                else None
            )
            shown = (each.rate / scale, low / scale, high / scale)
            knobs.append(knob(e, name, label, symbol, *shown, log=True, tick=tick, gesture={"times": scale}))
    return knobs


def point_tools(e: Experiment) -> dict[str, list[Spec]]:
    """The `tools` and `actions` of a scene whose points can be edited."""
    t = translator(e)
    tools: list[Spec] = [
        {
            "label": t("Drag or inspect points"),
            "onPoint": True,
            "click": {"name": "inspect"},
            "drag": {"name": "move"},
        },
        *(
            {
                "label": t("Add a point: {name}", name=class_name(e, y)[:16]),
                "click": {"name": "add", "label": y},
            }
            for y in (0, 1)
        ),
        {"label": t("Relabel a point"), "onPoint": True, "click": {"name": "relabel"}},
        {"label": t("Delete a point"), "onPoint": True, "click": {"name": "delete"}},
    ]
    undoing = [action(t("Undo"), "undo"), action(t("Reset points"), "set", changes={"edits": ""})]
    return {"tools": tools, "actions": undoing if e.settings.edits else []}
