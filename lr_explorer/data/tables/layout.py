"""Where a table starts: titles, the header and a row of units, told from the first rows of data."""

from collections import Counter
from dataclasses import dataclass
from statistics import median_low

from lr_core import InputError
from lr_explorer.data.tables.cells import MISSING, fold, is_word, looks_numeric, tidy
from lr_explorer.data.tables.guards import no_data, ragged
from lr_explorer.text.formatting import shorten

Row = tuple[int, list[str]]  # its number in the file, and its cells


@dataclass(frozen=True)
class Layout:
    names: list[str] | None  # None without a header
    start: int  # how many of the rows lie above the data

    @property
    def skipped(self) -> int:
        return self.start if self.names is None else self.start - 1


@dataclass(frozen=True)
class _Likeness:
    """How one row compares with the columns below it."""

    fits: int  # numbers in number columns, and words that recur in their column
    words: list[str]  # words in number columns
    novel: list[str]  # words that are none of their column's few classes

    @property
    def is_data(self) -> bool:
        return self.fits > 0 and not self.words and not self.novel

    @property
    def is_header(self) -> bool:
        odd = len(self.words) + len(self.novel)
        return not self.fits or odd > self.fits or (odd >= 2 and bool(self.words))


class _Columns:
    """What the first rows say of each column."""

    def __init__(self, rows: list[list[str]]) -> None:
        self.seen = [Counter(fold(cell) for cell in column) for column in zip(*rows, strict=True)]
        self.numeric = [
            sum(map(looks_numeric, column)) >= max(1, sum(map(is_word, column)))
            for column in zip(*rows[len(rows) // 2 :][:30], strict=True)
        ]
        self.filled = median_low(_filled(cells) for cells in rows)

    def compare(self, cells: list[str]) -> _Likeness:
        fits, words, novel = 0, [], []
        for cell, seen, numeric in zip(cells, self.seen, self.numeric, strict=False):
            key = fold(cell)
            if numeric:
                if looks_numeric(cell):
                    fits += 1
                elif is_word(cell):
                    words.append(cell)
            elif key in MISSING:
                continue
            elif seen[key] > 1 or looks_numeric(cell):
                fits += 1
            elif len(seen) <= 4 and sum(count == 1 for count in seen.values()) == 1:
                novel.append(cell)
        return _Likeness(fits, words, novel)

    def starts_data(self, cells: list[str]) -> bool:
        full = 2 * _filled(cells) > self.filled or not any(map(is_word, cells))
        return full and self.compare(cells).is_data

    def are_units(self, cells: list[str]) -> bool:
        like = self.compare(cells)
        marked = all(cell.strip() in ("", "-") or _is_bracketed(cell) for cell in cells)
        return not like.fits and (marked or len(like.words) > 1)

    def are_positions(self, cells: list[str]) -> bool:
        """Whether the row is 0, 1, 2, …, which pandas writes for columns without names."""
        names = [cell.strip() for cell in (cells if cells[0].strip() else cells[1:])]
        if names != [str(position) for position in range(len(names))]:
            return False
        return len(names) > 2 and self.seen[-1][names[-1]] == 1


def _filled(cells: list[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)


def _is_bracketed(cell: str) -> bool:
    return cell.strip().startswith(("(", "[", "（"))


def _merit(cells: list[str]) -> tuple[bool, int]:
    """Of several rows of words, the header is no comment and has the most different names."""
    names = {fold(cell) for cell in cells if not _is_bracketed(cell)}
    return not cells[0].startswith("# "), len(names - {"", "-"})


def find_layout(rows: list[Row], width: int, header: bool | None) -> Layout:
    """`rows` are the first that hold something; only those of `width` cells belong to the table."""
    regular = {index: cells for index, (_, cells) in enumerate(rows) if len(cells) == width}
    if not regular:
        raise no_data()
    columns = _Columns(list(regular.values()))
    first = next((index for index, cells in regular.items() if columns.starts_data(cells)), len(rows))
    sparse = columns.filled // 2 if columns.filled > 2 else 0  # a row with no more cells than this is a title
    above = {
        index: columns.compare(cells)
        for index, cells in regular.items()
        if index < first and _filled(cells) > sparse
    }
    above = {
        index: like for index, like in above.items() if _filled(regular[index]) > 1 or index + 1 == first
    }
    headers = [index for index, like in above.items() if like.is_header]
    if headers:
        # With no number or repeated word to go by, every row looks like a header, and the first is.
        order = 1 if any(columns.numeric) else -1
        top = max(headers, key=lambda index: (_merit(regular[index]), order * index))
    else:
        top = min(above, default=first)
        if top == len(rows):
            raise no_data()
    row, cells = rows[top]
    if header is None:
        header = bool(headers) or columns.are_positions(cells)
        if not header and top in above and (odd := above[top].words + above[top].novel):
            raise InputError(
                "Row {row} holds “{value}”, so it may be a header or a row of data. "
                "Correct the cell, or say whether the table has a header.",
                row=row,
                value=shorten(odd[0].strip()),
            )
    if not header:
        _check_titles(rows[:top], width)
        return Layout(None, top)
    units = top + 1 in regular and columns.are_units(regular[top + 1])
    return Layout([tidy(cell) for cell in cells], top + 2 if units else top + 1)


def _check_titles(titles: list[Row], width: int) -> None:
    """A first row of data that lacks a cell is no title."""
    for row, cells in titles:
        if 2 * sum(map(looks_numeric, cells)) >= len(cells) > 1 and len(cells) != width:
            raise ragged(row, len(cells), width)
