"""Users' files, read into tables and coded as datasets."""

from typing import Any

from lr_explorer.data.dataset import Dataset
from lr_explorer.data.tables.coding import Columns, levels, to_dataset
from lr_explorer.data.tables.proposal import Choice, propose
from lr_explorer.data.tables.reader import Source, read_table, sheet_names
from lr_explorer.data.tables.table import Table

__all__ = [
    "Choice",
    "Table",
    "levels",
    "propose",
    "read_dataset",
    "read_table",
    "sheet_names",
    "to_dataset",
]


def read_dataset(
    source: Source,
    label: str | int | None = None,
    features: Columns | None = None,
    positive: object = None,
    **options: Any,
) -> Dataset:
    """Read a file as a dataset. Whatever is None is proposed; `options` go to `read_table`."""
    table = read_table(source, **options)
    if label is None or features is None or positive is None:
        choice = propose(table, label, features)
        label, features = choice.label, choice.features
        positive = choice.positive if positive is None else positive
    data = to_dataset(table, label, features, positive)
    data.X.flags.writeable = True  # the table goes out of use here, so X shares with nothing
    return data
