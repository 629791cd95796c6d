from itertools import pairwise

import streamlit as st

from lr_explorer.lessons.lesson import DRILL, FORMULAS
from lr_explorer.lessons.library import library
from lr_explorer.ui import component
from lr_explorer.ui.lessons import drill, frame, index, part
from lr_explorer.ui.shell import Page

page = Page("Lessons")
st.html(f"<style>{frame.STYLE}</style>")
name, lessons = page.settings.lesson, library().lessons
if name in lessons:
    following = dict(pairwise(lessons)).get(name, "")
    part.show(page, lessons[name], lessons.get(following))
elif name == DRILL:
    drill.show(page)
else:
    if name == FORMULAS:
        index.sheet(page)
    else:
        index.index(page, library())
    with page.sidebar():
        pass
    component.preload()
