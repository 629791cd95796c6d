"""Panels of text or SVG: trees of elements in which some leaves follow the step. A string is always plain text."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import ArrayLike

from lr_explorer.drawing.scene import Spec

Child = Spec | str
Content = Child | list[Child]


def node(tag: str, *children: Content, css: str = "", **attributes: object) -> Spec:
    named = {name.replace("_", "-"): value for name, value in attributes.items()} | (
        {"class": css} if css else {}
    )
    return {"tag": tag, "attributes": named, "children": _flat(children)}


def _flat(contents: Iterable[Content]) -> list[Child]:
    return [child for content in contents for child in (content if isinstance(content, list) else [content])]


def number(
    values: ArrayLike,
    name: str = "",
    digits: int = 4,
    brackets: bool = False,
    tight: bool = False,
    tag: str = "span",
) -> Spec:
    """One value, or one for each step. `brackets` go round a negative factor; `name` says what it is to a test."""
    series = np.array(values, float, ndmin=1)
    element = node(tag, css="lr-number lr-tight" if tight or len(series) == 1 else "lr-number")
    element["attributes"] |= {"data-name": name} if name else {}
    return element | {"values": series, "digits": digits, "brackets": brackets}


def choice(texts: Sequence[str], index: ArrayLike) -> Spec:
    """At each step, one of the texts."""
    return node("span") | {"values": np.array(index, np.uint8, ndmin=1), "choices": list(texts)}


def fill(template: str, *values: Content) -> list[Child]:
    """The template with a value in place of each {}."""
    texts = template.split("{}")
    return _flat(
        part for text, value in zip(texts, [*values, ""], strict=True) for part in (text, value) if part
    )


def during(element: Spec, first: int, last: int | None = None) -> Spec:
    """Gives the element a data-state: "later" before these steps, "now" in them and "done" after."""
    last = first if last is None else last
    return element | {"states": np.repeat(np.arange(3, dtype=np.uint8), [first, max(0, last - first + 1), 1])}


def one_at_a_time(*elements: Spec) -> Spec:
    """Elements that share one place, each visible `during` its steps."""
    return node("div", *elements, css="lr-one-at-a-time")


def row(*cells: Content, head: bool = False, css: str = "") -> Spec:
    """The first cell heads the row; with `head`, every cell heads its column."""
    tags = ["th" if head or (i == 0 and cell) else "td" for i, cell in enumerate(cells)]
    return node(
        "tr", *(node(tag if cell else "td", cell) for tag, cell in zip(tags, cells, strict=True)), css=css
    )


def table(rows: Iterable[Spec], head: Sequence[Content] = (), css: str = "lr-table") -> Spec:
    return node(
        "table", *([node("thead", row(*head, head=True))] if head else []), node("tbody", *rows), css=css
    )


def working(*lines: Sequence[Content]) -> Spec:
    """Lines of formula = numbers = result, lined up."""
    return table((row(*line) for line in lines), css="lr-working")


def scrolling(head: Sequence[str], columns: Sequence[Spec], size: int = 9) -> Spec:
    """A table with one row for each step, of which the `size` around the current one are in view."""
    count = max(len(column["values"]) for column in columns)
    places = ({"row": [offset, size, count]} for offset in range(min(size, count)))
    return table((row(*(column | place for column in columns)) | place for place in places), head)


def sheet(name: str, *tree: Child, title: str = "", note: str = "") -> Spec:
    return {"type": "sheet", "id": name, "title": title, "note": note, "tree": list(tree)}
