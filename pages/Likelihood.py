from lr_core.analysis.products import product, running_log10
from lr_core.analysis.squared_error import SquaredError
from lr_core.logistic import likelihood, loss
from lr_explorer.ui import controls, source
from lr_explorer.ui.shell import Page

page = Page("Likelihood")
t, s = page.t, page.settings
page.play()
with page.sidebar() as w:
    views = {"hand": t("Fit it by hand"), "squared": t("Why not squared error?")}
    w.radio("likelihood", t("View"), views, label_visibility="collapsed")
    controls.data(w)
    controls.standardize(w)
    if s.likelihood == "hand":
        controls.method(w)
        controls.textbook(w, s.method)
    controls.more(w)
if s.likelihood == "hand":
    source.running_code(w, likelihood, product, loss, running_log10)
else:
    source.running_code(w, SquaredError, loss)
