from lr_explorer.scenes.work import RACERS, measure
from lr_explorer.ui import controls, source
from lr_explorer.ui.shell import Page

page = Page("GD_vs_Newton")
t, s = page.t, page.settings
page.play()
with page.sidebar() as w:
    w.segments(
        "race", t("View"), {"paths": t("The race"), "work": t("More features")}, label_visibility="collapsed"
    )
    if s.race == "paths":
        controls.data(w)
        controls.standardize(w)
        controls.textbook(w, s.method, s.rival)
        with w.fold("methods", t("Choose the methods")) as shown:
            if shown:
                controls.method(w, "method", t("Left"))
                controls.method(w, "rival", t("Right"))
        controls.more(w)
racers = (s.method, s.rival) if s.race == "paths" else RACERS
source.running_code(w, *(source.method_class(s, name) for name in racers), *[measure] * (s.race == "work"))
