"""One part of a lesson: a choice to commit to, or a task to do."""

from dataclasses import replace

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from lr_core import InputError
from lr_explorer.experiment import Experiment
from lr_explorer.lessons import goals
from lr_explorer.lessons.lesson import LETTERS, PASSED, Lesson, Part, recorded
from lr_explorer.lessons.part_scene import part_scene
from lr_explorer.lessons.replies import BY_HAND, typed_number
from lr_explorer.panels.view import listed_parameters
from lr_explorer.panels.wording import notation_of, parameter_names
from lr_explorer.scenes.newton_curve import CURVES
from lr_explorer.settings import Settings
from lr_explorer.ui import controls, state, text
from lr_explorer.ui.lessons import frame
from lr_explorer.ui.shell import Page
from lr_explorer.ui.widgets import Widgets


def _controls(w: Widgets, part: Part) -> None:
    """The rate and the threshold have sliders in the scene itself."""
    t, s, e = w.t, w.s, w.e
    boxes = {
        "degree": (t("Polynomial degree"), 1),
        "l2": (t("L2 penalty λ"), 0.01),
        "samples": (t("Samples"), 100),
        "steps": (t("Steps"), 100),
        "batch": (t("Batch size"), 1),
        "b": (notation_of(e).bias, 0.1),
    }
    for name in part.controls:
        if name in boxes:
            w.number(name, boxes[name][0], step=boxes[name][1])
        elif name == "standardize":
            controls.standardize(w)
        elif name == "start" and w.ready:
            w.numbers(
                "start",
                {j: t("Start: {name}", name=parameter_names(e)[j]) for j in listed_parameters(e)},
                e.start,
            )
        elif name == "point":
            w.numbers("point", {0: t("Start: {name}", name="θ")}, s.point or [CURVES[s.curve].start])


