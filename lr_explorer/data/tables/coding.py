"""A table's chosen columns, coded as the numbers that a model is trained on."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from lr_core import InputError
from lr_core.support.aliases import Array, Indices, Mask
from lr_explorer.data.dataset import Dataset
from lr_explorer.data.tables.cells import fold, number, spell
from lr_explorer.data.tables.table import Table
from lr_explorer.limits import limits
from lr_explorer.text.formatting import shorten

Columns = Sequence[str | int]

_MOST_CLASSES = 100
_BLOCK_ROWS = 4096  # X is filled in pieces that stay in the processor's cache


def column_name(table: Table, column: str | int) -> str:
    """The name of a column given by its name, in any case, or by its position from 0."""
    names = table.frame.columns.tolist()
    if isinstance(column, int | np.integer):
        found = [names[column]] if -len(names) <= column < len(names) else []
    else:
        found = [column] if column in names else [name for name in names if fold(name) == fold(str(column))]
    if len(found) != 1:
        raise InputError(
            "The table has no column “{column}”. Its columns are: {names}.",
            column=shorten(column),
            names=", ".join(map(shorten, names[:12])) + (", …" if len(names) > 12 else ""),
        )
    return found[0]


def column_names(table: Table, columns: Columns) -> list[str]:
    return [column_name(table, column) for column in ([columns] if isinstance(columns, str) else columns)]


def is_text(column: pd.Series) -> bool:
    return isinstance(column.dtype, pd.CategoricalDtype)


def _checked(table: Table, name: str) -> pd.Series:
    """The column, unless it is one of numbers with something else among them."""
    column = table.frame[name]
    if stray := table.strays.get(name):
        row, value = stray.row, stray.value
    elif not is_text(column) and (infinite := np.isinf(column)).any():
        row, value = infinite.idxmax(), spell(column[infinite].iloc[0])
    else:
        return column
    raise InputError(
        "Column “{column}” holds numbers, but row {row} has “{value}”. "
        "Correct that cell, write NA in it, or leave the column out.",
        column=shorten(name),
        row=int(row),
        value=shorten(value),
    )


def _classes(table: Table, label: str) -> tuple[list[str], Indices]:
    """The label's classes in sort order, and each row's place among them: −1 where it is missing."""
    column = _checked(table, label)
    codes, values = pd.factorize(column, sort=True)
    if len(values) > _MOST_CLASSES or len(values) > max(20, len(column) / 2):
        raise InputError(
            "Column “{column}” has {count} different values, too many for a label. Choose another.",
            column=shorten(label),
            count=len(values),
        )
    if len(values) < 2:
        raise InputError(
            "Column “{column}” has only one class or none, but a label needs two.", column=shorten(label)
        )
    return [value if isinstance(value, str) else spell(value) for value in values], codes


def levels(table: Table, label: str | int) -> list[str]:
    """The label's classes, in sort order."""
    return _classes(table, column_name(table, label))[0]


def _positive_place(classes: list[str], positive: object, table: Table, label: str) -> int:
    keys = [fold(name) for name in classes]
    text = fold(str(positive))
    values = (number(text, "."), number(text, table.decimal), {"true": 1.0, "false": 0.0}.get(text))
    for key in (text, *(spell(value) for value in values if value is not None)):
        if key in keys:
            return keys.index(key)
    raise InputError(
        "Column “{column}” has no class “{positive}”. Its classes are: {classes}.",
        column=shorten(label),
        positive=shorten(positive),
        classes=", ".join(map(shorten, classes)),
    )


def _design(table: Table, columns: dict[str, pd.Series], keep: Mask) -> tuple[Array, list[str]]:
    """X and its columns' names. A text column gives one for each of its levels but the first."""
    cells = {name: (c.cat.codes if is_text(c) else c).to_numpy() for name, c in columns.items()}
    used = {name: np.unique(cells[name][keep])[1:] for name in columns if is_text(columns[name])}
    count = len(columns) - len(used) + sum(map(len, used.values()))
    if count > limits().features:
        raise InputError(
            "The chosen columns make {count} features, more than the limit of {limit}. "
            "Choose fewer: a text column makes a feature of each of its values but one.",
            count=count,
            limit=limits().features,
        )
    if not count:
        raise InputError("There is no feature to learn from. Choose a column whose values vary.")
    names: list[str] = []
    for name, column in columns.items():
        names += (
            [f"{name}={level}" for level in column.cat.categories[used[name]]] if name in used else [name]
        )
    positions = table.frame.columns.get_indexer(pd.Index(list(columns)))
    if not used and keep.all() and (np.diff(positions) == 1).all() and 2 * count >= table.frame.shape[1]:
        # Most of the table, as it stands: a view spares a second copy of a large upload.
        view = table.numbers[:, positions[0] : positions[-1] + 1]
        view.flags.writeable = False
        return view, names
    places = np.flatnonzero(keep)
    X = np.empty((len(places), count))
    for start in range(0, len(places), _BLOCK_ROWS):
        rows = places[start : start + _BLOCK_ROWS]
        X[start : start + _BLOCK_ROWS] = np.column_stack(
            [c[rows, None] == used[name] if name in used else c[rows] for name, c in cells.items()]
        )
    return X, names


def to_dataset(table: Table, label: str | int, features: Columns, positive: object) -> Dataset:
    """Code `positive` as 1 and every other class as 0, leaving out the rows that miss a chosen value.

    X may be a read-only view of the table's memory.
    """
    label = column_name(table, label)
    columns = {name: _checked(table, name) for name in column_names(table, features)}
    if label in columns:
        raise InputError("Column “{column}” cannot be both the label and a feature.", column=shorten(label))
    classes, codes = _classes(table, label)
    place = _positive_place(classes, positive, table, label)

    keep = codes >= 0
    for name, column in columns.items():
        keep &= column.notna().to_numpy()
        if not keep.any():
            raise InputError(
                "No row is left once those with a missing value are dropped. Leave out column “{column}”.",
                column=shorten(name),
            )
    y = (codes[keep] == place).astype(np.float64)
    if y.min() == y.max():
        raise InputError(
            "Only one class of “{column}” is left once the rows with a missing value are dropped.",
            column=shorten(label),
        )
    X, names = _design(table, columns, keep)
    other = classes[1 - place] if len(classes) == 2 else f"≠ {classes[place]}"
    return Dataset(
        X=X,
        y=y,
        feature_names=names,
        class_names=(other, classes[place]),
        label_name=label,
        rows=table.frame.index.to_numpy(np.intp)[keep],
        dropped=len(keep) - len(y),
    )
