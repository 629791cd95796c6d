"""Frees an upload once its viewer has gone.

Streamlit keeps a disconnected session for server.disconnectedSessionTTL, but drops it only when another one
disconnects, and its event loop still refers to the last one that it served. So the session is emptied here.
That takes private parts of Streamlit's runtime, which tests/browser/test_privacy.py holds.
"""

import gc
from asyncio import get_running_loop

import streamlit as st
from streamlit import runtime
from streamlit.runtime.app_session import AppSession
from streamlit.runtime.scriptrunner import get_script_run_ctx

EVERY_SECONDS = 2


def watch() -> None:
    """Call this before the session is given anything of the viewer's."""
    context = get_script_run_ctx()
    if not context or not runtime.exists() or st.session_state.get("watched"):
        return
    server = runtime.get_instance()
    if found := server._session_mgr.get_session_info(context.session_id):
        st.session_state["watched"] = True
        server._get_async_objs().eventloop.call_soon_threadsafe(_check, found.session)


def _check(session: AppSession) -> None:
    loop = get_running_loop()
    if runtime.get_instance()._session_mgr.get_session_info(session.id):  # connected, or may yet come back
        loop.call_later(EVERY_SECONDS, _check, session)
        return
    session.shutdown()  # lets go of uploaded files and downloads
    session.session_state.__init__()  # type: ignore[misc]  # `clear` would leave the widgets' options
    session._client_state.Clear()  # pasted text
    session.flush_browser_queue()
    loop.call_later(EVERY_SECONDS, _collect)


def _collect() -> None:
    """A download is deleted by the second sweep that finds it unused, and a page's variables form cycles."""
    runtime.get_instance().media_file_mgr.remove_orphaned_files()
    gc.collect()
