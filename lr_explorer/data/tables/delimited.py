"""Delimited and space-aligned text, read a block of rows at a time."""

import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from typing import BinaryIO, TypeVar, cast

import chardet
import pandas as pd

from lr_core import InputError
from lr_core.support.aliases import Progress
from lr_explorer.data.tables import guards
from lr_explorer.data.tables.cells import MISSING, find_decimal, is_word, looks_numeric
from lr_explorer.data.tables.columns import Builder
from lr_explorer.data.tables.guards import BLOCK_CELLS, HEAD_ROWS
from lr_explorer.data.tables.layout import Row, find_layout
from lr_explorer.data.tables.separators import (
    LONGEST_ROW,
    Record,
    find_separator,
    records,
    split,
    usual_width,
)
from lr_explorer.data.tables.table import Table
from lr_explorer.limits import MEGABYTE, Limits, limits

_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030", "cp1252")
_SAMPLE = 2 * MEGABYTE  # the encoding is judged from this much
_NA_VALUES = [spelling for text in MISSING for spelling in (text, text.upper())] + ["NaN"]

Item = TypeVar("Item")


def read_text(
    file: BinaryIO,
    encoding: str | None,
    separator: str | None,
    decimal: str | None,
    header: bool | None,
    progress: Progress | None,
) -> Table:
    encoding = encoding or _find_encoding(file)
    try:
        stream = io.TextIOWrapper(file, encoding)
    except LookupError:
        raise InputError("There is no encoding called “{encoding}”.", encoding=encoding) from None
    try:
        sample = _first(filter(str.strip, islice(_lines(stream), Limits.rows)), HEAD_ROWS)
        if not sample:
            raise guards.no_data()
        separator = separator or find_separator(sample)
        table = _read(stream, sample, separator, decimal, header, progress)
    except UnicodeError:
        raise InputError(
            "The file is not text in the encoding {encoding}. Choose another, or save it as UTF-8.",
            encoding=encoding,
        ) from None
    finally:
        stream.detach()
    return replace(table, encoding=encoding, separator=separator)


def _find_encoding(file: BinaryIO) -> str:
    guess = chardet.detect(
        file.read(_SAMPLE),
        max_bytes=_SAMPLE,
        include_encodings=_ENCODINGS,
        compat_names=False,
        no_match_encoding=None,
    )
    if guess["encoding"] is None:
        raise InputError("The file is neither a workbook nor text in a known encoding. Choose its encoding.")
    return guess["encoding"].replace("ascii", "utf-8")  # the rest of the file may hold more than the sample


def _lines(stream: io.TextIOWrapper) -> Iterator[str]:
    stream.seek(0)
    read = partial(stream.readline, LONGEST_ROW)
    return chain([read().removeprefix("\ufeff")], iter(read, ""))


def _first(items: Iterable[Item], count: int) -> list[Item]:
    """The first `count` lines or records, or fewer if they are long."""
    taken, size = [], 0
    for item in islice(items, count):
        taken.append(item)
        size += len(item[1]) if isinstance(item, tuple) else len(str(item))
        if size > 4 * MEGABYTE:
            break
    return taken


