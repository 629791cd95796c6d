"""The size of a sheet, measured before it is loaded.

Calamine fills the whole rectangle around a sheet's cells, so a small file with one far-away cell would
take gigabytes.
"""

import copy
import struct
import sys
import zipfile
from collections import Counter
from collections.abc import Callable, Iterator
from typing import BinaryIO
from xml.parsers import expat

import numpy as np

from lr_core import InputError
from lr_explorer.data.tables import guards
from lr_explorer.data.tables.guards import HEAD_ROWS
from lr_explorer.limits import MEGABYTE, limits

_SPARE_CELLS = 2_000_000  # empty cells allowed in any sheet, and ten more for each that is filled
_STRINGS = "xl/sharedstrings.xml"

Handler = Callable[[str, dict[str, str]], None]


class _Extent:
    def __init__(self) -> None:
        self.rows = self.columns = self.cells = 0
        self.most_rows = limits().rows + HEAD_ROWS

    def add(self, row: int, column: int) -> None:
        self.cells += 1
        if row > self.rows:
            self.rows = row
            if row > self.most_rows:
                guards.check_rows(row)
        if column > self.columns:
            self.columns = column
            guards.check_columns(column)

    def check(self, spare: int = _SPARE_CELLS) -> int:
        """Refuse a sheet that is nearly all empty; return how much of `spare` is left."""
        spare -= max(0, self.rows * self.columns - 11 * self.cells)
        if spare < 0:
            raise InputError(
                "A sheet reaches row {row} and column {column} but is nearly empty. "
                "Delete the cells that lie far from the table.",
                row=self.rows,
                column=self.columns,
            )
        return spare


class Xlsx:
    """A zipped workbook whose unpacked size is within the limit."""

    def __init__(self, file: BinaryIO) -> None:
        self._zip = zipfile.ZipFile(file)
        members = self._zip.infolist()
        guards.check_unpacked(sum(member.file_size for member in members))
        self._members = {member.filename.replace("\\", "/").lower(): member for member in members}
        if "xl/workbook.xml" not in self._members:
            raise InputError("This kind of file cannot be read. Save the table as CSV, xlsx or xls.")
        if len(self._members) < len(members):
            raise guards.damaged()
        self._size = 0
        for member in members:
            for chunk in self._chunks(member):
                self._size += len(chunk)
                guards.check_unpacked(self._size)
        self._lengths = self._string_lengths()

    def _chunks(self, member: zipfile.ZipInfo) -> Iterator[bytes]:
        whole = copy.copy(member)
        whole.file_size = sys.maxsize  # what it holds, not what it declares
        with self._zip.open(whole) as part:
            while chunk := part.read(MEGABYTE):
                yield chunk

    def _parse(self, name: str, start: Handler, text: Callable[[str], None] | None = None) -> None:
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler = start
        parser.CharacterDataHandler = text
        for chunk in self._chunks(self._members[name]):
            parser.Parse(chunk)

    def _string_lengths(self) -> list[int]:
        lengths = [0]

        def start(tag: str, attributes: dict[str, str]) -> None:
            if tag.rpartition(":")[2] == "si":
                lengths.append(0)
            elif int(attributes.get("uniqueCount") or 0) > self._size:
                raise guards.damaged()

        def text(piece: str) -> None:
            lengths[-1] += len(piece)

        if _STRINGS in self._members:
            self._parse(_STRINGS, start, text)
        return lengths[1:]

    def _part(self, sheet: str) -> str:
        links: dict[str, str] = {}

        def start(tag: str, attributes: dict[str, str]) -> None:
            if tag.rpartition(":")[2] == "sheet" and attributes["name"] == sheet:
                links.setdefault("", next(value for key, value in attributes.items() if key.endswith(":id")))
            elif "Target" in attributes:
                links[attributes["Id"]] = attributes["Target"].lower()

        self._parse("xl/workbook.xml", start)
        self._parse("xl/_rels/workbook.xml.rels", start)
        return "xl/" + links[links[""]].removeprefix("/").removeprefix("xl/")

    def check(self, sheet: str) -> None:
        """Measure the cells that hold something: formatting alone stretches a sheet's declared size."""
        extent = _Extent()
        row = column = 0
        size, shared = self._size, False
        columns: dict[str, int] = {}

        def start(tag: str, attributes: dict[str, str]) -> None:
            nonlocal row, column, shared
            tag = tag.rpartition(":")[2]
            if tag == "c":
                column += 1
                shared = attributes.get("t") == "s"
                if place := attributes.get("r"):
                    letters = place.rstrip("0123456789")
                    if letters not in columns:
                        columns[letters] = _column_number(letters)
                    row, column = int(place[len(letters) :]), columns[letters]
            elif tag in ("v", "is"):
                extent.add(row, column)
            elif tag == "row":
                row, column = int(attributes.get("r", row + 1)), 0

        def text(piece: str) -> None:
            nonlocal size
            if shared and piece.isdecimal():  # each use of a shared string is unpacked as a copy
                size += self._lengths[int(piece)]

        self._parse(self._part(sheet), start, text)
        guards.check_unpacked(size)
        extent.check()


