from lr_core import LogisticCost
from lr_core.loop import iterate
from lr_core.methods import Step
from lr_explorer.panels.solids import view_of
from lr_explorer.ui import controls, source
from lr_explorer.ui.shell import Page

page = Page("Descent")
t, s = page.t, page.settings
page.play()
with page.sidebar() as w:
    controls.data(w)
    controls.standardize(w)
    if w.ready and w.e.cost.size > 1:
        views = {"contour": t("Contours"), "3d": t("3-D")} | (
            {"levels": t("Shells")} if w.e.cost.size == 3 else {}
        )
        w.segments("view", t("View"), views, view_of(w.e), label_visibility="collapsed")
    controls.method(w)
    controls.textbook(w, s.method)
    controls.more(w)
source.running_code(w, LogisticCost.gradient, source.method_class(s, s.method), Step, iterate)
