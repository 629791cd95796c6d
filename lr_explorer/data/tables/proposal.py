"""A first guess at a table's label, positive class and features."""

import re
from dataclasses import dataclass

import numpy as np

from lr_core import InputError
from lr_explorer.data.tables.cells import fold
from lr_explorer.data.tables.coding import Columns, column_name, column_names, is_text, levels
from lr_explorer.data.tables.table import Table

_LABEL = re.compile(r"y|labels?|class|target|outcome|response|标签|类别|分类|目标|结果")
_EVENT = re.compile(
    r"survived|admit(ted)?|default|churn|diagnosis|pass(ed)?|result|status|species|purchased|(是否)?违约"
)
_POSITIVE = re.compile(r"\+|yes|true|positive|pos|success|ja|oui|s[ií]|sim|是|有|阳性|正例?")
_NEGATION = re.compile(r"(not?|non|un)[ _-]?|[不未非无没]")
_ID = re.compile(
    r"(?i:(.*[ _.-])?(id|uuid)|id[ _.-].*|index|idx|no\.?|nr\.?|#|obs|row ?(number|names?)?|unnamed: \d+)"
    r"|.*[a-z](Id|ID)|.*(编号|序号|学号|工号)|.*[^\x00-\x7f](?i:id)(?<=[^\x00-\u2e7f]..)"
)
_FEW = 20  # classes in a proposed label, and levels in a proposed text feature


@dataclass(frozen=True)
class Choice:
    label: str
    positive: str
    features: list[str]


def propose(table: Table, label: str | int | None = None, features: Columns | None = None) -> Choice:
    """Keep what is given, and propose the rest."""
    chosen = [] if features is None else column_names(table, features)
    # A few rows show that a column has many values, without a pass over all of a long one.
    kinds = {str(name): column.iloc[:1000].nunique() for name, column in table.frame.items()}
    kinds |= {name: table.frame[name].nunique() for name, count in kinds.items() if count <= _FEW}
    varied = [name for name in kinds if kinds[name] > 1 and not _is_named_id(name, kinds[name])]
    if label is None:
        label = _label(table, [name for name in varied if name not in chosen], kinds)
    label = column_name(table, label)
    if features is None:
        usable = [name for name in varied if name != label and _is_usable(table, name)]
        # 1, 2, 3, … may be a real measurement, and is taken for one if it has a name and there is no other.
        chosen = [name for name in usable if not _counts_rows(table, name)] or [
            name for name in usable if name not in table.unnamed or len(kinds) == 2
        ]
    return Choice(label, _positive(levels(table, label)), chosen)


def _is_named_id(name: str, kinds: int) -> bool:
    return kinds > 2 and bool(_ID.fullmatch(name))


def _label(table: Table, names: list[str], kinds: dict[str, int]) -> str:
    def classes(name: str) -> int:  # a stray word does not make a label of two classes one of three
        return kinds[name] - (table.strays[name].kinds if name in table.strays else 0)

    def merit(name: str) -> tuple[int, ...]:
        two, called = classes(name) == 2, bool(_LABEL.fullmatch(fold(name)))
        return (
            two and called,
            two and bool(_EVENT.fullmatch(fold(name))),
            called,
            two and name == names[-1],
            two and name == first,
            name == names[-1] and is_text(table.frame[name]) and name not in table.strays,
            -classes(name),
            names.index(name),
        )

    most = min(_FEW, max(3, len(table.frame) // 2))
    few = [name for name in names if classes(name) <= most and _is_filled(table, name)]
    if not few:
        raise InputError("No column looks like a label, with two or a few classes. Choose the label.")
    first = next((name for name in names if not _counts_rows(table, name)), None)
    return max(few, key=merit)


def _positive(classes: list[str]) -> str:
    """The class that says yes, or that another denies; failing that, the last."""
    keys = [fold(name) for name in classes]
    denied = {key[found.end() :] for key in keys if (found := _NEGATION.match(key))}
    plain = [
        name for name, key in zip(classes, keys, strict=True) if _POSITIVE.fullmatch(key) or key in denied
    ]
    return (plain or classes)[-1]


def _is_filled(table: Table, name: str) -> bool:
    return bool(2 * table.frame[name].count() >= len(table.frame))


def _is_usable(table: Table, name: str) -> bool:
    column = table.frame[name]
    if not _is_filled(table, name):
        return False
    if stray := table.strays.get(
        name
    ):  # proposed, so that its fault is named; unless it is a column of codes
        return stray.kinds <= _FEW
    return not is_text(column) or len(column.cat.categories) <= min(_FEW, max(2, 0.75 * column.count()))


def _counts_rows(table: Table, name: str) -> bool:
    """Whether the column's values number the rows, or are serial numbers in a nameless first column."""
    column = table.frame[name]
    if is_text(column):
        return False
    values = column.dropna().to_numpy()
    if len(values) < 3 or not np.isfinite(values).all() or (values != np.floor(values)).any():
        return False
    first = name == table.frame.columns[0]
    distinct, span = len(np.unique(values)), values.max() - values.min() + 1
    if first and name in table.unnamed:
        if table.header and distinct == len(values):
            return True
        if distinct >= max(10, 0.9 * len(values)) and np.median(values) >= 1e5:
            return True
    if distinct < len(values):
        return False
    if len(values) < 10:
        return first and bool((np.diff(values) == 1).all())
    # Ages or years may be as dense as row numbers, but they have a name and do not start at the beginning.
    return bool(span <= 1.2 * len(values) and (name in table.unnamed or values.min() <= 0.1 * len(values)))
