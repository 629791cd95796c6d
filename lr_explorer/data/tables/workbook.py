"""Sheets of xlsx and xls workbooks, which a worker process opens for this one."""

import pickle
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import chain, islice
from typing import Any, BinaryIO

import pandas as pd

from lr_core import InputError
from lr_core.support.aliases import Progress
from lr_explorer.data.tables import guards, sheet_worker
from lr_explorer.data.tables.cells import find_decimal, spell
from lr_explorer.data.tables.columns import Builder
from lr_explorer.data.tables.layout import find_layout
from lr_explorer.data.tables.sheet_worker import XLS_SIGNATURE, XLSX_SIGNATURE, Exit, Row, Size
from lr_explorer.data.tables.table import Table
from lr_explorer.limits import MEGABYTE, limits
from lr_explorer.text.formatting import shorten

# Run as a file, the worker imports neither this package nor the caller's script, as multiprocessing would.
# -P keeps its neighbours from hiding modules of the same name, and -B keeps it from writing bytecode.
_WORKER = [sys.executable, "-P", "-B", sheet_worker.__file__]
_PYTHON_FAILED = 1  # the exit code after an uncaught exception, such as a missing library
_SURVEY_SECONDS = 10  # a more exact message is not worth a longer wait
_SPARE_CELLS = 2_000_000  # any sheet may have this many empty cells, which cost Calamine 64 MB
_EMPTY_PER_FILLED = 10  # and this many more for each filled cell, so that a table with gaps is read


def is_workbook(file: BinaryIO) -> bool:
    signature = file.read(4)
    file.seek(0)
    return signature in (XLSX_SIGNATURE, XLS_SIGNATURE)


@contextmanager
def open_workbook(file: BinaryIO) -> Iterator["Workbook"]:
    """The worker ends with the block, however that is left."""
    worker = subprocess.Popen(
        [*_WORKER, "serve"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    )
    try:
        yield Workbook(file.read(), worker)
    finally:
        worker.kill()
        worker.communicate()


class Workbook:
    def __init__(self, content: bytes, worker: subprocess.Popen[bytes]) -> None:
        self._worker = worker
        self._opening = (content, limits().megabytes * MEGABYTE)
        self._sheet: str | None = None
        self.names: list[str]
        self.names, self._visible, sizes = self._ask(self._opening)
        for size in sizes:
            _check(size)

    def read(
        self, sheet: str | int | None, decimal: str | None, header: bool | None, progress: Progress | None
    ) -> Table:
        """Read the sheet with this name or position, or else the first visible one that holds anything."""
        if isinstance(sheet, int) and 0 <= sheet < len(self.names):
            sheet = self.names[sheet]
        if sheet is not None and sheet not in self.names:
            raise InputError("The workbook has no sheet “{sheet}”.", sheet=shorten(sheet))
        for name in self._visible if sheet is None else [str(sheet)]:
            self._sheet = name
            size = self._ask(name)
            _check(size)
            if size["filled"]:
                table = _read(self._rows(), size["rows"], decimal, header, progress)
                return replace(table, sheets=self.names, sheet=name)
        raise guards.no_data()

    def _rows(self) -> Iterator[Row]:
        while block := self._reply():
            yield from block

    def _ask(self, request: object) -> Any:
        assert self._worker.stdin
        with suppress(OSError):  # the worker has ended, which the missing reply shows
            pickle.dump(request, self._worker.stdin)
            self._worker.stdin.flush()
        return self._reply()

    def _reply(self) -> Any:
        assert self._worker.stdout
        try:
            return pickle.load(self._worker.stdout)
        except (EOFError, pickle.UnpicklingError):
            pass
        _check_exit(self._worker.wait())
        self._survey()  # the worker wanted more memory than its cap, Calamine or the system allows
        raise InputError(
            "The workbook takes too much memory to open. "
            "Delete any cells that lie far from the table, or save the sheet as CSV."
        )

    def _survey(self) -> None:
        """Have a second worker measure the sheet, and raise the error that names the limit it is past."""
        requests = pickle.dumps(self._opening) + pickle.dumps(self._sheet)
        with suppress(subprocess.TimeoutExpired):
            survey = subprocess.run(
                [*_WORKER, "survey"], input=requests, capture_output=True, timeout=_SURVEY_SECONDS
            )
            _check_exit(survey.returncode)
            if survey.returncode == 0:
                for size in pickle.loads(survey.stdout):
                    _check(size)


def _check_exit(code: int) -> None:
    if code == Exit.DAMAGED:
        raise InputError("The workbook is damaged or protected by a password. Save it again as xlsx or CSV.")
    if code == Exit.NOT_A_WORKBOOK:
        raise InputError("This kind of file cannot be read. Save the table as CSV, xlsx or xls.")
    if code == Exit.UNPACKED_TOO_LARGE:
        raise _too_large()
    if code == _PYTHON_FAILED:
        raise RuntimeError("The workbook reader could not run. Check that the requirements are installed.")


def _check(size: Size) -> None:
    guards.check_rows(size["rows"] - guards.HEAD_ROWS)
    guards.check_columns(size["columns"])
    if size["characters"] > limits().megabytes * MEGABYTE:
        raise _too_large()
    empty = size["rows"] * size["columns"] - size["filled"]
    if empty > _SPARE_CELLS + _EMPTY_PER_FILLED * size["filled"]:
        raise InputError(
            "A sheet reaches row {row} and column {column} but is nearly empty. "
            "Delete the cells that lie far from the table.",
            row=size["rows"],
            column=size["columns"],
        )


def _too_large() -> InputError:
    return InputError(
        "Unpacked, the workbook is larger than the limit of {limit} MB. Save the sheet as CSV.",
        limit=limits().megabytes,
    )


def _read(
    rest: Iterator[Row], last_row: int, decimal: str | None, header: bool | None, progress: Progress | None
) -> Table:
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
            progress(block[-1][0], last_row)
    return builder.finish(decimal or ".")
