"""The list of lessons, and the formula sheet."""

import streamlit as st

from lr_explorer.lessons import formulas, homework
from lr_explorer.lessons.goals import worded
from lr_explorer.lessons.lesson import FORMULAS, afresh
from lr_explorer.lessons.library import Library
from lr_explorer.ui import state, text
from lr_explorer.ui.lessons import drill, frame
from lr_explorer.ui.pages import script
from lr_explorer.ui.shell import Page


def index(page: Page, library: Library) -> None:
    t, s, lessons = page.t, page.settings, library.lessons.values()
    for fault in library.faults:
        place = " › ".join(fault.place)
        text.notice(t("A lesson is left out. In {place}: {cause}", place=place, cause=t.error(fault)))
    if s.lesson:
        text.notice(t("There is no lesson called “{name}”.", name=s.lesson))
    done = sum(lesson.finished(s) for lesson in lessons)
    text.remark(
        t(
            "Each takes about five minutes, and you have finished {done} of {count}. Your progress is "
            "kept in this page's address: bookmark it to carry on later.",
            done=done,
            count=len(lessons),
        )
    )
    with st.container(key="lesson-cards", horizontal=True):
        for number, lesson in enumerate(lessons, 1):
            e, marks = state.experiment(lesson.opening(s, 1)), lesson.marks(s)
            with st.container(border=True, gap=None, width=300):
                label = frame.literal(f"{number}. {worded(lesson.title, e)}")
                st.button(
                    label,
                    f"open-{lesson.name}",
                    on_click=frame.enter,
                    args=(lesson.opening,),
                    type="tertiary",
                )
                frame.prose(worded(lesson.question, e))
                if marks:
                    so_far = t("{done} of {count} parts done", done=len(marks), count=len(lesson.parts))
                    text.remark(t("Finished") if lesson.finished(s) else so_far)
    with st.container(horizontal=True, key="lesson-extras"):
        st.button(t("Drill: fill in a graph"), on_click=frame.enter, args=(drill.opening,))
        st.button(t("Formula sheet"), on_click=state.change, kwargs={"lesson": FORMULAS})
        st.download_button(
            t("Notebook: write descent yourself"),
            lambda: homework.notebook(t),
            "lr-explorer-descent.ipynb",
            "application/x-ipynb+json",
            on_click="ignore",
        )


def sheet(page: Page) -> None:
    t = page.t
    st.button(t("All lessons"), on_click=state.change, kwargs={"lesson": ""})
    frame.heading(
        t("Formula sheet"), t("Each name opens the scene that shows its formula with numbers in it.")
    )
    with st.container(key="lesson-formulas", gap=None):
        heads = t("Cost: w, b, α, the mean"), t("Likelihood: θ, η, the sum")
        for column, head in zip(st.columns([3, 4, 4])[1:], heads, strict=True):
            column.markdown(f"**{head}**")
        for formula in formulas.FORMULAS:
            link, *sides = st.columns([3, 4, 4], vertical_alignment="center")
            with link:
                settings = afresh(page.settings, **formula.settings)
                st.page_link(script(formula.page), label=t(formula.title), query_params=settings.to_query())
            for side, lines in zip(sides, (formula.cost, formula.likelihood), strict=True):
                side.latex(r"\begin{aligned}&" + r"\\&".join(lines) + r"\end{aligned}", width="content")