def _column_number(letters: str) -> int:
    if len(letters) > 3:
        raise guards.damaged()
    return sum((ord(letter) - 64) * 26**power for power, letter in enumerate(reversed(letters.upper())))


# Record types of the xls format.
_BEGIN, _DIMENSIONS, _MANY_NUMBERS = 0x0809, 0x0200, 0x00BD
_SHARED_STRINGS, _CONTINUED, _SHARED_CELL = 0x00FC, 0x003C, 0x00FD
_CELLS = frozenset({0x0006, 0x00D6, _SHARED_CELL, 0x0203, 0x0204, 0x0205, 0x027E})


def check_xls(data: bytes) -> None:
    """Measure every sheet, since Calamine loads all of an xls file at once."""
    stream = _workbook_stream(data)
    extent, spare, at = _Extent(), _SPARE_CELLS, 0
    strings: list[bytes] = []
    uses: Counter[int] = Counter()
    subject = None  # the record that a continuation belongs to
    while at + 4 <= len(stream):
        kind, length = struct.unpack_from("<HH", stream, at)
        subject = subject if kind == _CONTINUED else kind
        if kind == _SHARED_CELL:
            uses[struct.unpack_from("<I", stream, at + 10)[0]] += 1
        if subject == _SHARED_STRINGS:
            strings.append(stream[at + 4 : at + 4 + length])
        elif kind in _CELLS or kind == _MANY_NUMBERS:
            row, first = struct.unpack_from("<HH", stream, at + 4)
            for offset in range((length - 6) // 6 if kind == _MANY_NUMBERS else 1):
                extent.add(row + 1, first + offset + 1)
        elif kind == _DIMENSIONS and length == 14:
            top, bottom, left, right = struct.unpack_from("<IIHH", stream, at + 4)
            if max(top, bottom) > 65_536 or max(left, right) > 257:
                raise guards.damaged()
        elif kind == _BEGIN:
            extent, spare = _Extent(), extent.check(spare)
        at += 4 + length
    extent.check(spare)
    guards.check_unpacked(sum(uses[index] * size for index, size in enumerate(_string_lengths(strings))))


def _string_lengths(pieces: list[bytes]) -> Iterator[int]:
    """The length of each shared string, from the records over which their table is spread."""
    rest = iter(pieces)
    piece, at = next(rest, b""), 8
    while True:
        while at >= len(piece):
            at -= len(piece)
            if not (piece := next(rest, b"")):
                return
        left, flags = struct.unpack_from("<HB", piece, at)
        yield left
        at, after = at + 3, 0
        for flag, form, size in ((8, "<H", 4), (4, "<I", 1)):  # formatting runs, then phonetic data
            if flags & flag:
                after += size * struct.unpack_from(form, piece, at)[0]
                at += struct.calcsize(form)
        while left > (room := (len(piece) - at) >> (flags & 1)):
            left, piece = left - room, next(rest)
            flags, at = piece[0], 1  # each piece says anew whether a character takes two bytes
        at += (left << (flags & 1)) + after


def _workbook_stream(data: bytes) -> bytes:
    """The records of an xls file, gathered from the sectors of the compound file that holds them."""
    size = 1 << struct.unpack_from("<H", data, 30)[0]
    directory, _, small, small_table, _, more = struct.unpack_from("<6I", data, 48)
    if size not in (512, 4096):
        raise guards.damaged()
    sectors = memoryview(data)[size:]

    def numbers(raw: bytes | memoryview) -> list[int]:
        return np.frombuffer(raw, "<u4").tolist()

    def follow(source: bytes | memoryview, step: int, table: list[int], at: int) -> bytes:
        pieces = []
        while at < len(table):
            pieces.append(source[at * step : (at + 1) * step])
            at = table[at]
            if len(pieces) * step > len(source) + step:
                raise guards.damaged()
        return b"".join(pieces)

    count = len(sectors) // size + 1
    places = numbers(data[76:512])
    while more < count and len(places) < count:
        *further, more = numbers(sectors[more * size : (more + 1) * size])
        places += further
    table = numbers(b"".join(sectors[at * size : (at + 1) * size] for at in places[:count] if at < count))
    entries = follow(sectors, size, table, directory)
    streams = {
        entries[at : at + 64].decode("utf_16_le", "replace").partition("\0")[0]: at
        for at in reversed(range(0, len(entries), 128))
    }
    start, length = struct.unpack_from("<II", entries, (streams.get("Workbook") or streams["Book"]) + 116)
    if length >= small:
        return follow(sectors, size, table, start)[:length]
    packed = follow(sectors, size, table, struct.unpack_from("<I", entries, 116)[0])
    return follow(packed, 64, numbers(follow(sectors, size, table, small_table)), start)[:length]
