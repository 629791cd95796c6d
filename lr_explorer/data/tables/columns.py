"""Blocks of cells, gathered into columns. Only words are kept as text; numbers are float64 at once."""

import re

import numpy as np
import pandas as pd

from lr_core.support.aliases import Array, Indices
from lr_explorer.data.tables.cells import MISSING, NO_NUMBER, fold, looks_numeric, number, spell, tidy
from lr_explorer.data.tables.guards import HEAD_ROWS, check_columns, check_rows, no_data, one_column
from lr_explorer.data.tables.layout import Layout
from lr_explorer.data.tables.table import Stray, Table

_SUMMARY = re.compile(
    r"((grand |sub)?totals?|sum|summe|gesamt|mean|average|avg|count|"
    r"合计|总计|小计|总和|平均值?|均值)\s*[:：]?"
)
_MOST_FOOTERS = 30
_SUM_ROUNDING = 1e-6  # a total is written with fewer digits than it has


def _separate(cells: pd.Series, decimal: str) -> tuple[Array, pd.Series]:
    """The numbers, NaN where there is none, and the words, indexed by their place."""
    values = np.full(len(cells), np.nan)
    if cells.dtype == object:  # a workbook's numbers need no reading, whatever the decimal mark
        typed = np.array([type(cell) is float for cell in cells])
        values[typed] = cells[typed]
        cells = cells.mask(typed)
    codes, distinct = pd.factorize(cells.astype("str"))
    texts = [*map(tidy, distinct.tolist()), ""]  # the last is for the code −1
    numbers = np.array([number(text, decimal) for text in texts], dtype=float)
    wordy = np.isnan(numbers) & np.array([text.casefold() not in MISSING for text in texts])
    places = np.flatnonzero(wordy[codes])
    words = pd.Series(pd.array(texts, dtype="str").take(codes[places]), index=places)
    return np.where(codes < 0, values, numbers[codes]), words


class Builder:
    """Takes a table's data a block of rows at a time."""

    def __init__(self, layout: Layout, width: int) -> None:
        check_columns(width - 1)  # a separator at the end of each row makes one more
        self._layout = layout
        self._numbers = bytearray()  # grows in place, where joining blocks would hold the table twice
        self._words: list[list[pd.Series]] = [[] for _ in range(width)]
        self._rows: list[Indices] = []
        self._count = 0

    def add(self, rows: list[int], block: pd.DataFrame, decimal: str) -> None:
        check_rows(self._count + len(rows) - HEAD_ROWS)
        numbers = np.empty((len(rows), len(self._words)))
        for place, (_, cells) in enumerate(block.items()):
            if cells.dtype.kind in "fiu":
                numbers[:, place] = cells.to_numpy()
            else:
                numbers[:, place], words = _separate(cells, decimal)
                self._words[place].append(words.set_axis(words.index + self._count))
        self._numbers += numbers.data
        self._rows.append(np.array(rows, dtype=np.intp))
        self._count += len(rows)

    def finish(self, decimal: str, skipped: int = 0) -> Table:
        if not self._count:
            raise no_data()
        rows = np.concatenate(self._rows)
        numbers = np.frombuffer(self._numbers).reshape(len(rows), -1)
        none = pd.Series([], dtype="str", index=pd.RangeIndex(0))
        parts = [(values, pd.concat([none, *self._words.pop(0)])) for values in numbers.T]
        end = len(rows)
        while end > max(1, len(rows) - _MOST_FOOTERS) and _is_footer(parts, rows, end - 1):
            end -= 1
        check_rows(end)
        parts = [(values[:end], words[words.index < end]) for values, words in parts]
        given = self._layout.names or [""] * len(parts)
        used = [i for i, (v, words) in enumerate(parts) if given[i] or len(words) or not np.isnan(v).all()]
        if len(used) < 2:
            raise one_column()
        inside = slice(used[0], used[-1] + 1)
        check_columns(len(given[inside]))
        names = _unique(given[inside])
        columns, strays = {}, {}
        for name, (values, words) in zip(names, parts[inside], strict=True):
            columns[name], stray = _settle(values, words, rows)
            if stray:
                strays[name] = stray
        return Table(
            frame=pd.DataFrame(columns, index=pd.Index(rows[:end]), copy=False),
            numbers=numbers[:end, inside],
            header=self._layout.names is not None,
            decimal=decimal,
            skipped=self._layout.skipped + skipped + len(rows) - end,
            strays=strays,
            unnamed=frozenset(name for name, text in zip(names, given[inside], strict=True) if not text),
        )


