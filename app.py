"""Home: what this is, a run already playing, and the way into each page."""

import streamlit as st

from lr_explorer.scenes.page_catalogue import PAGES
from lr_explorer.ui import controls, text
from lr_explorer.ui.shell import Page

page = Page("Home")
t = page.t
text.remark(
    t(
        "The weights roll down the cost, and the same weights draw a line between two classes. "
        "Each page shows this run from another side."
    )
)
with st.container(key="home-run"):
    page.play()
with st.container(key="doors", horizontal=True):
    for name, entry in PAGES.items():
        if name != "Home":
            with st.container(border=True, gap=None, width=240):
                page.link(name)
                text.remark(t(entry.question))
with page.sidebar() as w:
    controls.data(w)
    with w.fold("failures", t("Ways to fail")) as shown:
        if shown:
            controls.failures(w)
