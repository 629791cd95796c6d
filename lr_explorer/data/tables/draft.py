"""A file on its way to being a dataset: what the viewer chose, and how far that got."""

import io
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from lr_core import InputError
from lr_core.support.aliases import Progress
from lr_explorer.data.dataset import Dataset
from lr_explorer.data.tables.coding import levels, to_dataset
from lr_explorer.data.tables.proposal import propose
from lr_explorer.data.tables.reader import read_table, sheet_names
from lr_explorer.data.tables.table import Table
from lr_explorer.data.tables.workbook import is_workbook
from lr_explorer.limits import MEGABYTE

PACK_ABOVE = 16 * MEGABYTE  # a smaller file takes more memory to pack than packing frees


class Content:
    """A file's bytes, kept so that it can be read in another way."""

    def __init__(self, raw: bytes) -> None:
        self.is_workbook, self.is_large = is_workbook(io.BytesIO(raw)), len(raw) > MEGABYTE
        self._held: bytes | list[bytes] = raw

    def get(self) -> bytes:
        held = self._held
        return held if isinstance(held, bytes) else b"".join(map(zlib.decompress, held))

    def pack(self) -> None:
        """Digits as text can take twice the room of their numbers. Huffman coding quickly halves that."""
        raw = self._held
        if isinstance(raw, bytes) and len(raw) > PACK_ABOVE and not self.is_workbook:
            self._held = [_packed(raw[start : start + MEGABYTE]) for start in range(0, len(raw), MEGABYTE)]


def _packed(raw: bytes) -> bytes:
    coder = zlib.compressobj(strategy=zlib.Z_HUFFMAN_ONLY)
    return coder.compress(raw) + coder.flush()


@dataclass(frozen=True, eq=False)
class Request:
    """Whatever is None, or absent from `options`, is worked out from the content."""

    content: Content
    name: str | None = None  # pasted text has none
    options: Mapping[str, Any] = field(default_factory=dict)  # for `read_table`
    label: str | None = None
    positive: str | None = None
    features: list[str] | None = None


@dataclass(eq=False)
class Draft:
    """It ends in `data` or an `error`. What was found before an error stays, for the menus that mend it."""

    request: Request
    sheets: list[str] = field(default_factory=list)
    table: Table | None = None
    label: str | None = None
    classes: list[str] = field(default_factory=list)
    positive: str | None = None
    features: list[str] = field(default_factory=list)
    data: Dataset | None = None
    error: InputError | None = None

    def choosing(self, **choices: Any) -> Request:
        return replace(self.request, **choices)

    def reading(self, **options: Any) -> Request:
        return replace(self.request, options={**self.request.options, **options})


def attempt(request: Request, before: Draft | None = None, progress: Progress | None = None) -> Draft:
    """The table of `before` is used again if it was read in the same way."""
    draft = Draft(request)
    if before and before.request.content is request.content:
        draft.sheets = before.sheets
        draft.table = before.table if before.request.options == request.options else None
    try:
        _code(draft, draft.table or _read(draft, progress))
    except InputError as error:
        error.__cause__ = error.__context__ = None  # their frames hold half-read copies of the table
        draft.error = error.with_traceback(None)
    return draft


def _read(draft: Draft, progress: Progress | None) -> Table:
    content = draft.request.content
    raw = content.get()
    try:
        draft.table = read_table(raw, progress=progress, **draft.request.options)
    except InputError:
        draft.sheets = draft.sheets or sheet_names(raw)
        raise
    content.pack()
    draft.sheets = draft.table.sheets
    return draft.table


def _code(draft: Draft, table: Table) -> None:
    """A choice lapses if the table, read another way, no longer has what it names."""
    request, columns = draft.request, set(table.frame.columns)
    draft.label = request.label if request.label in columns else None
    features = None
    if request.features is not None and columns.issuperset(request.features):
        features = draft.features = [name for name in request.features if name != draft.label]
    choice = propose(table, draft.label, features)
    draft.label, draft.features, draft.classes = choice.label, choice.features, levels(table, choice.label)
    draft.positive = request.positive if request.positive in draft.classes else choice.positive
    draft.data = to_dataset(table, draft.label, draft.features, draft.positive)
