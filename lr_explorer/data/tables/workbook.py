"""Sheets of xlsx and xls workbooks."""

import struct
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import chain, islice
from typing import BinaryIO
from xml.parsers.expat import ExpatError

import pandas as pd
from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from lr_core import InputError
from lr_core.support.aliases import Progress
from lr_explorer.data.tables import guards
from lr_explorer.data.tables.cells import find_decimal, spell
from lr_explorer.data.tables.columns import Builder
from lr_explorer.data.tables.extent import Xlsx, check_xls
from lr_explorer.data.tables.layout import find_layout
from lr_explorer.data.tables.table import Table
from lr_explorer.text.formatting import shorten

_XLSX, _XLS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_DAMAGE = (
    *(CalamineError, zipfile.BadZipFile, zlib.error, ExpatError, struct.error),
    *(EOFError, LookupError, OSError, RuntimeError, StopIteration, ValueError),
)


def is_workbook(file: BinaryIO) -> bool:
    signature = file.read(4)
    file.seek(0)
    return signature in (_XLSX, _XLS)


@contextmanager
def _naming_damage() -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except BaseException as error:
        # A panic in Calamine arrives as a BaseException of a class that cannot be imported.
        if isinstance(error, _DAMAGE) or type(error).__name__ == "PanicException":
            raise guards.damaged() from error
        raise


class Workbook:
    def __init__(self, file: BinaryIO) -> None:
        with _naming_damage():
            self._xlsx = Xlsx(file) if file.read(4) == _XLSX else None
            if self._xlsx is None:
                file.seek(0)
                check_xls(file.read())
            file.seek(0)
            self._book = CalamineWorkbook.from_filelike(file)
        sheets = [sheet for sheet in self._book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        self.names = [sheet.name for sheet in sheets]
        self._visible = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]

    def read(
        self, sheet: str | int | None, decimal: str | None, header: bool | None, progress: Progress | None
    ) -> Table:
        """Read the sheet with this name or position, or else the first visible one that holds anything."""
        if isinstance(sheet, int) and 0 <= sheet < len(self.names):
            sheet = self.names[sheet]
        if sheet is not None and sheet not in self.names:
            raise InputError("The workbook has no sheet “{sheet}”.", sheet=shorten(sheet))
        for name in self._visible if sheet is None else [str(sheet)]:
            with _naming_damage():
                if self._xlsx:
                    self._xlsx.check(name)
                cells = self._book.get_sheet_by_name(name, load_merged_cells=False)
            if cells.start is not None:
                return replace(_read(cells, decimal, header, progress), sheets=self.names, sheet=name)
        raise guards.no_data()


def _rows(sheet: CalamineSheet) -> Iterator[tuple[int, list[float | str]]]:
    rows: Iterator[Sequence[object]] = sheet.iter_rows(preserve_errors=True)
    for row, cells in enumerate(rows, 1):
        if any(not isinstance(cell, str) or cell.strip() for cell in cells):
            yield row, [cell if isinstance(cell, float | str) else _plain(cell) for cell in cells]


def _plain(cell: object) -> float | str:
    if type(cell) is int:
        return float(cell)
    return cell.value if isinstance(cell, CellError) else str(cell)


def _read(sheet: CalamineSheet, decimal: str | None, header: bool | None, progress: Progress | None) -> Table:
    rest = _rows(sheet)
    head = list(islice(rest, guards.HEAD_ROWS))
    if not head:
        raise guards.no_data()
    width = len(head[0][1])
    if width < 2:
        raise guards.one_column()
    texts = [(row, [c if isinstance(c, str) else spell(c) for c in cells]) for row, cells in head]
    layout = find_layout(texts, width, header)
    builder = Builder(layout, width)
    body = chain(head[layout.start :], rest)
    while block := list(islice(body, guards.BLOCK_CELLS // width)):
        typed = ((row, cell) for row, cells in block for cell in cells if isinstance(cell, str))
        decimal = decimal or find_decimal(typed, expect_point=False)
        builder.add([row for row, _ in block], pd.DataFrame([cells for _, cells in block]), decimal or ".")
        if progress:
            progress(block[-1][0], sheet.total_height + 1)
    return builder.finish(decimal or ".")
