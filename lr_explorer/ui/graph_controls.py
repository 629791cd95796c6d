"""The Computation Graph page's choice of numbers: typed, or a sample of the run."""

from lr_explorer.panels.wording import notation_of
from lr_explorer.text.formatting import sub
from lr_explorer.ui import controls
from lr_explorer.ui.widgets import Widgets

WORKED = {"x": (1.0, 2.0), "y": 1, "w": (0.5, -0.25), "b": 0.0}


def numbers(w: Widgets) -> None:
    t, s, n = w.t, w.s, notation_of(w.e)
    sources = {False: t("From the run"), True: t("Typed")}
    w.segments("source", t("Numbers"), sources, bool(s.x), lambda typed: WORKED if typed else {"x": ()})
    if s.x:
        w.numbers("x", {j: f"x{sub(j + 1)}" for j in range(len(s.x))}, s.x)
        w.numbers("w", dict(enumerate(n.parameters(len(s.w), False))), s.w)
        w.number("b", n.bias)
        w.segments("y", "y", {0: "0", 1: "1"})
        return
    controls.data(w)
    if w.ready:
        sample(w, t("Sample"))
        last = w.e.run.last
        w.number(
            "iteration",
            t("After this many steps of the run"),
            min(s.iteration, last),
            min_value=0,
            max_value=last,
        )


def sample(w: Widgets, label: str) -> None:
    w.number("sample", label, min_value=1, max_value=len(w.e.problem.ids))
