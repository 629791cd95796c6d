"""Streamlit widgets tied to settings: each shows the URL's value, and writes a stable id back to it."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import streamlit as st

from lr_core import InputError
from lr_explorer.data.fingerprint import fingerprint
from lr_explorer.experiment import Experiment
from lr_explorer.panels.wording import translator
from lr_explorer.settings import KINDS, read
from lr_explorer.settings.kinds import Number
from lr_explorer.text.translation import Translator
from lr_explorer.ui import state

Changes = Callable[[Any], dict[str, Any]]  # from a widget's new value to the settings that it changes
CURRENT = object()


def _commit(changes: Callable[[], dict[str, Any]], t: Translator) -> None:
    try:
        state.change(**changes())
    except InputError as error:
        state.complain(t.error(error))


class Widgets:
    """`ready` is false where the settings make no problem to solve, so that only they themselves can be read."""

    def __init__(self, experiment: Experiment, ready: bool = True) -> None:
        self.e, self.s, self.t, self.ready = experiment, experiment.settings, translator(experiment), ready
        self.page = st.session_state["page"]

    def _tie(self, name: str, value: Any, changes: Changes | None, labels: object = None) -> dict[str, Any]:
        """A widget keeps its option's label, and Streamlit starts it anew on each page: so each is in its key."""
        key = f"{name}-{fingerprint(labels, self.page)}"
        value = getattr(self.s, name) if value is CURRENT else value
        if key not in st.session_state or st.session_state[key] != value:
            st.session_state[key] = value

        def changed() -> dict[str, Any]:
            new = st.session_state[key]
            return {} if new is None else changes(new) if changes else {name: new}

        return {"key": key, "on_change": _commit, "args": (changed, self.t)}

    def button(self, label: str, changes: Callable[[], dict[str, Any]]) -> None:
        st.button(label, on_click=_commit, args=(changes, self.t))

    def _options(
        self, name: str, options: Mapping[Any, str], value: Any, changes: Changes | None
    ) -> dict[str, Any]:
        return {
            "options": list(options),
            "format_func": options.get,
            **self._tie(name, value, changes, options),
        }

    def select(
        self,
        name: str,
        label: str,
        options: Mapping[Any, str],
        value: Any = CURRENT,
        changes: Changes | None = None,
    ) -> None:
        """The one chooser whose options may be users' text: the others read Markdown."""
        st.selectbox(label, **self._options(name, options, value, changes))

    def several(
        self, name: str, label: str, options: Mapping[Any, str], value: list[Any], changes: Changes
    ) -> None:
        st.multiselect(label, **self._options(name, options, value, changes))

    def segments(
        self,
        name: str,
        label: str,
        options: Mapping[Any, str],
        value: Any = CURRENT,
        changes: Changes | None = None,
        **more: Any,
    ) -> None:
        st.segmented_control(
            label, required=True, width="stretch", **self._options(name, options, value, changes), **more
        )

    def radio(self, name: str, label: str, options: Mapping[Any, str], **more: Any) -> None:
        st.radio(label, **self._options(name, options, CURRENT, None), **more)

    def toggle(self, name: str, label: str, inverted: bool = False) -> None:
        st.toggle(
            label, **self._tie(name, getattr(self.s, name) != inverted, lambda on: {name: on != inverted})
        )

    def number(
        self, name: str, label: str, value: Any = CURRENT, changes: Changes | None = None, **more: Any
    ) -> None:
        """A setting's range is checked as a link's is, so that both get the same message."""
        kind = KINDS.get(name)
        whole = isinstance(kind, Number) and kind.whole
        value = getattr(self.s, name) if value is CURRENT else value
        look = {"step": 1} if whole else {"step": 0.1, "format": "%.10g"}
        tie = self._tie(
            name, value if whole else float(value), changes or (lambda new: {name: read(name, str(new))})
        )
        st.number_input(label, **look | more, **tie)

    def numbers(self, name: str, labels: Mapping[int, str], values: Any, **also: Any) -> None:
        """A box for some of the numbers in a list; `also` are settings that go with any change."""
        current = [float(value) for value in values]

        def changes(index: int) -> Changes:
            return lambda new: (
                also | {name: read(name, ",".join(map(str, [*current[:index], new, *current[index + 1 :]])))}
            )

        indices = list(labels)
        for first in range(0, len(indices), 2):
            for column, index in zip(st.columns(2, gap="xsmall"), indices[first : first + 2], strict=False):
                with column:
                    self.number(f"{name}{index}", labels[index], current[index], changes(index))

    @contextmanager
    def fold(self, name: str, label: str) -> Iterator[bool]:
        """Yields whether it is open: what is folded away costs nothing to draw."""
        with (folder := st.expander(label, key=f"fold-{name}", on_change="rerun", type="compact")):
            yield bool(folder.open)
