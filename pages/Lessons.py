from itertools import pairwise

import streamlit as st

from lr_explorer.lessons.model import DRILL, FORMULAS
from lr_explorer.lessons.reader import library
from lr_explorer.ui import lesson_drill, lesson_frame, lesson_index, lesson_part
from lr_explorer.ui.shell import Page

page = Page("Lessons")
st.html(f"<style>{lesson_frame.STYLE}</style>")
name, lessons = page.settings.lesson, library().lessons
if name in lessons:
    following = dict(pairwise(lessons)).get(name, "")
    lesson_part.show(page, lessons[name], lessons.get(following))
elif name == DRILL:
    lesson_drill.show(page)
else:
    if name == FORMULAS:
        lesson_index.sheet(page)
    else:
        lesson_index.index(page, library())
    with page.sidebar():
        pass
