"""The URL is the state. Only an uploaded table lives on the server, in its viewer's session."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import streamlit as st

from lr_explorer.data.builtin import UPLOAD
from lr_explorer.data.dataset import Dataset
from lr_explorer.data.fingerprint import table_id
from lr_explorer.experiment import Experiment
from lr_explorer.experiment.cache import Cache
from lr_explorer.settings import Settings
from lr_explorer.ui import departure

SHARED = Cache(96 * 2**20)  # results from built-in data, for all viewers


@dataclass(frozen=True, eq=False)
class Upload:
    data: Dataset
    table: str
    cache: Cache  # nothing made from an upload goes in the shared one


def browser_language() -> str:
    return "zh" if (st.context.locale or "").lower().startswith("zh") else "en"


def read() -> tuple[Settings, dict[str, str]]:
    return Settings.from_query({"lang": browser_language()} | st.query_params.to_dict())


def write(settings: Settings) -> None:
    st.query_params.from_dict(settings.to_query())


def change(**changes: Any) -> None:
    """For a widget's callback."""
    write(read()[0].change(**changes))


def complain(text: str) -> None:
    """For a widget's callback: the page shows this once."""
    st.session_state["complaint"] = text


def upload() -> Upload | None:
    return st.session_state.get("upload")


def keep(data: Dataset) -> str:
    """Makes this the viewer's table, and returns the name by which settings refer to it."""
    departure.watch()
    kept = upload()
    if not kept or kept.data is not data:
        rows, features = data.X.shape
        # Room for one problem, as `weigh` counts it, and its runs: less would build it again at every rerun.
        cache = Cache(16 * 2**20 + 20 * rows * (features + 4))
        kept = st.session_state["upload"] = Upload(data, table_id(data), cache)
    return kept.table


def experiment(settings: Settings, progress: Callable[[int, int], None] | None = None) -> Experiment:
    """A link to another table gets no data at all, never this viewer's in its place."""
    kept = upload()
    if settings.data == UPLOAD and kept and kept.table == settings.table:
        return Experiment(settings, kept.data, kept.cache, progress)
    return Experiment(settings, None, SHARED, progress)
