"""What was read from the viewer's file, and the menus that change it."""

from collections.abc import Callable, Mapping
from typing import Any

import pandas as pd
import streamlit as st

from lr_explorer.data.fingerprint import fingerprint
from lr_explorer.data.tables import Table
from lr_explorer.data.tables.cells import spell
from lr_explorer.data.tables.coding import is_text
from lr_explorer.data.tables.draft import Draft, Request
from lr_explorer.text.formatting import shorten
from lr_explorer.text.translation import N_, Translator
from lr_explorer.ui import state, text
from lr_explorer.ui.controls import feature_options
from lr_explorer.ui.data import intake
from lr_explorer.ui.widgets import Widgets

ROWS, COLUMNS = 5, 100
AUTO = ""
MENUS: dict[str, tuple[str, dict[Any, str]]] = {
    "encoding": (
        N_("Encoding"),
        {
            "utf-8": "UTF-8",
            "utf-8-sig": "UTF-8 BOM",
            "utf-16": "UTF-16",
            "utf-16-le": "UTF-16 LE",
            "gb18030": "GBK",
            "cp1252": N_("Western"),
        },
    ),
    "separator": (
        N_("Separator"),
        {",": N_("Comma"), ";": N_("Semicolon"), "\t": N_("Tab"), " ": N_("Spaces"), "|": N_("Vertical bar")},
    ),
    "decimal": (N_("Decimal mark"), {".": N_("Point: 1.5"), ",": N_("Comma: 1,5")}),
    "header": (N_("Header row"), {True: N_("Yes"), False: N_("No")}),
}


def _menu(
    w: Widgets,
    name: str,
    label: str,
    options: Mapping[Any, str],
    value: Any,
    request: Callable[[Draft, Any], Request],
) -> None:
    """The callback finds the draft anew: holding this one would keep a replaced table in memory."""

    def changes(new: Any) -> dict[str, Any]:
        if draft := intake.draft():
            intake.ask(request(draft, new))
        return {}

    w.select(f"draft-{name}", label, options, value, changes)


def _reading_menus(w: Widgets, draft: Draft) -> None:
    t, request = w.t, draft.request
    menus = {
        name: (t(label), {value: t(title) for value, title in options.items()})
        for name, (label, options) in MENUS.items()
    }
    if request.content.is_workbook:
        sheets = (t("Sheet"), {name: name for name in draft.sheets})
        menus = {"sheet": sheets, "decimal": menus["decimal"], "header": menus["header"]}
    elif request.name is None:
        del menus["encoding"]
    with st.container(key="reading", horizontal=True):
        for name, (label, options) in menus.items():
            given, found = request.options.get(name), getattr(draft.table, name, None)
            automatic = t("Automatic")
            if given is None and found is not None:
                automatic = t("{value} (detected)", value=options.get(found, found))
            _menu(
                w, name, label, {AUTO: automatic} | options, AUTO if given is None else given, _option(name)
            )


def _option(name: str) -> Callable[[Draft, Any], Request]:
    return lambda draft, new: draft.reading(**{name: None if new == AUTO else new})


def _take_features(key: str) -> None:
    if (draft := intake.draft()) and draft.table:
        chosen = set(st.session_state[key])
        features = [name for name in draft.table.frame.columns if name in chosen]
        intake.ask(draft.choosing(label=draft.label, features=features))


def _column_menus(w: Widgets, draft: Draft, table: Table) -> None:
    t, names = w.t, table.frame.columns.tolist()
    columns = dict(zip(names, feature_options(names), strict=True))
    with st.container(key="columns", horizontal=True):
        _menu(
            w,
            "label",
            t("Label"),
            columns if draft.label else {AUTO: t("Choose a column")} | columns,
            draft.label or AUTO,
            lambda draft, new: draft.choosing(label=new, positive=None),
        )
        if draft.classes:
            classes = {name: name for name in draft.classes}
            _menu(
                w,
                "positive",
                t("Positive class"),
                classes,
                draft.positive,
                lambda d, new: d.choosing(positive=new),
            )
        offered = {name: title for name, title in columns.items() if name != draft.label}
        key = f"draft-features-{fingerprint(offered)}"
        st.session_state[key] = list(draft.features)
        st.multiselect(
            t("Features"),
            list(offered),
            format_func=offered.__getitem__,
            key=key,
            on_change=_take_features,
            args=(key,),
            placeholder=t("Choose the columns to learn from"),
            select_all=False,
            wrap=True,
        )


def _cell(value: Any) -> str:
    return value if isinstance(value, str) else "NA" if pd.isna(value) else spell(float(f"{value:.15g}"))


def _preview(t: Translator, draft: Draft, table: Table) -> None:
    top, (rows, columns) = table.frame.iloc[:ROWS, :COLUMNS], table.frame.shape
    unused = {
        place for place, name in enumerate(top.columns, 1) if name not in (draft.label, *draft.features)
    }
    cells = [[str(row), *map(_cell, values)] for row, *values in top.itertuples(name=None)]
    text.grid("preview", t("The first rows"), [t("Row"), *top.columns], cells, {0, *unused})
    text.remark(
        t.join(
            t("Rows read: {rows}. Columns: {columns}.", rows=f"{rows:,}", columns=f"{columns:,}"),
            t("The first {count} columns are shown.", count=COLUMNS) * (columns > COLUMNS),
            t("Rows skipped as titles, notes or totals: {count}.", count=table.skipped) * bool(table.skipped),
        )
    )


def _coding(t: Translator, draft: Draft, table: Table) -> str:
    assert draft.data
    return t.join(
        t(
            "Rows used: {rows}. Rows dropped for a missing value: {dropped}.",
            rows=f"{len(draft.data.y):,}",
            dropped=f"{draft.data.dropped:,}",
        ),
        t(
            "The label has {count} classes, so the model tells “{positive}” from all the rest.",
            count=len(draft.classes),
            positive=shorten(draft.positive, 40),
        )
        * (len(draft.classes) > 2),
        t("A text column becomes one 0/1 feature for each of its values but the first in sort order.")
        * any(is_text(table.frame[name]) for name in draft.features),
    )


def show(w: Widgets) -> None:
    t, draft = w.t, intake.draft()
    if draft is None:
        return
    name = draft.request.name
    text.section(t("Pasted table") if name is None else shorten(name))
    if draft.error:
        text.notice(t.join(t.error(draft.error), t("The data loaded before stays in use.")))
        good = intake.last_good()
        same = good and good.request.content is draft.request.content
        st.button(t("Undo this choice") if same else t("Discard this table"), on_click=intake.discard)
    with st.container(key="draft"):
        _reading_menus(w, draft)
        if draft.table:
            _preview(t, draft, draft.table)
            _column_menus(w, draft, draft.table)
        if draft.table and draft.data:
            text.remark(_coding(t, draft, draft.table))
            kept = state.upload()
            if not (kept and kept.data is draft.data and w.e.upload):
                text.notice(t("This table is not in use: the results below are those of other data."))
                st.button(t("Use this table"), type="primary", on_click=intake.use, args=(draft.data,))
