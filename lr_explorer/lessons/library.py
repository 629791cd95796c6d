"""Lesson files → lessons. A fault is reported with its file and its place in that file."""

import os
import re
import tomllib
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from lr_core import InputError
from lr_explorer.data.builtin import UPLOAD
from lr_explorer.experiment import Experiment
from lr_explorer.lessons import goals
from lr_explorer.lessons.lesson import DRILL, FORMULAS, LETTERS, MOST_PARTS, Lesson, Option, Part, Words
from lr_explorer.scenes.page_catalogue import build_scene, pages_with_scenes
from lr_explorer.settings import KINDS, Settings, read
from lr_explorer.text.translation import LANGUAGES

BUILT_IN = Path(__file__).parent
FOLDER_VARIABLE = "LR_EXPLORER_LESSONS"
FILE_NAME = re.compile(r"(?:\d+-)?([\w-]{1,40})")
SCENE_KEYS = {"page", *KINDS} - {
    "lang",
    "present",
    "conceal",
    "table",
    "lesson",
    "part",
    "puzzle",
    "progress",
}
CONTROLS = (
    "rate",
    "threshold",
    "start",
    "point",
    "standardize",
    "degree",
    "l2",
    "samples",
    "steps",
    "batch",
    "b",
)
_ANY_PART = ("kind", "scene", "until", "only", "controls", "ask", "then")
PART_KEYS = {
    "predict": (*_ANY_PART, "choice", "only_at_first"),
    "derive": (*_ANY_PART, "choice", "only_at_first"),
    "task": (*_ANY_PART, "hint", "at_most", "at_least", "outcome", "answer"),
}
_TOML_TYPES = {str: '"…"', int: "0, 1, 2, …", float: "0.5", bool: "true, false", list: "[…]", dict: "{…}"}


class LessonError(InputError):
    """`place` names the file and the key."""

    place: tuple[str, ...] = ()


def _placed(error: InputError, place: str) -> LessonError:
    placed = LessonError(error.template, **error.values)
    placed.place = (place, *getattr(error, "place", ()))
    return placed


