import streamlit as st

from lr_explorer.ui import controls
from lr_explorer.ui.data import intake, preview, results
from lr_explorer.ui.shell import Page
from lr_explorer.ui.widgets import Widgets

page = Page("Data")
t, main = page.t, Widgets(page.experiment, page.ready)
intake.inputs(t)
intake.work(t)
with st.container(gap="xsmall"):
    preview.show(main)
with page.sidebar() as w:
    controls.data(w)
    w.toggle("standardize", t("Standardise the features"))
    controls.more(w)
if page.ready:
    results.onward(page)
    with page.guard(), st.container(gap="xsmall"):
        results.coefficients(page.experiment)
with st.container(key="roc"):
    page.play()
if page.ready:
    results.takeaways(main)
