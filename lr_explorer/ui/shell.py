"""The frame round every page. There is no st.navigation, because a deep link to a cold server skips app.py."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from time import monotonic, sleep

import streamlit as st

from lr_core import InputError
from lr_explorer import gestures
from lr_explorer.data.builtin import UPLOAD
from lr_explorer.drawing.scene import Spec, action
from lr_explorer.panels.verdict import cure
from lr_explorer.scenes.packing import packed
from lr_explorer.scenes.page_catalogue import PAGES
from lr_explorer.settings import Settings, read
from lr_explorer.text.translation import LANGUAGES, Translator
from lr_explorer.ui import component, share, state, text, threads
from lr_explorer.ui.pages import carried, script
from lr_explorer.ui.progress import PICTURES, Progress
from lr_explorer.ui.widgets import Widgets

threads.tune()

# The picture travels alone: the browser would otherwise redraw the whole page before it.
HEAD_START_SECONDS = 0.035
QUICK_SECONDS = 0.05  # a slower scene is not worth computing on the chance that it will be wanted

HERE = Path(__file__).parent
STYLE = (HERE / "shell.css").read_text("utf-8")
ICON = (HERE / "icon.svg").read_text("utf-8")
PRESENTING = """
.stSidebar, .stAppHeader { display: none !important; }
html { font-size: 18px !important; }
.stMainBlockContainer { padding-top: 0.6rem !important; }
.lr-player { --lr-header: 0 !important; }
"""


class Page:
    """Reads the settings, applies the player's latest gesture, and draws the heading."""

    def __init__(self, name: str) -> None:
        self.name, self.ready, self._linked = name, True, False
        self.gesture = component.take_gesture() or {}
        st.session_state["page"] = name
        try:
            settings, rejected = state.read()
        except InputError as error:
            t = Translator(state.browser_language())
            text.notice(t.error(error))
            st.button(t("Start afresh"), on_click=st.query_params.clear)
            st.stop()
        t = self.t = Translator(settings.lang)
        title, question = t(PAGES[name].title), t(PAGES[name].question)
        tab = title if name == "Home" else f"{title} · LR Explorer"
        st.set_page_config(tab, ICON, layout="wide", initial_sidebar_state=260)
        st.html(f"<style>{STYLE}</style>")
        text.heading(title, question)
        self.progress = Progress(st.empty(), t("Training…"))
        self.notices = st.container()
        self.experiment = state.experiment(settings, self.progress)
        with self.notices:
            self._obey(self.gesture)
            if complaint := st.session_state.pop("complaint", None):
                text.notice(complaint)
            with self.guard():
                rejected |= self.experiment.drop_misfits()
            if rejected:
                text.notice(self._about(rejected))
        if self.settings.present:
            st.html(f"<style>{PRESENTING}</style>")

    @property
    def settings(self) -> Settings:
        return self.experiment.settings

    def _about(self, rejected: dict[str, str]) -> str:
        named = ", ".join(f"{key}={value[:40]}" for key, value in rejected.items())
        sentences = [
            self.t("The link has a bad value, so the default is used in its place: {named}.", named=named)
        ]
        for key, value in rejected.items():
            try:
                read(key, value)
            except InputError as error:
                sentences += [self.t.error(error)] * ("high" in error.values)  # one that gives the range
        return self.t.join(*sentences)

    def _obey(self, gesture: gestures.Gesture) -> None:
        if not gesture or gesture["name"] in ("share", "wake"):
            return
        try:
            self.experiment.drop_misfits()
            settings = gestures.apply(self.experiment, gesture)
        except InputError as error:
            text.notice(self.t.error(error))
            return
        if gesture["name"] == "inspect":
            st.switch_page(script("Computation_Graph"), query_params=settings.to_query())
        if not gesture.get("live"):  # the places that a drag passes through stay out of the browser's history
            state.write(settings)
        self.experiment = state.experiment(settings, self.progress)

    @contextmanager
    def guard(self) -> Iterator[None]:
        """Turns bad input into a sentence and a way back."""
        try:
            yield
        except InputError as error:
            self.ready = False
            with self.notices:
                text.notice(self.t.error(error))
                self._ways_back()
        self.progress.clear()

    def _ways_back(self) -> None:
        t, s = self.t, self.settings
        with st.container(horizontal=True):
            if s.data == UPLOAD and self.experiment.upload is None:
                if self.name != "Data":
                    self.link("Data", t("Upload the table on the Data page"))
            elif s.edits:
                st.button(t("Undo"), type="primary", on_click=state.change, kwargs={"edits": s.edits[:-1]})
                st.button(t("Reset points"), on_click=state.change, kwargs={"edits": ()})
            elif s.degree > 1:
                st.button(
                    t("Go back to degree 1"), type="primary", on_click=state.change, kwargs={"degree": 1}
                )
            fresh = Settings(lang=s.lang, notation=s.notation, progress=s.progress)
            st.button(t("Start afresh"), on_click=state.write, args=(fresh,))

    def link(self, page: str, label: str = "", settings: Settings | None = None) -> None:
        st.page_link(
            script(page),
            label=label or self.t(PAGES[page].title),
            query_params=carried(settings or self.settings),
        )

    def _links(self) -> None:
        """They follow the picture unless it is slow. Until then, player/links.js holds a click on one."""
        if not self._linked:
            self._linked = True
            with st.sidebar, st.container(key="pages"):
                for page in PAGES:
                    self.link(page, self.t("Home") * (page == "Home"))

    def play(self) -> None:
        self.progress.meanwhile = self._links
        if self.ready:
            with self.guard():
                started = monotonic()
                with PICTURES.in_order():
                    component.show(packed(self.name, self.experiment), self.settings.step, self._menu())
                quick = monotonic() - started < QUICK_SECONDS
                sleep(HEAD_START_SECONDS)
                component.send_ahead(self._neighbours() if quick else {})
        self._links()
        if self.ready and self.gesture.get("name") == "share":
            share.dialog(self.name, state.experiment(replace(self.settings, step=self.gesture["step"])))

    def _neighbours(self) -> dict[str, str]:
        """The scenes for a slider's next stops, which the player can then show without waiting."""
        scenes = {}
        for value in self.gesture.get("ahead", [])[:2]:
            with suppress(InputError):
                settings = gestures.apply(self.experiment, self.gesture | {"value": value})
                scenes[f"{self.gesture['name']}={value}"] = packed(self.name, state.experiment(settings))
        return scenes

    def _menu(self) -> list[Spec]:
        t, s = self.t, self.settings
        if self.name == "Home" and not s.present:
            return []
        if not s.present:
            return [action(t("Share"), "share"), cure(t("Present"), present=True)]
        hiding = cure(t("Show answers") if s.conceal else t("Hide answers"), conceal=not s.conceal)
        return [hiding, cure(t("Stop presenting"), present=False, conceal=False)]

    @contextmanager
    def sidebar(self) -> Iterator[Widgets]:
        """The links to the pages, then the page's own controls, then those that every page has."""
        widgets, t = Widgets(self.experiment, self.ready), self.t
        self._links()
        with st.sidebar:
            widgets.segments("lang", "Language / 语言", LANGUAGES, label_visibility="collapsed")
            yield widgets
            with widgets.fold("notation", t("Notation")) as shown:
                if shown:
                    names = {
                        "cost": t("Cost: w, b, α, the mean"),
                        "likelihood": t("Likelihood: θ, η, the sum"),
                    }
                    widgets.radio("notation", t("Notation"), names, label_visibility="collapsed")
            with widgets.fold("open", t("Open a saved experiment")) as shown:
                if shown:
                    share.opener(t)
