"""Lines of text, split into rows and cells."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from lr_core import InputError
from lr_explorer.data.tables.cells import looks_numeric
from lr_explorer.data.tables.guards import check_rows, one_column
from lr_explorer.limits import MEGABYTE, Limits

LONGEST_ROW = MEGABYTE
_MOST_LINES = 3 * Limits.rows  # empty ones included, so that a file of nothing else is refused too

Record = tuple[int, str, int]  # a row's number in the file, its text, and how many cells it has


def split(text: str, separator: str) -> list[str]:
    if '"' not in text:
        return text.split(separator)
    return next(csv.reader([text], delimiter=separator, skipinitialspace=True))


def records(lines: Iterable[str], separator: str) -> Iterator[Record]:
    """The rows that hold something. A row runs on while a quote is open, and " " stands for any run of spaces."""
    lines = iter(lines)
    padding = separator + '" \t\n\x00\x1a\u00a0\u3000'
    for row, line in enumerate(lines, 1):
        if len(line) >= LONGEST_ROW:
            raise InputError("Row {row} is longer than the limit of 1 MB for one row.", row=row)
        if row > _MOST_LINES:
            check_rows(row)
        if not line.strip(padding):
            continue
        text = " ".join(line.split()) if separator == " " else line.rstrip("\n")
        if '"' in text:
            yield row, *_quoted(row, text, lines, separator)
        else:
            yield row, text, text.count(separator) + 1


def _quoted(row: int, first: str, rest: Iterator[str], separator: str) -> tuple[str, int]:
    taken = [first]

    def feed() -> Iterator[str]:
        yield first
        size = 0
        for line in rest:
            if (size := size + len(line)) > LONGEST_ROW:
                break
            taken.append(line.rstrip("\n"))
            yield line
        raise csv.Error

    try:
        cells = next(csv.reader(feed(), delimiter=separator, skipinitialspace=True))
        if len(taken) > 1:  # two stray quotes must not swallow the rows between them
            next(csv.reader(taken, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        raise InputError('Row {row} opens a quote (") that is not closed. Remove it.', row=row) from None
    return " ".join(taken), len(cells)


def usual_width(counts: Iterable[int]) -> int:
    """The row length that accounts for the most separators; a lone long row counts for little."""
    tally = Counter(counts)
    return max(tally, key=lambda count: (min(count - 1, 3) * tally[count], count), default=0)


@dataclass(frozen=True)
class _Trial:
    rows: int  # of the usual width
    others: int  # rows of two or more cells that are not
    digits: int  # characters in cells that are numbers
    words: str


def _try(lines: list[str], separator: str) -> _Trial:
    found: list[Record] = []
    try:
        found.extend(records(lines, separator))
    except InputError:  # the sample may end inside a quote; a real fault is reported when the file is read
        found = list(records((line.replace('"', "") for line in lines), separator))
    found = [record for record in found if record[2] > 1]
    width = usual_width(count for _, _, count in found)
    regular = [text for _, text, count in found if count == width]
    cells = [cell.strip() for text in regular[-20:] for cell in split(text, separator)[:50]]
    digits = sum(len(cell) for cell in cells if looks_numeric(cell) and not cell.endswith(","))
    words = " ".join(cell for cell in cells if not looks_numeric(cell) or cell.endswith(","))
    return _Trial(len(regular), len(found) - len(regular), digits, words)


def find_separator(lines: list[str]) -> str:
    """The separator that cuts the first lines into even rows, and leaves their numbers whole."""
    if declared := re.fullmatch(r'"?sep=(.)"?\s*', lines[0]):
        return declared[1]
    trials = {separator: _try(lines, separator) for separator in "\t;|, "}
    spaces = trials.pop(" ")
    most = max(trial.rows for trial in trials.values())
    even = [separator for separator, trial in trials.items() if trial.rows >= 0.6 * most]
    best = max(even, key=lambda separator: trials[separator].digits)
    found = trials[best]
    if not most and not spaces.rows:
        raise one_column()
    # Spaces occur in any text, so they separate only where the best of the others plainly does not.
    rare = most + found.others < 0.6 * spaces.rows
    decimal_commas = best == "," and spaces.digits > found.digits and not re.search(r"\d,|,\d", spaces.words)
    aligned = best == "\t" and spaces.rows > found.rows and (found.others > 0 or spaces.digits > found.digits)
    return " " if rare or decimal_commas or (aligned and not spaces.others) else best
