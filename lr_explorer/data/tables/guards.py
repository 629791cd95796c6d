"""The refusals that text files and workbooks share."""

from lr_core import InputError
from lr_explorer.limits import limits

HEAD_ROWS = 200  # the layout is judged from this many rows, so titles and notes can take up no more
BLOCK_CELLS = 100_000  # cells turned into numbers at a time


def check_rows(count: int) -> None:
    if count > limits().rows:
        raise InputError("The table has more rows than the limit of {limit}.", limit=f"{limits().rows:,}")


def check_columns(count: int) -> None:
    if count > limits().columns:
        raise InputError(
            "The table has {count} columns, more than the limit of {limit}.",
            count=f"{count:,}",
            limit=f"{limits().columns:,}",
        )


def no_data() -> InputError:
    return InputError("The table is empty: it has no rows of data.")


def one_column() -> InputError:
    return InputError(
        "Only one column was found, but a label and a feature need two. Check the separator or the sheet."
    )


def ragged(row: int, count: int, width: int) -> InputError:
    return InputError(
        "Row {row} has {count} cells, but the table has {width} columns. Check the separator, "
        "write NA for a missing value, and put quotes around a value that holds the separator.",
        row=row,
        count=count,
        width=width,
    )
