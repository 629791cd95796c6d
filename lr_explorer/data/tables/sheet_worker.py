"""The program that opens a workbook, in a process of its own with a cap on its memory.

Calamine fills the whole rectangle around a sheet's cells and copies a shared string for each use, so a
small file can ask for gigabytes. Its own limit is fixed at 3 GB of cells, and it aborts when memory is denied.

Requests arrive on standard input and replies leave on standard output, both pickled. The exit code tells why
a file was refused. Nothing of this project is imported, so that the program starts quickly.
"""

import io
import os
import pickle
import re
import sys
import threading
import time
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum
from itertools import islice
from typing import Any, TypedDict
from xml.parsers import expat

import psutil
from python_calamine import CalamineSheet, CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

XLSX_SIGNATURE, XLS_SIGNATURE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"

_BASE_MEMORY = 192 << 20  # Python, its libraries, and two copies of the empty cells that any sheet may have
_MEMORY_PER_BYTE = 16  # a full xlsx sheet takes 3 times its unpacked size; a sparse one or an xls, up to 15
_MEMORY_PER_LIMIT = 7  # the ceiling, in multiples of the size limit: the fullest xls sheet takes 6
_POLL_SECONDS = 0.01  # Calamine fills some 10 MB in this time
_CHUNK_BYTES = 1 << 20  # unpacked at a time
_CELLS_PER_REPLY = 5_000  # about what a pipe holds, so that both processes can work at once
_CALAMINE_LIMIT = "Cell limit exceeded"  # only this text tells that error from those about damage
_PART_WITH_CELLS = re.compile(r"xl.(sharedStrings|worksheets.[^/\\]+)\.xml", re.IGNORECASE)

Row = tuple[int, list[float | str]]  # its number from 1, and its cells


class Exit(IntEnum):
    """Python itself exits with 1 and 2, and an abort on Windows may exit with 3."""

    DAMAGED = 10
    NOT_A_WORKBOOK = 11
    UNPACKED_TOO_LARGE = 12
    OUT_OF_MEMORY = 13


class Size(TypedDict):
    """A sheet from A1 to its farthest filled cell."""

    rows: int
    columns: int
    filled: int
    characters: int


class _MemoryCap:
    """Ends this process when it holds too much. Of the systems' own limits, none works on all three."""

    def __init__(self, size_limit: int) -> None:
        self._size_limit = size_limit
        self.allow_for(size_limit)

    def allow_for(self, file_size: int) -> None:
        # However small the file, its shared strings may unpack to the size limit.
        needed = self._size_limit + _MEMORY_PER_BYTE * file_size
        self._cap = _BASE_MEMORY + min(needed, _MEMORY_PER_LIMIT * self._size_limit)

    def watch(self) -> None:
        """Run in a thread, which keeps its turn because Calamine releases the GIL while it loads."""
        process = psutil.Process()
        while process.memory_info().rss <= self._cap:
            time.sleep(_POLL_SECONDS)
        os._exit(Exit.OUT_OF_MEMORY)


def _receive() -> Any:
    return pickle.load(sys.stdin.buffer)


def _send(reply: object) -> None:
    pickle.dump(reply, sys.stdout.buffer)
    sys.stdout.buffer.flush()


def _unpacked_size(content: bytes, size_limit: int) -> int:
    size = 0
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if "xl/workbook.xml" not in [name.replace("\\", "/").lower() for name in archive.namelist()]:
            sys.exit(Exit.NOT_A_WORKBOOK)
        for member in archive.infolist():
            member.file_size = sys.maxsize  # count what it holds: Calamine reads past the declared size
            with archive.open(member) as part:
                while chunk := part.read(_CHUNK_BYTES):
                    size += len(chunk)
                    if size > size_limit:
                        sys.exit(Exit.UNPACKED_TOO_LARGE)
    return size


