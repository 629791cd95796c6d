"""The groups of controls that pages put in the sidebar."""

from typing import Any

import numpy as np
import streamlit as st

from lr_core.datasets import GENERATORS
from lr_explorer.data.builtin import CATALOGUE, UPLOAD
from lr_explorer.experiment.problem import chosen_columns
from lr_explorer.gestures import edited
from lr_explorer.panels.view import listed_parameters, shown_features, surface_axes
from lr_explorer.panels.wording import class_name, displayed_names, feature_names, parameter_names
from lr_explorer.settings.edits import ADD, DELETE, MOVE, RELABEL, Edit
from lr_explorer.settings.failures import FAILURES, failing
from lr_explorer.settings.method_catalogue import METHODS
from lr_explorer.text.formatting import brief, shorten
from lr_explorer.ui import state, text
from lr_explorer.ui.pages import carried, script
from lr_explorer.ui.widgets import Widgets


def data(w: Widgets) -> None:
    t, s, kept = w.t, w.s, state.upload()
    options = {name: t(entry.title) for name, entry in CATALOGUE.items()}
    if kept or s.data == UPLOAD:
        options[UPLOAD] = t("Your table")
    table = kept.table if kept else ""
    w.select(
        "data", t("Data set"), options, changes=lambda name: {"data": name, "table": table * (name == UPLOAD)}
    )
    if s.data in CATALOGUE and (credit := CATALOGUE[s.data].credit):
        text.remark(t(credit))


def standardize(w: Widgets) -> None:
    w.toggle("standardize", w.t("Standardise the features"))
    if w.ready:
        condition = w.e.conditioning.condition
        text.remark(w.t("Condition number: {value}", value=brief(condition) if condition < np.inf else "∞"))


def method(w: Widgets, name: str = "method", label: str = "") -> None:
    w.select(name, label or w.t("Method"), {key: w.t(entry.title) for key, entry in METHODS.items()})


def textbook(w: Widgets, *methods: str) -> None:
    if "newton" in methods:
        w.toggle("line_search", w.t("Textbook Newton: no line search"), inverted=True)


def degree(w: Widgets) -> None:
    w.number("degree", w.t("Polynomial degree"))


def _pair(w: Widgets, name: str, labels: tuple[str, str], names: list[str], chosen: tuple[int, ...]) -> None:
    """Two choosers that never choose the same thing: taking the other's choice swaps them."""

    def changes(side: int) -> Any:
        def change(new: int) -> dict[str, Any]:
            other = chosen[side] if new == chosen[1 - side] else chosen[1 - side]
            return {name: (other, new) if side else (new, other)}

        return change

    for side, label in enumerate(labels):
        w.select(f"{name}{side}", label, dict(enumerate(names)), chosen[side], changes(side))


def feature_options(names: list[str]) -> list[str]:
    return [f"{j + 1}. {shorten(name, 40)}" for j, name in enumerate(names)]


def _data_and_model(w: Widgets, has_degree: bool) -> None:
    t, s, e = w.t, w.s, w.e
    if s.data in GENERATORS:
        w.number("samples", t("Samples"), step=10)
    w.number("seed", t("Seed"))
    if w.ready and s.data not in GENERATORS and len(names := displayed_names(e, e.source.feature_names)) > 1:
        used, options = list(chosen_columns(s) or range(len(names))), dict(enumerate(feature_options(names)))
        w.several(
            "features", t("Features"), options, used, lambda new: {"features": tuple(sorted(new or used))}
        )
    if w.ready and len(names := feature_names(e)) > 2:
        _pair(w, "shown", (t("Feature across"), t("Feature up")), feature_options(names), shown_features(e))
    if not has_degree:
        degree(w)
    w.number("l2", t("L2 penalty λ"), step=0.01)
    w.number("test", t("Share of points kept for testing"))
    w.toggle("bias", t("Fit a bias"))
    w.toggle("repeat", t("Repeat the first column"))


def _run(w: Widgets) -> None:
    t, s, e = w.t, w.s, w.e
    w.number("steps", t("Steps"), step=50)
    if "minibatch" in (s.method, s.rival):
        w.number("batch", t("Batch size"))
    if not w.ready:
        return
    if e.cost.size > 2:
        _pair(w, "axes", (t("Surface across"), t("Surface up")), parameter_names(e), surface_axes(e))
    w.numbers(
        "start", {j: t("Start: {name}", name=parameter_names(e)[j]) for j in listed_parameters(e)}, e.start
    )
    with st.container(horizontal=True):
        st.button(t("Start at zero"), on_click=state.change, kwargs={"start": (0.0,) * e.cost.size})
        st.button(t("Usual start"), on_click=state.change, kwargs={"start": ()}, disabled=not s.start)


def _points(w: Widgets) -> None:
    """The typed alternative to clicking and dragging the data."""
    t, e = w.t, w.e
    problem, row = e.problem, w.s.sample - 1
    point, columns = int(problem.ids[row]), list(shown_features(e))
    place = tuple((j, float(problem.data.X[row, j])) for j in columns)

    def edit(change: Edit, **also: Any) -> dict[str, Any]:
        return {"edits": edited(state.read()[0], change).edits, **also}

    w.number("sample", t("Point number"), min_value=1, max_value=len(problem.ids))
    for j, value in place:
        label = t("Its feature {number}", number=j + 1)
        w.number(f"place{j}", label, value, lambda new, j=j: edit(Edit(MOVE, point, ((j, new),))))  # type: ignore[misc]
    label_now = int(problem.data.y[row])
    w.select(
        "class",
        t("Its class"),
        {y: class_name(e, y) for y in (0, 1)},
        label_now,
        lambda _: edit(Edit(RELABEL, point)),
    )
    with st.container(horizontal=True):
        w.button(t("Add a copy"), lambda: edit(Edit(ADD, label_now, place), sample=len(problem.ids) + 1))
        w.button(t("Delete"), lambda: edit(Edit(DELETE, point), sample=max(1, row)))


def more(w: Widgets, has_degree: bool = False) -> None:
    """Everything that is folded away."""
    t = w.t
    with w.fold("model", t("Data and model")) as shown:
        if shown:
            _data_and_model(w, has_degree)
    with w.fold("run", t("Steps, slice and start")) as shown:
        if shown:
            _run(w)
    with w.fold("points", t("Edit points by typing")) as shown:
        if shown and w.ready:
            _points(w)
    with w.fold("failures", t("Ways to fail")) as shown:
        if shown:
            failures(w)


def failures(w: Widgets) -> None:
    ways = st.container(key="ways")
    for trouble, failure in FAILURES.items():
        ways.page_link(
            script(failure.page), label=w.t(failure.title), query_params=carried(failing(trouble, w.s))
        )
