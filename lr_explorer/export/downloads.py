"""Tables to download, as CSV that a spreadsheet opens safely and in any language."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from lr_core.support.aliases import Array
from lr_explorer.data.dataset import Dataset

_NUMBER = re.compile(r"-?\d+(\.\d+)?([eE][-+]?\d+)?")
# A formula can start a cell, or follow the character at which another locale's spreadsheet splits cells.
_FORMULA = re.compile(r"""(^|[;,])(?=[\s"]*[-+=@－＋＝＠])""")
_CONTROL = re.compile(r"[\x00-\x1f\x7f\x85\u2028\u2029\ufeff]")
_BLOCK_ROWS = 4096


def _inert(text: str) -> str:
    """The text on one line, with an apostrophe before anything that a spreadsheet would evaluate."""
    return text if _NUMBER.fullmatch(text) else _FORMULA.sub(r"\1'", _CONTROL.sub(" ", text))


def _csv(header: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    # Excel takes a file for UTF-8 only if it starts with a byte-order mark.
    buffer = io.BytesIO()
    with io.TextIOWrapper(buffer, "utf-8-sig", newline="") as stream:
        writer = csv.writer(stream)
        writer.writerow(map(_inert, header))
        writer.writerows(rows)
        stream.flush()
        return buffer.getvalue()


def _rows(*columns: np.ndarray) -> Iterator[tuple[object, ...]]:
    for start in range(0, len(columns[0]), _BLOCK_ROWS):
        yield from zip(*(column[start : start + _BLOCK_ROWS].tolist() for column in columns), strict=True)


def dataset_csv(data: Dataset) -> bytes:
    """The coded features, then the label as 0 or 1, with every digit."""
    return _csv([*data.feature_names, data.label_name], _rows(*data.X.T, data.y.astype(int)))


def predictions_csv(data: Dataset, probabilities: Array, threshold: float) -> bytes:
    """Each sample's row in the user's file, its class, the probability of class 1 and the class predicted."""
    names = np.array([_inert(name) for name in data.class_names], dtype=object)
    rows = np.arange(1, len(data.y) + 1) if data.rows is None else data.rows
    if not rows.all():  # a point added by hand has no row
        rows = np.where(rows > 0, rows.astype(object), "")
    predicted = names[(probabilities >= threshold).astype(int)]
    return _csv(
        ["row", data.label_name, f"P({data.class_names[1]})", "predicted"],
        _rows(rows, names[data.y.astype(int)], probabilities, predicted),
    )


def iterates_csv(parameter_names: Sequence[str], thetas: Array, values: Array) -> bytes:
    """One row for each step of a run, from step 0: the parameters and their cost."""
    return _csv(["step", *parameter_names, "cost"], _rows(np.arange(len(values)), *thetas.T, values))
