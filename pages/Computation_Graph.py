from lr_core.analysis.gradient_check import finite_differences
from lr_core.graph import backward, forward
from lr_explorer.ui import controls, graph_controls, source
from lr_explorer.ui.shell import Page

page = Page("Computation_Graph")
t, s = page.t, page.settings
page.play()
with page.sidebar() as w:
    views = {
        "nodes": t("One sample"),
        "expanded": t("One sample, with z opened up"),
        "batch": t("All the samples"),
    }
    w.radio("graph", t("View"), views, label_visibility="collapsed")
    if s.graph != "batch":
        graph_controls.numbers(w)
    else:
        controls.data(w)
        if w.ready:
            graph_controls.sample(w, t("First sample in the table"))
    if s.graph == "batch" or not s.x:
        controls.standardize(w)
        controls.more(w)
if s.graph == "batch":
    source.loop_and_vector(w)
else:
    source.running_code(w, forward, backward, finite_differences)