def _is_footer(parts: list[tuple[Array, pd.Series]], rows: Indices, last: int) -> bool:
    """Whether the row at `last` is a total or a note, and no sample."""
    words = [(str(column.loc[last]), column) for _, column in parts if last in column.index[-_MOST_FOOTERS:]]
    numbers = [values for values, _ in parts if not np.isnan(values[last])]
    new = [(word, column) for word, column in words if not (column[column.index < last] == word).any()]
    if len(new) < len(words):
        return False
    misplaced = any(2 * len(column) <= last + 1 for _, column in new)
    if len(words) == 1 and not numbers:
        return misplaced or rows[last] > rows[last - 1] + 1
    named = any(_SUMMARY.fullmatch(fold(word)) for word, _ in new)
    if named and (misplaced or len(words) + len(numbers) < len(parts)):
        return True
    with np.errstate(all="ignore"):
        sums = [v for v in numbers if np.isclose(v[last], np.nansum(v[:last]), rtol=_SUM_ROUNDING, atol=0)]
    convincing = sum(np.count_nonzero(np.nan_to_num(values[:last])) > 2 for values in sums)
    return len(sums) == len(numbers) and bool(convincing >= (1 if named else 2))


def _unique(given: list[str]) -> list[str]:
    names: list[str] = []
    taken = set(given)
    for position, text in enumerate(given, 1):
        name = base = text or f"V{position}"
        copy = 1
        while name in names or (name != text and name in taken):
            copy += 1
            name = f"{base} ({copy})"
        names.append(name)
    return names


def _settle(values: Array, words: pd.Series, rows: Indices) -> tuple[Array | pd.Categorical, Stray | None]:
    """The column as numbers, or else as classes, with the word to blame if it should be numbers."""
    if words.empty:
        return values, None
    counts = words.value_counts(sort=False).sort_values(ascending=False, kind="stable")
    tally = dict(zip(counts.index.tolist(), counts.tolist(), strict=True))
    odd = [word for word in tally if word.casefold() not in NO_NUMBER]
    present = ~np.isnan(values)
    if not odd and present.any():
        return values, None

    numbers, number_codes = np.unique(values[present], return_inverse=True)
    spellings: dict[str, str] = {}
    for word in tally:  # the commonest spelling names its class
        spellings.setdefault(word.casefold(), word)
    for value in numbers:
        spellings[spell(value)] = spell(value)
    keys = sorted(spellings)
    place = {key: code for code, key in enumerate(keys)}
    codes = np.full(len(values), -1)
    codes[present] = np.array([place[spell(value)] for value in numbers], dtype=int)[number_codes]
    codes[words.index] = words.map({word: place[word.casefold()] for word in tally}).to_numpy(int)
    classes = pd.Categorical.from_codes(codes, pd.Index([spellings[key] for key in keys], dtype="str"))

    plain = [word for word in odd if not looks_numeric(word)]
    plain_cells = sum(tally[word] for word in plain)
    numeric_cells = present.sum() + sum(tally[word] for word in odd) - plain_cells
    if not odd or (numeric_cells < plain_cells and len(numbers) <= 2 * len(plain)):
        return classes, None
    blamed = words[words.isin(odd)]
    return classes, Stray(int(rows[blamed.index[0]]), blamed.iloc[0], len(plain))
