"""One module for each picture. A scene is a function of an Experiment and of nothing else."""

from collections.abc import Callable, Hashable
from dataclasses import replace

import numpy as np

from lr_explorer.drawing.scene import Scene
from lr_explorer.experiment import Experiment
from lr_explorer.scenes.batch import batch_scene
from lr_explorer.scenes.decision import decision
from lr_explorer.scenes.descent import descent, overture
from lr_explorer.scenes.graph import graph_scene
from lr_explorer.scenes.likelihood import likelihood_scene
from lr_explorer.scenes.newton_curve import newton_curve
from lr_explorer.scenes.newton_logistic import newton_logistic
from lr_explorer.scenes.newton_terrain import newton_terrain
from lr_explorer.scenes.race import race
from lr_explorer.scenes.roc import roc_scene
from lr_explorer.scenes.squared import squared
from lr_explorer.scenes.work import work
from lr_explorer.settings import Settings

Builder = Callable[[Experiment], Scene]

# The scene that each page shows for given settings.
PAGES: dict[str, Callable[[Settings], Builder]] = {
    "Home": lambda s: overture,
    "Descent": lambda s: descent,
    "GD_vs_Newton": lambda s: work if s.race == "work" else race,
    "Decision_Boundary": lambda s: decision,
    "Computation_Graph": lambda s: batch_scene if s.graph == "batch" else graph_scene,
    "Likelihood": lambda s: squared if s.likelihood == "squared" else likelihood_scene,
    "Newton_Method": lambda s: {"1": newton_curve, "2": newton_terrain, "3": newton_logistic}[s.stage],
    "Data": lambda s: roc_scene,
}


def remembered(what: Hashable, e: Experiment, build: Callable[[], Scene]) -> str:
    """A scene, ready for the player. A run that overflows is drawn as far as it is finite."""

    def pack() -> str:
        with np.errstate(all="ignore"):
            return build().pack()

    return e.memo.get((what, replace(e.settings, step=0, progress=())), pack)


def packed(page: str, e: Experiment) -> str:
    return remembered(page, e, lambda: PAGES[page](e.settings)(e))
