"""Changes that the viewer made to the points: a list, so that a link can carry it and undo can shorten it."""

from dataclasses import dataclass, replace

import numpy as np

from lr_core import InputError
from lr_core.support.aliases import Indices
from lr_explorer.data.dataset import Dataset
from lr_explorer.settings.kinds import ANY_NUMBER, COUNT, Choice

MAX_EDITS = 200  # keeps a link within the 8 KB that web servers accept
ADD, MOVE, RELABEL, DELETE = "amrd"


@dataclass(frozen=True)
class Edit:
    """`target` is the new point's label for ADD, and otherwise a point's id. `place` pairs columns with values."""

    action: str
    target: int
    place: tuple[tuple[int, float], ...] = ()


class EditKind:
    """An edit in a URL: m12~0~1.5~1~-0.25 moves point 12 to 1.5 in column 0 and -0.25 in column 1."""

    def read(self, text: str) -> Edit:
        target, *numbers = text[1:].split("~")
        pairs = zip(numbers[::2], numbers[1::2], strict=True)
        place = tuple((int(COUNT.read(column)), ANY_NUMBER.read(value)) for column, value in pairs)
        edit = Edit(Choice(tuple("amrd")).read(text[:1]), int(COUNT.read(target)), place)
        if bool(place) != (edit.action in (ADD, MOVE)) or (edit.action == ADD and edit.target > 1):
            raise ValueError(text)
        return edit

    def write(self, edit: Edit) -> str:
        numbers = (ANY_NUMBER.write(number) for pair in edit.place for number in pair)
        return "~".join([f"{edit.action}{edit.target}", *numbers])


def apply(data: Dataset, edits: tuple[Edit, ...]) -> tuple[Dataset, Indices]:
    """The edited data, and each remaining point's id. An added point has the mean in the columns not given."""
    if not edits:
        return data, np.arange(len(data.y))
    added = sum(edit.action == ADD for edit in edits)
    X = np.vstack([data.X, np.tile(data.X.mean(axis=0), (added, 1))])
    y = np.append(data.y, np.zeros(added))
    alive = np.arange(len(y)) < len(data.y)
    next_id = len(data.y)
    for edit in edits:
        row = edit.target
        if edit.action == ADD:
            row, next_id = next_id, next_id + 1
            y[row], alive[row] = edit.target, True
        if row >= len(y) or not alive[row] or any(column >= X.shape[1] for column, _ in edit.place):
            raise InputError("An edit names a point or a feature that this data does not have.")
        for column, value in edit.place:
            X[row, column] = value
        if edit.action == RELABEL:
            y[row] = 1 - y[row]
        alive[row] = edit.action != DELETE
    return replace(data, X=X[alive], y=y[alive], rows=None), np.flatnonzero(alive)
