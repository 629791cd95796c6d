"""A lesson, and a viewer's way through it."""

from dataclasses import dataclass, replace
from typing import Any

from lr_explorer.settings import Settings

Words = dict[str, str]  # by language
VIEWER_KEYS = ("lang", "notation", "present", "progress")  # a lesson leaves these as it finds them
LETTERS, PASSED = "abcdef", "x"  # in the progress: the choice that was made, or a task that was done
MOST_PARTS = 15
DRILL, FORMULAS = "drill", "formulas"  # names that no lesson may take


def said(words: Words, language: str) -> str:
    """A teacher's own lesson may be in one language only."""
    return words.get(language) or next(iter(words.values()), "")


def afresh(viewer: Settings, **changes: Any) -> Settings:
    return Settings(**{key: getattr(viewer, key) for key in VIEWER_KEYS} | changes)


def record(viewer: Settings, name: str) -> str:
    """The progress holds one word for each lesson: its name, a dot, and a letter for each part done."""
    return dict(word.partition(".")[::2] for word in viewer.progress).get(name, "")


def recorded(viewer: Settings, name: str, marks: str) -> Settings:
    others = [word for word in viewer.progress if word.partition(".")[0] != name][-99:]
    return replace(viewer, progress=(*others, f"{name}.{marks}") if marks else tuple(others))


@dataclass(frozen=True)
class Option:
    text: Words
    why: Words
    right: bool


@dataclass(frozen=True)
class Part:
    kind: str  # "predict" takes any choice, once; "derive" waits for the right one; "task" is checked
    page: str
    settings: dict[str, Any]
    notation: str | None
    until: int | None  # the last step that may be played
    only: str  # the one panel to show, if not all
    only_at_first: str  # the same, until the learner has chosen
    controls: tuple[str, ...]
    ask: Words
    then: Words
    hint: Words
    options: tuple[Option, ...]
    at_most: dict[str, float]
    at_least: dict[str, float]
    outcome: str
    answer: str

    def displayed(self, settings: Settings) -> Settings:
        """A part's own notation never goes in the URL, so the viewer's comes back after it."""
        return replace(settings, notation=self.notation or settings.notation)


@dataclass(frozen=True)
class Lesson:
    name: str
    title: Words
    question: Words
    parts: tuple[Part, ...]

    def marks(self, viewer: Settings) -> str:
        """The viewer's record, as far as it fits this lesson, which may have been edited since."""
        marks = ""
        for mark, part in zip(record(viewer, self.name), self.parts, strict=False):
            if mark not in (LETTERS[: len(part.options)] or PASSED):
                break
            marks += mark
        return marks

    def finished(self, viewer: Settings) -> bool:
        return len(self.marks(viewer)) == len(self.parts)

    def opening(self, viewer: Settings, number: int = 0) -> Settings:
        """The settings with which a part opens: by default, the first that is not done."""
        number = number or len(self.marks(viewer)) % len(self.parts) + 1
        return afresh(viewer, lesson=self.name, part=number, **self.parts[number - 1].settings)
