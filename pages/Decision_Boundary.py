from lr_core.analysis import boundary, metrics
from lr_explorer.ui import controls, source
from lr_explorer.ui.shell import Page

page = Page("Decision_Boundary")
page.play()
with page.sidebar() as w:
    controls.data(w)
    controls.standardize(w)
    controls.degree(w)
    controls.method(w)
    controls.textbook(w, w.s.method)
    controls.more(w, has_degree=True)
source.running_code(
    w, metrics.mistakes, metrics.confusion, boundary.segment, source.method_class(w.s, w.s.method)
)
