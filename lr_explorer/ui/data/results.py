"""The fitted model's numbers, and the ways to take them away."""

from collections.abc import Callable

import streamlit as st

from lr_explorer.data.builtin import CATALOGUE
from lr_explorer.experiment import Experiment
from lr_explorer.experiment.fitted import model_of
from lr_explorer.export import downloads
from lr_explorer.export.scripts import both_scripts
from lr_explorer.panels import report
from lr_explorer.panels.wording import cost_scale, parameter_names, translator
from lr_explorer.scenes.page_catalogue import PAGES
from lr_explorer.text.translation import Translator
from lr_explorer.ui import state, text
from lr_explorer.ui.shell import Page
from lr_explorer.ui.widgets import Widgets


def onward(page: Page) -> None:
    with st.container(key="onward", horizontal=True, vertical_alignment="center"):
        st.markdown(page.t("Watch it train:"), width="content")
        for name, entry in PAGES.items():
            if entry.trains_on_data:
                page.link(name)


def coefficients(e: Experiment) -> None:
    t, entry, lines = translator(e), CATALOGUE.get(e.settings.data), report.lines(e)
    text.section(t("Results: {data}", data=t(entry.title)) if entry else t("Results for your table"))
    text.remark(report.description(e))
    for warning in report.warnings(e):
        text.notice(warning)
    rows = ([line.name, *line.cells, *filter(None, [line.reason])] for line in lines)
    text.grid("coefficients", t("Coefficients"), report.headings(e), rows)
    odds = t("An odds ratio is the factor by which one more unit of a feature multiplies the odds.")
    text.remark(t.join(odds, report.differences(e)))


def _download(label: str, name: str, build: Callable[[], bytes | str]) -> None:
    """`build` runs on a click, and not before."""
    kind = "text/csv" if name.endswith(".csv") else "text/x-python"
    st.download_button(label, build, name, kind, on_click="ignore")


def _predictions(e: Experiment) -> bytes:
    data = report.named_data(e)
    return downloads.predictions_csv(data, model_of(e).predict_proba(data.X), e.settings.threshold)


def _iterates(e: Experiment) -> bytes:
    trace = e.run.trace
    return downloads.iterates_csv(parameter_names(e), trace.thetas, trace.values * cost_scale(e))


def _against_defaults(t: Translator) -> str:
    return t.join(
        t(
            "By default scikit-learn adds a penalty: its C = 1 is λ = 1/m here, on weights that are not "
            "standardised. It also stops at a loose tolerance, or after 100 iterations."
        ),
        t("The call below sets C = 1/(m·λ) and a tight tolerance, so it gives these coefficients."),
        t("With no penalty, R's glm and statsmodels agree with this page as they are."),
    )


def takeaways(w: Widgets) -> None:
    t = w.t
    e = state.experiment(w.s)  # with no progress bar, since a download is built after the page has run
    by_numpy, by_sklearn = both_scripts(w.e)
    text.section(t("Downloads"))
    with st.container(horizontal=True):
        _download(t("Predictions"), "predictions.csv", lambda: _predictions(e))
        _download(t("Iterates"), "iterates.csv", lambda: _iterates(e))
        _download(t("Coded data"), "data.csv", lambda: downloads.dataset_csv(e.problem.data))
        _download(t("NumPy script"), "fit_numpy.py", lambda: by_numpy)
        _download(t("scikit-learn script"), "fit_sklearn.py", lambda: by_sklearn)
    text.remark(
        t.join(
            t("The predictions are this fit's, at the threshold {threshold:g}.", threshold=w.s.threshold),
            t("The iterates are those of the run on the Descent page, in that run's units."),
            t("Each script reads the coded data, data.csv, and prints the coefficients above."),
            t("Where a coefficient is not determined, a script prints an arbitrary number.")
            * any(line.reason for line in report.lines(w.e)),
        )
    )
    with w.fold("numpy", t("The same fit in NumPy")) as shown:
        if shown:
            st.code(by_numpy)
    with w.fold("sklearn", t("The same fit in scikit-learn, and why its defaults differ")) as shown:
        if shown:
            text.remark(_against_defaults(t))
            st.code(by_sklearn)
