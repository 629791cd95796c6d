"""A user's table as it was read, before a label or features are chosen."""

from dataclasses import dataclass, field

import pandas as pd

from lr_core.support.aliases import Array


@dataclass(frozen=True)
class Stray:
    """The first cell of a number column that is no number, and how many different ones there are."""

    row: int
    value: str
    kinds: int


@dataclass(frozen=True, eq=False)
class Table:
    """`frame` has float64 and categorical columns; its index is the row in the file, counted from 1."""

    frame: pd.DataFrame
    numbers: Array  # the memory of the frame's number columns, as one matrix of the frame's shape
    header: bool
    decimal: str
    skipped: int  # titles, units, comments, totals and footnotes
    strays: dict[str, Stray] = field(default_factory=dict)
    unnamed: frozenset[str] = frozenset()  # the columns whose names were made up
    sheets: list[str] = field(default_factory=list)
    sheet: str | None = None
    encoding: str | None = None
    separator: str | None = None
