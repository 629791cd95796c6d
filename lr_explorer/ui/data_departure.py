"""Frees an upload once its viewer has gone.

Streamlit keeps a disconnected session for server.disconnectedSessionTTL, but drops it only when another one
disconnects, so on a quiet server it stays for ever. This uses private parts of Streamlit's runtime, which
tests/browser/test_privacy.py holds.
"""

import gc
from asyncio import get_running_loop
from contextlib import suppress

import streamlit as st
from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx

EVERY_SECONDS = 2


def watch() -> None:
    """Call this before the session is given anything of the viewer's."""
    context = get_script_run_ctx()
    if context and runtime.exists() and not st.session_state.get("watched"):
        st.session_state["watched"] = True
        runtime.get_instance()._get_async_objs().eventloop.call_soon_threadsafe(_check, context.session_id)


def _check(session: str) -> None:
    server, loop = runtime.get_instance(), get_running_loop()
    if server._session_mgr.get_session_info(session):  # connected, or still allowed to come back
        loop.call_later(EVERY_SECONDS, _check, session)
        return
    with suppress(KeyError):  # an expired session is removed, and then reported as missing
        server._session_mgr._session_storage.delete(session)  # type: ignore[attr-defined]
    server.uploaded_file_mgr.remove_session_files(session)
    server.media_file_mgr.clear_session_refs(session)
    server.media_file_mgr.remove_orphaned_files()
    loop.call_later(EVERY_SECONDS, _collect)


def _collect() -> None:
    """A download is deleted by the second sweep that finds it unused, and widgets' callbacks form cycles."""
    runtime.get_instance().media_file_mgr.remove_orphaned_files()
    gc.collect()
