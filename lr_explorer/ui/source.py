"""Shows the source of the functions that are really running."""

import inspect
import re
import textwrap
from collections.abc import Callable
from typing import Any

import numpy as np
import streamlit as st

from lr_core import LogisticCost
from lr_core.graph import cost_by_loop
from lr_explorer.experiment.runs import make_method
from lr_explorer.panels.view import rows_of_both_classes
from lr_explorer.settings import Settings
from lr_explorer.text.formatting import brief
from lr_explorer.ui import text
from lr_explorer.ui.widgets import Widgets

LOOP_ROWS = 1000
_EXAMPLE = re.compile(r"\n\n +>>> .*?(?=\n +\"\"\")", re.DOTALL)


def _code(running: Callable[..., Any]) -> None:
    st.code(_EXAMPLE.sub("", textwrap.dedent(inspect.getsource(running))))


def method_class(settings: Settings, name: str) -> type:
    return type(make_method(settings, name))


def running_code(w: Widgets, *running: Callable[..., Any]) -> None:
    with w.fold("source", w.t("The code that is running")) as shown:
        for each in dict.fromkeys(running) if shown else ():
            _code(each)


def loop_and_vector(w: Widgets) -> None:
    """Runs both forms on the run's start, and shows how far apart their answers are."""
    t, e = w.t, w.e
    with w.fold("source", t("The code that is running: as a loop, and vectorised")) as shown:
        if not shown or not w.ready:
            return
        rows = rows_of_both_classes(e.cost, LOOP_ROWS)
        weights, bias = e.problem.split(e.start)
        X, y, theta = e.cost.X[rows], e.cost.y[rows], np.append(weights, bias)
        cost = LogisticCost(X, y)
        by_loop = np.hstack(cost_by_loop(X, y, weights, float(bias)))
        vectorised = np.append(cost.value(theta), cost.gradient(theta))
        left, right = st.columns(2)
        with left:
            _code(cost_by_loop)
        with right:
            _code(LogisticCost.value)
            _code(LogisticCost.gradient)
        gap = brief(float(np.abs(by_loop - vectorised).max()), 2)
        text.remark(
            t(
                "Both were just run at the start, on {rows} samples: J = {cost}, "
                "and the two forms' J, dw and db differ by at most {gap}.",
                rows=len(rows),
                cost=brief(by_loop[0], 6),
                gap=gap,
            )
        )
