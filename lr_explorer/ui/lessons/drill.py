"""The drill: one blank at a time, so that a slip is caught where it is made."""

import random
from dataclasses import replace

import streamlit as st

from lr_core import InputError
from lr_core.exercises.by_hand import Puzzle
from lr_explorer.experiment import Experiment
from lr_explorer.lessons.lesson import DRILL, afresh, record, recorded
from lr_explorer.lessons.replies import BY_HAND, typed_number
from lr_explorer.panels.wording import notation_of, translator
from lr_explorer.scenes.drill_graph import drill_scene
from lr_explorer.settings import Settings
from lr_explorer.text.formatting import brief
from lr_explorer.ui import state
from lr_explorer.ui.lessons import frame
from lr_explorer.ui.shell import Page


def opening(viewer: Settings) -> Settings:
    return afresh(viewer, lesson=DRILL, part=1, puzzle=random.randrange(10**6))


def solved(viewer: Settings) -> int:
    count = record(viewer, DRILL)[:6]
    return int(count) if count.isdecimal() else 0


def _question(e: Experiment, puzzle: Puzzle, name: str) -> tuple[str, str]:
    """The symbol of what is wanted, and the question."""
    t, n = translator(e), notation_of(e)
    w1, w2, b = n.parameters(2, True)
    if name == "batch":
        first, second = map(brief, puzzle.others)
        return f"∂{n.cost}/∂{w1}", t(
            "Two more samples have gradients of {first} and {second} for {weight}. What is the gradient of "
            "{cost} for {weight}, over all three samples?",
            first=first,
            second=second,
            weight=w1,
            cost=n.cost,
        )
    if name == "update":
        return w1, t(
            "That gradient is {gradient}. Take one step of descent with {symbol} = {rate}. "
            "What is the new {weight}?",
            gradient=brief(puzzle.blanks(n.summed)["batch"].answer, 4),
            symbol=n.rate,
            rate=brief(puzzle.rate),
            weight=w1,
        )
    symbols = {"z": "z", "a": n.prediction, "L": n.loss, "w1": w1, "w2": w2, "b": b}
    if name in symbols:
        return symbols[name], t("Forward: work out {name}, to two decimal places.", name=symbols[name])
    symbol = n.derivative(symbols[name[1:]], n.loss)
    return symbol, t("Backward: work out {name}, to two decimal places.", name=symbol)


def show(page: Page) -> None:
    t, s, e = page.t, page.settings, page.experiment
    puzzle = Puzzle.draw(s.puzzle)
    blanks = list(puzzle.blanks(notation_of(e).summed).items())
    if not 1 <= s.part <= len(blanks) + 1:
        frame.go(opening(s))
    words, scene = frame.columns(page)
    with scene:
        frame.play(page, e, DRILL, lambda: drill_scene(e))
    with words:
        if s.part > len(blanks):
            frame.heading(t("Drill"), t("Graphs finished: {count}", count=solved(s)))
            frame.feedback(True, t("Done: forward, backward and one step of descent."))
            st.button(t("New numbers"), type="primary", on_click=frame.enter, args=(opening,))
            return
        name, blank = blanks[s.part - 1]
        symbol, question = _question(e, puzzle, name)
        frame.heading(t("Drill"), t("Blank {number} of {count}", number=s.part, count=len(blanks)))
        frame.prose(question)
        with st.form("blank", border=False, clear_on_submit=True):
            typed, told = st.text_input(symbol, key="blank-typed", autocomplete="off"), st.container()
            submitted = st.form_submit_button(t("Check"), type="primary", key="lesson-go")
        after = replace(s, part=s.part + 1, step=s.part)
        with st.container(horizontal=True, key="lesson-ways"):
            if s.part < len(blanks):
                st.button(t("Show me"), type="tertiary", on_click=state.write, args=(after,))
            st.button(t("New numbers"), type="tertiary", on_click=frame.enter, args=(opening,))
        with told:
            if st.session_state.pop("blank-right", False):
                frame.feedback(True, t("Right."))
            if not submitted:
                return
            try:
                given = typed_number(typed)
            except InputError as error:
                frame.feedback(False, t.error(error))
                return
            if slip := blank.judge(given):
                frame.feedback(False, f"{symbol} ≠ {brief(given, 6)}", t(BY_HAND[slip]))
                return
        st.session_state["blank-right"] = s.part < len(blanks)
        frame.go(after if s.part < len(blanks) else recorded(after, DRILL, str(solved(s) + 1)))
