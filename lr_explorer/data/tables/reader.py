"""A path or bytes, handed to the reader for its kind of content."""

import io
import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO

from lr_core import InputError
from lr_core.support.aliases import Progress
from lr_explorer.data.tables.delimited import read_text
from lr_explorer.data.tables.table import Table
from lr_explorer.data.tables.workbook import is_workbook, open_workbook
from lr_explorer.limits import check_bytes
from lr_explorer.text.formatting import shorten

Source = bytes | str | os.PathLike[str]


@contextmanager
def _opened(source: Source) -> Iterator[BinaryIO]:
    if not isinstance(source, bytes | bytearray | str | os.PathLike):
        raise InputError("The source must be a path or bytes, not {kind}.", kind=type(source).__name__)
    try:
        with io.BytesIO(source) if isinstance(source, bytes | bytearray) else open(source, "rb") as file:
            check_bytes(file.seek(0, os.SEEK_END))
            file.seek(0)
            yield file
    except OSError as error:
        raise InputError("The file “{path}” is missing or cannot be opened.", path=shorten(source)) from error


def read_table(
    source: Source,
    *,
    sheet: str | int | None = None,
    encoding: str | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    header: bool | None = None,
    progress: Progress | None = None,
) -> Table:
    """Read a text table or a workbook. Each option that is None is worked out from the content."""
    if decimal not in (None, ".", ","):
        raise InputError("The decimal mark must be a point or a comma, not “{mark}”.", mark=shorten(decimal))
    if separator is not None and (len(separator) != 1 or not separator.isascii() or separator in '"\r\n'):
        raise InputError("“{separator}” cannot be a separator.", separator=shorten(separator))
    with _opened(source) as file:
        if is_workbook(file):
            with open_workbook(file) as book:
                return book.read(sheet, decimal, header, progress)
        return read_text(file, encoding, separator, decimal, header, progress)


def sheet_names(source: Source) -> list[str]:
    """A workbook's sheets; none for text."""
    with _opened(source) as file:
        if not is_workbook(file):
            return []
        with open_workbook(file) as book:
            return book.names