def _check_xml(content: bytes) -> None:
    """Calamine reads past a broken tag, and would give wrong cells without a word."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        for name in filter(_PART_WITH_CELLS.fullmatch, archive.namelist()):
            with archive.open(name) as part:
                parser = expat.ParserCreate()
                while chunk := part.read(_CHUNK_BYTES):
                    parser.Parse(chunk)


def _measure(rows: Iterable[Sequence[object]], columns_before: int = 0) -> Size:
    """An empty cell is None."""
    size = Size(rows=0, columns=0, filled=0, characters=0)
    for number, cells in enumerate(rows, 1):
        filled = [column for column, cell in enumerate(cells, columns_before + 1) if cell is not None]
        if filled:
            size["rows"] = number
            size["columns"] = max(size["columns"], filled[-1])
            size["filled"] += len(filled)
            size["characters"] += sum(len(cell) for cell in cells if isinstance(cell, str))
    return size


def _size(sheet: CalamineSheet) -> Size:
    if sheet.start is None:
        return _measure([])
    return _measure(sheet.iter_rows(empty_as_none=True), columns_before=sheet.start[1])


def _rows(sheet: CalamineSheet) -> Iterator[Row]:
    rows: Iterator[Sequence[object]] = sheet.iter_rows(preserve_errors=True)
    for row, cells in enumerate(rows, 1):
        if any(not isinstance(cell, str) or cell.strip() for cell in cells):
            yield row, [cell if isinstance(cell, float | str) else _plain(cell) for cell in cells]


def _plain(cell: object) -> float | str:
    if type(cell) is int:
        return float(cell)
    return cell.value if isinstance(cell, CellError) else str(cell)


def _serve(content: bytes) -> None:
    """Send the list of sheets. Then, for each name received, send the sheet's size and its rows."""
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    names = [sheet.name for sheet in sheets]
    visible = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
    loaded = names if content.startswith(XLS_SIGNATURE) else []  # Calamine loads all of an xls file at once
    sizes = {name: _size(book.get_sheet_by_name(name, load_merged_cells=False)) for name in loaded}
    _send((names, visible, list(sizes.values())))
    while True:
        name = _receive()
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        _send_sheet(sheet, sizes.get(name) or _size(sheet))


def _send_sheet(sheet: CalamineSheet, size: Size) -> None:
    _send(size)
    if size["filled"]:
        rows = _rows(sheet)
        while block := list(islice(rows, max(1, _CELLS_PER_REPLY // sheet.width))):
            _send(block)
        _send(None)


def _survey(content: bytes, name: str | None) -> list[Size]:
    """Measure what Calamine could not load, with slower libraries that do not fill the rectangle."""
    if content.startswith(XLS_SIGNATURE):
        import xlrd

        sheets = xlrd.open_workbook(file_contents=content, ragged_rows=True, logfile=sys.stderr).sheets()
        return [
            _measure([None if cell.value == "" else cell.value for cell in row] for row in sheet.get_rows())
            for sheet in sheets
        ]
    import openpyxl

    book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
    if name is None:  # Calamine failed before it reached a sheet
        return []
    sheet = book[name]
    sheet.reset_dimensions()  # formatting alone stretches the size that a sheet declares
    return [_measure(sheet.iter_rows(values_only=True))]


def main(job: str) -> None:
    content, size_limit = _receive()
    cap = _MemoryCap(size_limit)
    threading.Thread(target=cap.watch, daemon=True).start()
    try:
        is_zipped = content.startswith(XLSX_SIGNATURE)
        cap.allow_for(_unpacked_size(content, size_limit) if is_zipped else len(content))
        if job == "survey":
            _send(_survey(content, _receive()))
        else:
            if is_zipped:
                _check_xml(content)
            _serve(content)
    except (SystemExit, ImportError):
        raise
    except MemoryError:
        sys.exit(Exit.OUT_OF_MEMORY)
    except BaseException as error:  # a panic in Calamine is no Exception
        sys.exit(Exit.OUT_OF_MEMORY if _CALAMINE_LIMIT in str(error) else Exit.DAMAGED)


if __name__ == "__main__":
    main(sys.argv[1])