@contextmanager
def _at(place: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise _placed(error, place) from None


def _get(table: dict[str, Any], key: str, kind: type, *default: Any) -> Any:
    if key not in table:
        if not default:
            raise InputError("“{key}” is missing.", key=key)
        return default[0]
    if type(table[key]) not in ((int, float) if kind is float else (kind,)):
        raise InputError("“{key}” must be written like this: {form}", key=key, form=_TOML_TYPES[kind])
    return table[key]


def _among(names: Collection[Any], known: Collection[str]) -> None:
    for name in names:
        if not isinstance(name, str) or name not in known:
            raise InputError(
                "“{name}” is not known here; choose from {names}.",
                name=str(name)[:40],
                names=", ".join(sorted(known)),
            )


def _tables(table: dict[str, Any], key: str, least: int, most: int) -> list[dict[str, Any]]:
    tables = _get(table, key, list)
    if not least <= len(tables) <= most or not all(isinstance(each, dict) for each in tables):
        raise InputError("There must be {least} to {most} “{key}” tables.", key=key, least=least, most=most)
    return tables


def _words(table: dict[str, Any], key: str, needed: bool = True) -> Words:
    if key not in table and not needed:
        return {}
    if not isinstance(words := table.get(key), dict) or not any(words.values()):
        raise InputError("“{key}” needs its text, as {key}.en or {key}.zh.", key=key)
    with _at(key):
        _among(words, LANGUAGES)
        for language in words:
            _among(goals.PLACEHOLDER.findall(_get(words, language, str)), goals.SYMBOLS | goals.MEASURES)
    return {language: text.strip() for language, text in words.items() if text}


def _scene(table: dict[str, Any]) -> dict[str, Any]:
    """Settings are checked as a link's are."""
    scene, values = _get(table, "scene", dict, {}), {}
    with _at("scene"):
        _among(scene, SCENE_KEYS)
        for key, value in scene.items():
            if key == "page":
                _among([value], set(pages_with_scenes()) - {"Home"})
            text = ",".join(map(str, value)) if isinstance(value, list) else str(value)
            values[key] = value if key == "page" else read(key, text)
        if values.get("data") == UPLOAD:
            raise InputError("A lesson cannot use an uploaded table: choose a built-in data set.")
    return values


def _options(table: dict[str, Any]) -> tuple[Option, ...]:
    options = []
    for number, each in enumerate(_tables(table, "choice", 2, len(LETTERS)), 1):
        with _at(f"choice {number}"):
            _among(each, ("text", "why", "right"))
            options.append(
                Option(_words(each, "text"), _words(each, "why"), _get(each, "right", bool, False))
            )
    if sum(option.right for option in options) != 1:
        raise InputError("Exactly one choice must have right = true.")
    return tuple(options)


def _bounds(table: dict[str, Any], key: str) -> dict[str, float]:
    bounds = _get(table, key, dict, {})
    with _at(key):
        _among(bounds, goals.MEASURES)
        return {name: _get(bounds, name, float) for name in bounds}


def _part(table: dict[str, Any], shared: dict[str, Any]) -> Part:
    _among([kind := _get(table, "kind", str)], PART_KEYS)
    _among(table, PART_KEYS[kind])
    _among(controls := _get(table, "controls", list, []), CONTROLS)
    settings = shared | _scene(table)
    part = Part(
        kind=kind,
        page=_get(settings, "page", str),
        settings={key: value for key, value in settings.items() if key not in ("page", "notation")},
        notation=settings.get("notation"),
        until=read("step", str(table["until"])) if "until" in table else None,
        only=_get(table, "only", str, ""),
        only_at_first=_get(table, "only_at_first", str, ""),
        controls=tuple(controls),
        ask=_words(table, "ask"),
        then=_words(table, "then", needed=False),
        hint=_words(table, "hint", needed=False),
        options=() if kind == "task" else _options(table),
        at_most=_bounds(table, "at_most"),
        at_least=_bounds(table, "at_least"),
        outcome=_get(table, "outcome", str, ""),
        answer=_get(table, "answer", str, ""),
    )
    if kind == "task" and bool(part.at_most or part.at_least or part.outcome) == bool(part.answer):
        raise InputError("A task needs either a goal (at_most, at_least or outcome) or an answer.")
    e = Experiment(Settings(**part.settings))
    for key, text in e.drop_misfits().items():
        raise InputError("{key} cannot be “{text}”.", key=key, text=text)
    if part.outcome:
        _among([part.outcome], goals.OUTCOMES)
    if named := [name for name in (part.only, part.only_at_first) if name]:
        _among(named, [panel["id"] for panel in build_scene(part.page, e).panels])
    if part.answer:
        _among([part.answer], goals.blanks_of(e))
    return part


def read_lesson(path: Path) -> Lesson:
    with _at(path.name):
        if not (named := FILE_NAME.fullmatch(path.stem)) or named[1] in (DRILL, FORMULAS):
            raise InputError(
                "Name the file with up to 40 letters, digits and hyphens, and not “drill” or “formulas”."
            )
        try:
            table = tomllib.loads(path.read_text("utf-8-sig"))
        except (OSError, ValueError) as error:
            raise InputError("This cannot be read as TOML in UTF-8: {cause}", cause=str(error)) from None
        _among(table, ("title", "question", "scene", "part"))
        title, question, shared, parts = _words(table, "title"), _words(table, "question"), _scene(table), []
        for number, each in enumerate(_tables(table, "part", 1, MOST_PARTS), 1):
            with _at(f"part {number}"):
                parts.append(_part(each, shared))
        return Lesson(named[1], title, question, tuple(parts))


@dataclass(frozen=True)
class Library:
    lessons: dict[str, Lesson] = field(default_factory=dict)
    faults: list[LessonError] = field(default_factory=list)


def read_library(*folders: Path) -> Library:
    """In the order of the files' names. A later folder's lesson replaces one of the same name."""
    found = Library()
    for folder in folders:
        if not (paths := sorted(folder.glob("[!.]*.toml"))):
            found.faults.append(
                _placed(InputError("This names no folder with .toml files in it."), FOLDER_VARIABLE)
            )
        for path in paths:
            try:
                lesson = read_lesson(path)
                found.lessons[lesson.name] = lesson
            except LessonError as error:
                found.faults.append(error)
    return found


@cache
def library() -> Library:
    own = os.environ.get(FOLDER_VARIABLE)
    return read_library(BUILT_IN, *([Path(own)] if own else []))
