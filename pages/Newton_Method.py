from lr_core import LogisticCost, Newton
from lr_core.analysis.quadratic import Quadratic
from lr_explorer.ui import controls, newton_controls, source
from lr_explorer.ui.shell import Page

page = Page("Newton_Method")
t, s = page.t, page.settings
page.play()
with page.sidebar() as w:
    stages = {"1": t("One variable"), "2": t("Two variables"), "3": t("Logistic regression")}
    w.radio("stage", t("Stage"), stages, label_visibility="collapsed")
    if s.stage == "1":
        newton_controls.one_variable(w)
    elif s.stage == "2":
        newton_controls.two_variables(w)
    else:
        controls.data(w)
        controls.standardize(w)
        controls.textbook(w, "newton")
        controls.more(w)
if s.stage == "3":
    source.running_code(w, LogisticCost.gradient, LogisticCost.hessian, Newton, Quadratic)
else:
    source.running_code(w, Newton, Quadratic)
