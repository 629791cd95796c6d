"""An experiment as one JSON file: the page, the settings as a link writes them, and the data."""

import json
from dataclasses import dataclass
from typing import Any

import numpy as np

from lr_core import InputError
from lr_explorer.data.builtin import UPLOAD, load
from lr_explorer.data.dataset import Dataset
from lr_explorer.data.fingerprint import table_id
from lr_explorer.limits import check_bytes, check_shape
from lr_explorer.scenes.page_catalogue import pages_with_scenes
from lr_explorer.settings import Settings, check_version

FORMAT, VERSION = "lr-explorer experiment", 1


@dataclass(frozen=True)
class Saved:
    page: str
    settings: Settings
    data: Dataset  # before edits, with every column


def dumps(saved: Saved) -> bytes:
    data = saved.data
    table = {
        "feature_names": data.feature_names,
        "label_name": data.label_name,
        "class_names": data.class_names,
        "dropped": data.dropped,
        "rows": None if data.rows is None else data.rows.tolist(),
        "y": data.y.astype(int).tolist(),
        "X": data.X.tolist(),
    }
    record = {"format": FORMAT, "version": VERSION, "page": saved.page, "settings": saved.settings.to_query()}
    return json.dumps(record | {"data": table}, ensure_ascii=False, separators=(",", ":")).encode()


def loads(content: bytes) -> Saved:
    check_bytes(len(content))
    try:
        record = json.loads(content)
    except (ValueError, RecursionError):
        raise InputError("This is not a saved experiment, or it is damaged: it is not whole JSON.") from None
    if not isinstance(record, dict) or record.get("format") != FORMAT:
        raise InputError("This JSON file is not an experiment saved by LR Explorer.")
    check_version(record.get("version"), VERSION)
    page, (settings, rejected), data = (_part(record, name, read) for name, read in _READERS.items())
    if rejected:
        raise InputError("This saved experiment is damaged, in “{part}”.", part=", ".join(rejected))
    named = (
        settings.table
        if settings.data == UPLOAD
        else table_id(load(settings.data, settings.samples, settings.seed))
    )
    if table_id(data) != named:
        raise InputError("This saved experiment is damaged, in “{part}”.", part="data")
    return Saved(page, settings, data)


def _part(record: dict[str, Any], name: str, read: Any) -> Any:
    try:
        return read(record[name])
    except InputError:
        raise
    except (KeyError, TypeError, ValueError, AttributeError, OverflowError):
        raise InputError("This saved experiment is damaged, in “{part}”.", part=name) from None


def _page(name: str) -> str:
    if name not in pages_with_scenes():
        raise KeyError(name)
    return name


def _table(table: dict[str, Any]) -> Dataset:
    X, y = np.array(table["X"], float), np.array(table["y"], float)
    names, (negative, positive) = (
        [str(name) for name in table["feature_names"]],
        map(str, table["class_names"]),
    )
    rows = None if table["rows"] is None else np.array(table["rows"], np.intp).reshape(len(y))
    if (
        not X.size
        or X.shape != (*y.shape, len(names))
        or not np.isfinite(X).all()
        or not np.isin(y, (0, 1)).all()
    ):
        raise ValueError
    check_shape(*X.shape)
    return Dataset(X, y, names, (negative, positive), str(table["label_name"]), rows, int(table["dropped"]))


_READERS = {"page": _page, "settings": Settings.from_query, "data": _table}
