"""What lessons and the drill share: the text beside the scene, and the ways in and out."""

import re
from collections.abc import Callable, Hashable
from dataclasses import replace
from html import escape
from pathlib import Path
from typing import Any

import streamlit as st

from lr_explorer.drawing.scene import Scene
from lr_explorer.experiment import Experiment
from lr_explorer.lessons.lesson import VIEWER_KEYS, afresh
from lr_explorer.panels.verdict import cure
from lr_explorer.panels.wording import translator
from lr_explorer.scenes.packing import packed_scene
from lr_explorer.settings import Settings
from lr_explorer.text.translation import LANGUAGES
from lr_explorer.ui import component, state
from lr_explorer.ui.progress import PICTURES
from lr_explorer.ui.shell import Page
from lr_explorer.ui.widgets import Widgets

STYLE = Path(__file__).with_name("style.css").read_text("utf-8")
# Streamlit keeps a sidebar, empty, once the page has had one.
NO_SIDEBAR = '.stSidebar, [data-testid="stExpandSidebarButton"] { display: none !important; }'


def literal(text: str) -> str:
    """For a widget's label, which reads Markdown."""
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", text)


def heading(title: str, subtitle: str) -> None:
    st.html(f'<div class="lr-lesson-head"><h2>{escape(title)}</h2><p>{escape(subtitle)}</p></div>')


def _paragraphs(text: str) -> str:
    return "".join(f"<p>{escape(each)}</p>" for each in text.split("\n\n") if each)


def prose(text: str) -> None:
    st.html(f'<div class="lr-prose">{_paragraphs(text)}</div>')


def feedback(right: bool, *paragraphs: str) -> None:
    inside = "".join(map(_paragraphs, paragraphs))
    st.html(f'<div class="lr-prose lr-feedback" role="alert" data-right="{int(right)}">{inside}</div>')


def enter(opening: Callable[[Settings], Settings]) -> None:
    """Puts the viewer's own experiment aside until they leave."""
    viewer = state.read()[0]
    st.session_state.setdefault("before-lessons", replace(viewer, lesson="", part=0))
    state.write(opening(viewer))


def leave() -> None:
    viewer = state.read()[0]
    before = st.session_state.pop("before-lessons", afresh(viewer))
    state.write(replace(before, **{key: getattr(viewer, key) for key in VIEWER_KEYS}))


def go(settings: Settings) -> None:
    state.write(settings)
    st.rerun()


def columns(page: Page) -> tuple[Any, Any]:
    """The text and the scene. The text takes the sidebar's place, so that the scene keeps its size."""
    st.html(f"<style>{NO_SIDEBAR}</style>")
    with st.container(key="lesson"):
        words, scene = st.columns([1, 3])
    with words, st.container(horizontal=True, vertical_alignment="center", key="lesson-top"):
        st.button(page.t("All lessons"), on_click=leave)
        Widgets(page.experiment).segments("lang", "Language / 语言", LANGUAGES, label_visibility="collapsed")
    return words, scene


def play(page: Page, e: Experiment, what: Hashable, build: Callable[[], Scene]) -> None:
    t, s = translator(e), e.settings
    if page.ready:
        with page.guard(), PICTURES.in_order():
            packed = packed_scene(("lesson", what), e, build)
            switch = cure(t("Stop presenting") if s.present else t("Present"), present=not s.present)
            component.show(packed, s.step, [switch])
