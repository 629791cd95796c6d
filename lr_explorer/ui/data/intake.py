"""Takes a file or pasted text, and makes it the viewer's data if it can be read."""

import json
from pathlib import Path

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from lr_explorer.data.builtin import UPLOAD
from lr_explorer.data.dataset import Dataset
from lr_explorer.data.tables.draft import Content, Draft, Request, attempt
from lr_explorer.limits import limits
from lr_explorer.settings import OUTDATES
from lr_explorer.text.translation import Translator
from lr_explorer.ui import departure, state
from lr_explorer.ui.progress import Progress

SHAPING = ("standardize", "bias", "degree", "repeat")  # what a start's numbers mean
STYLE = Path(__file__).with_name("style.css").read_text("utf-8")


def draft() -> Draft | None:
    """The file on the page."""
    return st.session_state.get("draft")


def last_good() -> Draft | None:
    return st.session_state.get("good-draft")


def ask(request: Request) -> None:
    """For a widget's callback. The page does the work, where it can show progress."""
    departure.watch()
    st.session_state["request"] = request


def use(data: Dataset) -> None:
    """Edits and a start belong to one table. They wait for it while another, or another reading of it, is in use."""
    now, table = state.read()[0], state.keep(data)
    waiting = st.session_state.setdefault("set-aside", {})
    if now.data == UPLOAD:
        waiting[now.table] = {key: getattr(now, key) for key in (*OUTDATES["table"], *SHAPING)}
    state.change(data=UPLOAD, table=table, **waiting.get(table, {}))


def discard() -> None:
    st.session_state["draft"] = last_good()
    _empty_inputs()


def _empty_inputs() -> None:
    st.session_state["inputs"] = st.session_state.get("inputs", 0) + 1


def _take_file(key: str) -> None:
    file, context = st.session_state.get(key), get_script_run_ctx()
    if file and context:
        ask(Request(Content(file.getvalue()), file.name))
        file.close()
        # Streamlit would keep every file until the session ends.
        context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)  # type: ignore[attr-defined]
        _empty_inputs()


def _take_text(key: str) -> None:
    if (pasted := st.session_state.get(key, "")).strip():
        ask(Request(Content(pasted.encode(errors="replace")), options={"encoding": "utf-8"}))


def inputs(t: Translator) -> None:
    """The uploader's own words are English, so the style sheet puts these in their place."""
    turn, megabytes = st.session_state.get("inputs", 0), limits().megabytes
    words = {
        "choose": t("Choose a file"),
        "drop": t("or drop one here, up to {limit} MB", limit=megabytes),
        "large": t("The file is larger than the limit of {limit} MB.", limit=megabytes),
    }
    variables = "".join(
        f"--lr-{name}: {json.dumps(said, ensure_ascii=False)};" for name, said in words.items()
    )
    st.html(f"<style>{STYLE} .st-key-intake {{ {variables} }}</style>")
    left, right = st.container(key="intake").columns(2)
    left.file_uploader(
        t("Upload a table: CSV, TSV, text, xlsx or xls"),
        key=f"file-{turn}",
        on_change=_take_file,
        args=(f"file-{turn}",),
        max_upload_size=megabytes,
    )
    right.text_area(
        t("Or paste a table"),
        key=f"pasted-{turn}",
        on_change=_take_text,
        args=(f"pasted-{turn}",),
        height=68,
        placeholder=t("One row for each sample. It is read when you leave this box."),
    )


def work(t: Translator) -> None:
    """Carries out what was asked. An error leaves the viewer's data as it was."""
    place, label = st.empty(), t("Reading the table…")
    request: Request | None = st.session_state.get("request")
    if request is None:
        return
    if request.content.is_large:  # a workbook is slow to open, before it has any progress to report
        place.progress(0.0, label)
    made = st.session_state["draft"] = attempt(request, draft(), Progress(place, label))
    if made.data:
        st.session_state["good-draft"] = made
        use(made.data)
    del st.session_state["request"]
    if made.data:
        st.rerun()
    place.empty()