class PartView:
    """`e` is the scene as it stands, and `opening` the scene that the part's text describes."""

    def __init__(self, page: Page, lesson: Lesson, following: Lesson | None) -> None:
        self.page, self.lesson, self.following, self.t, self.s = (
            page,
            lesson,
            following,
            page.t,
            page.settings,
        )
        self.number, self.marks = self.s.part, lesson.marks(self.s)
        self.part, self.mark = lesson.parts[self.number - 1], self.marks[self.number - 1 : self.number]
        self.start = lesson.opening(self.s, self.number)
        self.e, self.opening = self._experiment(self.s), self._experiment(self.start)

    def _experiment(self, settings: Settings) -> Experiment:
        return state.experiment(self.part.displayed(settings), self.page.progress)

    def _text(self, words: dict[str, str]) -> str:
        return goals.worded(words, self.opening)

    def show(self) -> None:
        t, part, waiting = self.t, self.part, bool(self.part.options) and not self.mark
        words, scene = frame.columns(self.page)
        with scene:
            frame.play(self.page, self.e, bool(self.mark), lambda: part_scene(part, self.e, bool(self.mark)))
        with words:
            kind = {"predict": t("Predict"), "derive": t("Derive"), "task": t("Your turn")}[part.kind]
            place = t(
                "Part {number} of {count}: {kind}",
                number=self.number,
                count=len(self.lesson.parts),
                kind=kind,
            )
            frame.heading(self._text(self.lesson.question), place)
            frame.prose(self._text(part.ask))
            with st.container():
                if self.mark:
                    self._explain()
            with st.container():
                if not waiting:
                    _controls(Widgets(self.e, self.page.ready), part)
            # One form and one button serve every state, so that the keyboard's focus stays where it is.
            with st.form("answer", border=False), self.page.guard():
                asked, told = st.container(), st.container()
                if self.mark:
                    self._go_on()
                else:
                    (self._choose if part.options else self._task)(asked, told)
            if waiting and part.kind == "predict":
                text.remark(t("The scene plays once you have committed to an answer."))
            self._ways()

    def _submitted(self, label: str) -> bool:
        return st.form_submit_button(label, type="primary", key="lesson-go")

    def _pass(self, mark: str) -> None:
        frame.go(recorded(self.s, self.lesson.name, self.marks + mark))

    def _choose(self, asked: DeltaGenerator, told: DeltaGenerator) -> None:
        t, part = self.t, self.part
        labels = [frame.literal(self._text(option.text)) for option in part.options]
        key = f"choice-{self.lesson.name}-{self.number}-{self.s.lang}"
        chosen = asked.radio(
            t("Your answer"), range(len(labels)), None, labels.__getitem__, key, label_visibility="collapsed"
        )
        if not self._submitted(t("Commit to it") if part.kind == "predict" else t("Check")):
            return
        with told:
            if chosen is None:
                frame.feedback(False, t("Choose an answer first."))
            elif part.kind == "predict" or part.options[chosen].right:
                self._pass(LETTERS[chosen])
            else:
                frame.feedback(False, t.join(t("Not yet."), self._text(part.options[chosen].why)))

    def _task(self, asked: DeltaGenerator, told: DeltaGenerator) -> None:
        t = self.t
        key = f"typed-{self.lesson.name}-{self.number}"
        typed = asked.text_input(t("Your answer"), key=key, autocomplete="off") if self.part.answer else ""
        if self._submitted(t("Check")):
            try:
                fault = self._fault(typed)
            except InputError as error:
                fault = t.error(error)
            if not fault:
                self._pass(PASSED)
            with told:
                frame.feedback(False, fault)

    def _fault(self, typed: str) -> str:
        t, part = self.t, self.part
        if goals.changed_what_is_fixed(part, self.start, self.s):
            return t("You have changed something that this task keeps fixed. Press “Reset the scene”.")
        if part.answer:
            slip = goals.blanks_of(self.e)[part.answer].judge(typed_number(typed))
            return t.join(t(BY_HAND[slip]), goals.worded(part.hint, self.e)) if slip else ""
        return "" if goals.met(part, self.e) else t.join(t("Not yet."), goals.worded(part.hint, self.e))

    def _explain(self) -> None:
        t, part = self.t, self.part
        if part.options:
            chosen = part.options[LETTERS.index(self.mark)]
            right = next(option for option in part.options if option.right)
            lines = [t("You chose: {choice}", choice=self._text(chosen.text))]
            lines.append(t.join(t("Right.") if chosen.right else t("Not so."), self._text(chosen.why)))
            if not chosen.right:
                lines += [t("The answer: {choice}", choice=self._text(right.text)), self._text(right.why)]
            frame.feedback(chosen.right, *lines)
        else:
            frame.feedback(True, t("Done."))
        frame.prose(self._text(part.then))

    def _go_on(self) -> None:
        t = self.t
        if self.number < len(self.lesson.parts):
            if self._submitted(t("Next")):
                frame.go(self.lesson.opening(self.s, self.number + 1))
        elif self.following:
            if self._submitted(t("Next lesson")):
                frame.go(self.following.opening(self.s))
        elif self._submitted(t("Finish")):
            frame.leave()
            st.rerun()

    def _ways(self) -> None:
        t, lesson = self.t, self.lesson
        ways = {
            t("Back"): self.number > 1 and lesson.opening(self.s, self.number - 1),
            t("Reset the scene"): replace(self.s, step=self.start.step) != self.start and self.start,
            t("Start over"): bool(self.marks) and lesson.opening(recorded(self.s, lesson.name, "")),
        }
        with st.container(horizontal=True, key="lesson-ways"):
            for label, settings in ways.items():
                if settings:
                    st.button(label, type="tertiary", on_click=state.write, args=(settings,))


def show(page: Page, lesson: Lesson, following: Lesson | None) -> None:
    """A link that names no part, or one that the viewer has not reached, opens the first that is not done."""
    s = page.settings
    if not 1 <= s.part <= min(len(lesson.marks(s)) + 1, len(lesson.parts)):
        frame.go(lesson.opening(s))
    PartView(page, lesson, following).show()
