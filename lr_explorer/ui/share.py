"""Keeping and sharing: the link, the saved experiment and the offline page."""

from urllib.parse import urlencode

import streamlit as st

from lr_core import InputError
from lr_explorer.data.builtin import UPLOAD
from lr_explorer.experiment import Experiment
from lr_explorer.export import saved
from lr_explorer.export.offline_page import standalone
from lr_explorer.panels.wording import translator
from lr_explorer.scenes.packing import packed
from lr_explorer.text.translation import Translator
from lr_explorer.ui import departure, state, text
from lr_explorer.ui.pages import script


def dialog(scene: str, e: Experiment) -> None:
    t, s = translator(e), e.settings

    def body() -> None:
        text.remark(t("This link holds the page, every setting, the edited points and the step."))
        st.code(f"{st.context.url}?{urlencode(s.to_query(), safe=',~')}", language=None, wrap_lines=True)
        if s.data == UPLOAD:
            text.notice(t("Your table does not travel in a link. To pass it on, save the experiment."))
        name = f"lr-explorer-{scene.lower()}"
        st.download_button(
            t("Save the experiment, with its data (JSON)"),
            lambda: saved.dumps(saved.Saved(scene, s, e.source)),
            f"{name}.json",
            "application/json",
            on_click="ignore",
        )
        st.download_button(
            t("Download this scene to play offline (HTML)"),
            lambda: standalone(packed(scene, e), s.step),
            f"{name}.html",
            "text/html",
            on_click="ignore",
        )
        text.remark(t("To save one figure as an image, use the arrow in its corner."))

    st.dialog(t("Share"), width="medium")(body)()


def opener(t: Translator) -> None:
    turn = st.session_state.get("opened", 0)
    file = st.file_uploader(t("A file saved with Share"), "json", key=f"saved-{turn}")
    if file is None:
        return
    departure.watch()
    try:
        opened = saved.loads(file.getvalue())
    except InputError as error:
        text.notice(t.error(error))
        return
    if opened.settings.data == UPLOAD:
        state.keep(opened.data)
    st.session_state["opened"] = turn + 1  # a new, empty uploader
    st.switch_page(script(opened.page), query_params=opened.settings.to_query())
