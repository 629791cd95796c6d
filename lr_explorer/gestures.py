"""What a gesture reported by the player does to the settings."""

from dataclasses import replace
from typing import Any

import numpy as np

from lr_core import InputError
from lr_core.analysis import boundary
from lr_core.support.aliases import Array
from lr_explorer.edits import ADD, DELETE, MAX_EDITS, MOVE, RELABEL, Edit
from lr_explorer.experiment import Experiment
from lr_explorer.notation import tidy
from lr_explorer.scenes.data_plot import board_of, straight, to_model
from lr_explorer.scenes.likelihood import ASPECT, HEIGHTS, grips
from lr_explorer.settings import RATE, Settings, read

Gesture = dict[str, Any]


def apply(e: Experiment, gesture: Gesture) -> Settings:
    s, name = e.settings, gesture["name"]
    match name:
        case "set":
            return s.change(**{key: read(key, text) for key, text in gesture["changes"].items()})
        case "rate" | "rival_rate":
            rate = tidy([read(name, _decimal(gesture)) * gesture.get("times", 1)], 12)[0]
            return s.change(**{name: read(name, RATE.write(rate))})
        case "threshold":
            return s.change(threshold=read(name, _decimal(gesture)))
        case "point":
            return s.change(point=tidy(np.clip(gesture["at"][: 1 if s.stage == "1" else 2], -1e3, 1e3), 4))
        case "start":
            theta = _grabbed(e, gesture)
            theta[gesture["axes"]] = gesture["at"][: len(gesture["axes"])]
            return s.change(start=tidy(theta))
        case "steepness" | "centre" | "grip":
            return s.change(start=tidy(_by_hand(e, gesture), 8))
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
    board = board_of(e)
    digits = 3 - np.floor(np.log10(board.high - board.low)).astype(int)
    place = tuple((column, round(gesture["at"][i], int(digits[i]))) for i, column in enumerate(board.columns))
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
    board = board_of(e, ASPECT)
    low, high = to_model(e, board, board.low), to_model(e, board, board.high)
    (w,), (b,) = straight(e, board, theta[None])
    if gesture["name"] == "centre":
        new_w = np.eye(len(low))[0] * 8 / (high - low)[0]
        new_b = -new_w @ (low + high) / 2
    else:
        held = grips(e, board, theta[None])[0]
        held[gesture["grip"]] = to_model(e, board, np.array(gesture["at"]))
        apart = held[1] - held[0]
        if not np.abs(apart / (high - low)).max() > 1e-3:
            return theta
        if len(low) == 2:
            new_w, new_b = boundary.through(held[0], held[1], float(np.linalg.norm(w)))
        else:
            new_w = boundary.logit(HEIGHTS[1]) / apart if gesture["grip"] else w
            new_b = -new_w @ held[0]
    theta[board.columns] += new_w - w
    theta[-1] += (new_b - b) * e.cost.bias
    return theta
