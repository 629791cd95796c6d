import streamlit as st

from lr_explorer.ui import controls, data_intake, data_preview, data_results
from lr_explorer.ui.shell import Page
from lr_explorer.ui.widgets import Widgets

page = Page("Data")
t, main = page.t, Widgets(page.experiment, page.ready)
data_intake.inputs(t)
data_intake.work(t)
with st.container(gap="xsmall"):
    data_preview.show(main)
with page.sidebar() as w:
    controls.data(w)
    w.toggle("standardize", t("Standardise the features"))
    controls.more(w)
if page.ready:
    data_results.onward(page)
    with page.guard(), st.container(gap="xsmall"):
        data_results.coefficients(page.experiment)
with st.container(key="roc"):
    page.play()
if page.ready:
    data_results.takeaways(main)
