"""What a gesture reported by the player does to the settings."""

from dataclasses import replace
from typing import Any

import numpy as np

from lr_core import InputError
from lr_core.analysis import boundary
from lr_core.support.aliases import Array
from lr_explorer.experiment import Experiment
from lr_explorer.panels.data_plot import data_box, line_coefficients, to_model
from lr_explorer.panels.handles import ASPECT, HEIGHTS, handle_places
from lr_explorer.settings import RATE, Settings, read
from lr_explorer.settings.edits import ADD, DELETE, MAX_EDITS, MOVE, RELABEL, Edit
from lr_explorer.text.formatting import significant

Gesture = dict[str, Any]
LEAST_APART = 1e-3  # as a share of the picture: two handles nearer than this give no direction


def apply(e: Experiment, gesture: Gesture) -> Settings:
    s, name = e.settings, gesture["name"]
    match name:
        case "set":
            return s.change(**{key: read(key, text) for key, text in gesture["changes"].items()})
        case "rate" | "rival_rate":
            rate = significant([read(name, _decimal(gesture)) * gesture.get("times", 1)], 12)[0]
            return s.change(**{name: read(name, RATE.write(rate))})
        case "threshold":
            return s.change(threshold=read(name, _decimal(gesture)))
        case "point":
            return s.change(
                point=significant(np.clip(gesture["at"][: 1 if s.stage == "1" else 2], -1e3, 1e3), 4)
            )
        case "start":
            theta = _grabbed(e, gesture)
            theta[gesture["axes"]] = gesture["at"][: len(gesture["axes"])]
            return s.change(start=significant(theta))
        case "steepness" | "centre" | "handle":
            return s.change(start=significant(_by_hand(e, gesture), 8))
        case "inspect":
            sample = int(np.searchsorted(e.problem.ids, gesture["id"])) + 1
            return replace(s, sample=sample, iteration=gesture["step"], x=(), graph="nodes", step=0)
        case "undo":
            return s.change(edits=s.edits[:-1])
    return edited(s, _edit(e, gesture))


def _decimal(gesture: Gesture) -> str:
    """A knob's number. After a lone zero, a comma can only be a decimal mark."""
    text = str(gesture["value"]).strip()
    return text.replace(",", ".", 1) if text.startswith("0,") else text


def edited(s: Settings, edit: Edit) -> Settings:
    if len(s.edits) >= MAX_EDITS:
        raise InputError(
            "A link holds at most {count} edits. Undo some, or upload the data as a table.", count=MAX_EDITS
        )
    return s.change(edits=(*s.edits, edit))


def _edit(e: Experiment, gesture: Gesture) -> Edit:
    if gesture["name"] in ("relabel", "delete"):
        return Edit(RELABEL if gesture["name"] == "relabel" else DELETE, gesture["id"])
    box = data_box(e)
    digits = 3 - np.floor(np.log10(box.high - box.low)).astype(int)
    place = tuple((column, round(gesture["at"][i], int(digits[i]))) for i, column in enumerate(box.columns))
    return (
        Edit(ADD, gesture["label"], place) if gesture["name"] == "add" else Edit(MOVE, gesture["id"], place)
    )


def _grabbed(e: Experiment, gesture: Gesture) -> Array:
    """The parameters that were on screen when a handle was taken hold of."""
    if gesture.get("rewinds") and gesture.get("from"):
        return e.run.trace.thetas[min(gesture["from"], e.run.last)].copy()
    return e.start


def _by_hand(e: Experiment, gesture: Gesture) -> Array:
    """The parameters after the boundary or the sigmoid has been moved, turned or steepened."""
    theta = _grabbed(e, gesture)
    if gesture["name"] == "steepness":
        try:
            return theta * RATE.read(_decimal(gesture)) / (np.linalg.norm(e.problem.split(theta)[0]) or 1)
        except ValueError:
            raise InputError(
                "The steepness must be a number above 0, up to {high:g}.", high=RATE.high
            ) from None
    box = data_box(e, ASPECT)
    low, high = to_model(e, box, box.low), to_model(e, box, box.high)
    (w,), (b,) = line_coefficients(e, box, theta[None])
    if gesture["name"] == "centre":
        new_w = np.eye(len(low))[0] * 8 / (high - low)[0]
        new_b = -new_w @ (low + high) / 2
    else:
        held = handle_places(e, box, theta[None])[0]
        held[gesture["handle"]] = to_model(e, box, np.array(gesture["at"]))
        apart = held[1] - held[0]
        if not np.abs(apart / (high - low)).max() > LEAST_APART:
            return theta
        if len(low) == 2:
            new_w, new_b = boundary.through(held[0], held[1], float(np.linalg.norm(w)))
        else:
            new_w = boundary.logit(HEIGHTS[1]) / apart if gesture["handle"] else w
            new_b = -new_w @ held[0]
    theta[box.columns] += new_w - w
    if e.cost.bias:
        theta[-1] += new_b - b
    return theta