def _read(
    stream: io.TextIOWrapper,
    sample: list[str],
    separator: str,
    decimal: str | None,
    header: bool | None,
    progress: Progress | None,
) -> Table:
    _check_length(stream, separator)
    file = cast(BinaryIO, stream.buffer)
    size = file.seek(0, io.SEEK_END)
    rest = records(_lines(stream), separator)
    head = _first(rest, HEAD_ROWS)
    if not head:
        raise guards.no_data()
    width = usual_width(count for _, _, count in head)
    if width < 2:
        raise guards.one_column()
    guards.check_columns(width - 1)
    rows = [(row, split(text, separator)) for row, text, _ in head]
    _align(rows, width, separator, sample, header)
    layout = find_layout(rows, width, header)
    if layout.names:
        layout.names[0] = layout.names[0].removeprefix("# ")

    builder = Builder(layout, width)
    notes: list[int] = []
    body = _regular(chain(head[layout.start :], rest), width, separator, notes)
    while block := _first(body, BLOCK_CELLS // width):
        decimal = decimal or find_decimal(_marked(block, separator), expect_point=separator not in ";\t")
        builder.add([row for row, _, _ in block], _parse(block, separator, decimal or "."), decimal or ".")
        if progress:
            progress(file.tell(), size)
    return builder.finish(decimal or ".", len(notes))


def _check_length(stream: io.TextIOWrapper, separator: str) -> None:
    """Refuse too many rows before any is parsed."""
    most = limits().rows + HEAD_ROWS
    stream.seek(0)
    if sum(text.count("\n") for text in iter(partial(stream.read, MEGABYTE), "")) > most:
        guards.check_rows(sum(1 for _ in islice(records(_lines(stream), separator), most + 1)) - HEAD_ROWS)


def _align(rows: list[Row], width: int, separator: str, lines: list[str], header: bool | None) -> None:
    """Give the header as many cells as the rows below it, where the reason for the difference is plain."""
    regular = [index for index, (_, cells) in enumerate(rows) if len(cells) == width]
    if not any(rows[index][1][-1].strip() for index in regular):  # the rows end in a separator
        for _, cells in rows:
            if len(cells) == width - 1:
                cells.append("")
    top = next(index for index, (_, cells) in enumerate(rows) if len(cells) == width)
    if top == 0 or header is False or not any(map(looks_numeric, rows[top][1])):
        return
    row, names = rows[top - 1]
    if sum(map(bool, names)) < 2 or 2 * sum(map(looks_numeric, names)) > len(names):
        return
    leading = [rows[index][1][0] for index in regular]
    row_names = len(set(leading)) == len(leading) and all(is_word(c) or c.isdecimal() for c in leading)
    line = next((line for line in lines if line.split() == names), "")
    if len(names) > width and not "".join(names[width:]).strip():
        del names[width:]
    elif separator == " " and names[0] == "#" and len(names) == width + 1:
        del names[0]
    elif separator == " " and len(phrases := re.split(r"\s{2,}|\t", line.strip())) == width:
        names[:] = phrases
    elif separator != "," and len(names) == width - 1 and row_names:  # as R's write.table leaves them
        names.insert(0, "")
    elif separator != " " and row + 1 == rows[top][0] and not names[0].startswith("#"):
        raise guards.ragged(row, len(names), width)


def _regular(found: Iterable[Record], width: int, separator: str, notes: list[int]) -> Iterator[Record]:
    """The rows of `width` cells. Comments and closing notes go to `notes`; any other row is an error."""
    fault = None
    for record in found:
        row, text, count = record
        if count != width:
            cells = split(text, separator)
            if count > width and not "".join(cells[width:]).strip():
                record = row, text.rstrip(separator + " ") + separator * _empty_end(cells[:width]), width
            else:
                comment = text.startswith("#")
                if not comment and (looks_numeric(cells[0]) or len(notes) > HEAD_ROWS or _is_sample(cells)):
                    raise fault or guards.ragged(row, count, width)
                fault = fault or (None if comment else guards.ragged(row, count, width))
                notes.append(row)
                continue
        if fault:
            raise fault
        yield record


def _empty_end(cells: list[str]) -> int:
    return next((count for count, cell in enumerate(reversed(cells)) if cell.strip()), 0)


def _is_sample(cells: list[str]) -> bool:
    return 2 * sum(map(looks_numeric, cells)) >= len(cells) and not cells[0].rstrip().endswith(":")


def _marked(block: list[Record], separator: str) -> Iterator[tuple[int, str]]:
    """The cells of the rows that may show a decimal mark."""
    for row, text, _ in block:
        if "." in text or ('"' if separator == "," else ",") in text:
            yield from ((row, cell) for cell in split(text, separator))


def _parse(block: list[Record], separator: str, decimal: str) -> pd.DataFrame:
    return pd.read_csv(
        io.BytesIO("\n".join(text for _, text, _ in block).encode()),
        sep=separator,
        decimal=decimal,
        header=None,
        skipinitialspace=True,
        skip_blank_lines=False,
        keep_default_na=False,
        na_values=_NA_VALUES,
        low_memory=False,
    )
