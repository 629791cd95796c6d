"""The Newton's Method page's controls for plain functions."""

from lr_explorer.scenes.newton_curve import CURVES
from lr_explorer.scenes.newton_terrain import TERRAINS
from lr_explorer.text.formatting import sub, sup
from lr_explorer.ui import text
from lr_explorer.ui.widgets import Widgets

TERMS = 7


def one_variable(w: Widgets) -> None:
    t, s, curve = w.t, w.s, CURVES[w.s.curve]
    w.select("curve", t("Example"), {name: t(each.title) for name, each in CURVES.items()})
    w.numbers("point", {0: t("Start: {name}", name="θ")}, s.point[:1] or [curve.start])
    with w.fold("polynomial", t("Your own polynomial")) as shown:
        if shown:
            text.remark(t("The coefficient of each power of θ:"))
            given = s.coefficients or curve.coefficients
            labels = {power: ("θ" + sup(power) * (power > 1)) if power else "1" for power in range(TERMS)}
            w.numbers("coefficients", labels, [*given, *[0] * (TERMS - len(given))])


def two_variables(w: Widgets) -> None:
    t, s = w.t, w.s
    w.select("terrain", t("Example"), {name: t(each.title) for name, each in TERRAINS.items()})
    start = s.point if len(s.point) == 2 else TERRAINS[s.terrain].start
    w.numbers("point", {i: t("Start: {name}", name=f"θ{sub(i + 1)}") for i in (0, 1)}, start)
    w.number("steps", t("Steps"), step=50)
