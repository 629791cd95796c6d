"""What one cell means: a number, a word or nothing."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from itertools import islice

from lr_core import InputError

MISSING = frozenset({"", "?", "na", "n/a", "n.a.", "#n/a", "<na>", "nan", "null"})
# Missing among numbers, but classes in their own right among words: "+" and "-", "Some" and "None".
NO_NUMBER = frozenset({"-", "--", "—", ".", "..", "none", "missing"})

_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_PLAIN = _FULL_WIDTH | str.maketrans("−–’\u00a0\u202f\u2009", "--'   ", "$€£¥￥")
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f\u200b\ufeff]")
_NUMBER = {
    mark: re.compile(
        rf"[-+]?(?:(?:\d+|[1-9]\d{{0,2}}(?:[{group}' ]\d{{3}})+)(?:[{mark}]\d*)?|[{mark}]\d+)"
        r"(?:[eE][-+]?\d+)?"
    )
    for mark, group in (".,", ",.")
}
_AS_PYTHON = {".": str.maketrans("", "", ",' "), ",": str.maketrans(",", ".", ".' ")}
_EVIDENCE = 5_000  # cells that are enough to tell the decimal mark


def tidy(text: str) -> str:
    """The text without padding or invisible characters, and with one spelling for each accent."""
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).split())


def fold(text: str) -> str:
    """Equal for two texts that differ only in case or padding."""
    return tidy(text).casefold()


def number(text: str, decimal: str) -> float | None:
    """The value of a cell as a spreadsheet shows it (1,234.5, −2, $3, 40%), or None if it has none."""
    plain = text.translate(_PLAIN).strip()
    digits = plain.removesuffix("%").rstrip()
    if _NUMBER[decimal].fullmatch(digits):
        return float(digits.translate(_AS_PYTHON[decimal])) / (1 if digits == plain else 100)
    return float(plain) if plain.lower() in ("inf", "-inf", "+inf", "infinity", "-infinity") else None


def looks_numeric(text: str) -> bool:
    """Whether the cell is a number with either decimal mark, or an accountant's (12) or 12-."""
    bare = text.strip("() ").removesuffix("-")
    return number(bare, ".") is not None or number(bare, ",") is not None


def is_word(text: str) -> bool:
    key = fold(text)
    return key not in MISSING and key not in NO_NUMBER and not looks_numeric(text)


def spell(value: float) -> str:
    """The shortest text that reads back as this number."""
    return repr(float(value) + 0.0).removesuffix(".0")


def find_decimal(cells: Iterable[tuple[int, str]], expect_point: bool) -> str | None:
    """The decimal mark that these (row, text) cells show, or None if no number among them has one.

    1.234 and 1,234 show nothing by themselves, unless a point is to be expected in this kind of file.
    """
    marked = ((row, text) for row, text in cells if "." in text or "," in text)
    readings = ((row, text, number(text, "."), number(text, ",")) for row, text in marked)
    votes: Counter[str] = Counter()
    doubts: dict[str, tuple[int, str]] = {}
    for row, text, point, comma in islice((r for r in readings if r[2:] != (None, None)), _EVIDENCE):
        if point is None or comma is None:
            votes["," if point is None else "."] += 1
        else:
            doubts.setdefault("." if "." in text else ",", (row, text))
            if expect_point and "." in text:
                votes["."] += 1
    decimal = max(votes, key=votes.__getitem__, default=None)
    for mark, (row, text) in doubts.items():
        if len(votes) != 1 and mark != decimal:
            raise InputError(
                "Row {row} holds “{value}”, which is ambiguous: “{mark}” may mark decimals or thousands. "
                "Choose the file's decimal mark.",
                row=row,
                value=text.strip(),
                mark=mark,
            )
    return decimal
