"""The pages. To add one, write its script in pages/ and give it an entry here."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from lr_explorer.drawing.scene import Scene
from lr_explorer.experiment import Experiment
from lr_explorer.scenes.batch import batch_scene
from lr_explorer.scenes.computation_graph import graph_scene
from lr_explorer.scenes.decision import decision
from lr_explorer.scenes.descent import descent
from lr_explorer.scenes.home import home
from lr_explorer.scenes.likelihood import likelihood_scene
from lr_explorer.scenes.newton_curve import newton_curve
from lr_explorer.scenes.newton_logistic import newton_logistic
from lr_explorer.scenes.newton_terrain import newton_terrain
from lr_explorer.scenes.race import race
from lr_explorer.scenes.roc import roc_scene
from lr_explorer.scenes.squared import squared
from lr_explorer.scenes.work import work
from lr_explorer.text.translation import N_

Builder = Callable[[Experiment], Scene]


@dataclass(frozen=True)
class PageEntry:
    title: str
    question: str
    scene: Builder | None = None
    trains_on_data: bool = False  # whether it opens on a run of the viewer's data, so that Data links to it


def chosen_by(key: str, scenes: dict[str, Builder]) -> Builder:
    """One of several scenes, by the value of a setting."""
    return lambda e: scenes[getattr(e.settings, key)](e)


PAGES = {
    "Home": PageEntry(N_("LR Explorer"), N_("See how logistic regression is trained."), home),
    "Descent": PageEntry(
        N_("Descent"), N_("How does following the slope find the best weights?"), descent, trains_on_data=True
    ),
    "GD_vs_Newton": PageEntry(
        N_("GD vs Newton"),
        N_("Which method reaches the minimum first, and at what price?"),
        chosen_by("race", {"paths": race, "work": work}),
        trains_on_data=True,
    ),
    "Decision_Boundary": PageEntry(
        N_("Decision Boundary"),
        N_("What does the model predict as it learns?"),
        decision,
        trains_on_data=True,
    ),
    "Computation_Graph": PageEntry(
        N_("Computation Graph"),
        N_("Where does each gradient come from?"),
        chosen_by("graph", {"nodes": graph_scene, "expanded": graph_scene, "batch": batch_scene}),
        trains_on_data=True,
    ),
    "Likelihood": PageEntry(
        N_("Likelihood"),
        N_("Where does the loss come from?"),
        chosen_by("likelihood", {"hand": likelihood_scene, "squared": squared}),
        trains_on_data=True,
    ),
    "Newton_Method": PageEntry(
        N_("Newton's Method"),
        N_("Why jump to the vertex of a parabola?"),
        chosen_by("stage", {"1": newton_curve, "2": newton_terrain, "3": newton_logistic}),
    ),
    "Data": PageEntry(N_("Data"), N_("What does the model find in your own table?"), roc_scene),
    "Lessons": PageEntry(N_("Lessons"), N_("Predict, watch, then do it yourself.")),
}


def pages_with_scenes() -> list[str]:
    """Those that a saved experiment, a lesson or `explore` may name."""
    return [name for name, page in PAGES.items() if page.scene]


@np.errstate(all="ignore")
def build_scene(page: str, e: Experiment) -> Scene:
    """A run that overflows is drawn as far as it is finite."""
    build = PAGES[page].scene
    assert build, f"{page} has no scene"
    return build(e)
