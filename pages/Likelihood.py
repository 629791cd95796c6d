from lr_core import likelihood
from lr_core.cost import loss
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
    source.running_code(w, likelihood.chances, likelihood.product, likelihood.running_log10, loss)
else:
    source.running_code(w, likelihood.SquaredError, loss)
