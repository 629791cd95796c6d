"""The player from Python: in a notebook, or saved as a page."""

from collections.abc import Sequence
from dataclasses import replace
from html import escape
from pathlib import Path
from typing import Any

import numpy as np

from lr_core import InputError, LogisticCost
from lr_explorer.data.builtin import UPLOAD
from lr_explorer.data.dataset import Dataset
from lr_explorer.data.fingerprint import table_id
from lr_explorer.experiment import Experiment
from lr_explorer.export.offline_page import standalone
from lr_explorer.limits import check_shape
from lr_explorer.scenes.page_catalogue import build_scene, pages_with_scenes
from lr_explorer.settings import KINDS, Settings, read
from lr_explorer.text.formatting import sub


class Exploration:
    """Shows itself when it is the last value in a notebook cell. `trace` is the run in the picture."""

    def __init__(self, experiment: Experiment, page: str) -> None:
        scene = build_scene(page, experiment)
        self.trace = scene.trace or experiment.run.trace
        self._packed, self._step = scene.pack(), experiment.settings.step

    def html(self) -> str:
        return standalone(self._packed, self._step)

    def save_html(self, path: str | Path) -> None:
        Path(path).write_text(self.html(), "utf-8")

    def _repr_html_(self) -> str:
        # A frame of its own keeps the player's keys and styles apart from the notebook's.
        style = "width: 100%; height: 700px; border: 0"
        return f'<iframe title="LR Explorer" style="{style}" srcdoc="{escape(self.html())}"></iframe>'


def explore(
    X: Any, y: Any, page: str = "Descent", feature_names: Sequence[str] | None = None, **settings: Any
) -> Exploration:
    """Trains on X and y, and returns that page's player. `settings` are those of a link, such as rate=0.3."""
    if page not in pages_with_scenes():
        raise InputError(
            "There is no page called {page}; choose from {pages}.",
            page=page,
            pages=", ".join(pages_with_scenes()),
        )
    if unknown := settings.keys() - (KINDS.keys() - {"data", "table", "samples"}):
        raise InputError("There is no setting called {name}.", name=", ".join(sorted(unknown)))
    cost = LogisticCost(X, y)
    check_shape(cost.m)  # features are counted once `features=` has chosen among them
    count = cost.X.shape[1]
    default = getattr(X, "columns", [f"x{sub(j + 1)}" for j in range(count)])
    names = [str(name) for name in (default if feature_names is None else feature_names)]
    if len(names) != count:
        raise InputError(
            "There are {names} feature names for {count} features.", names=len(names), count=count
        )
    data = Dataset(cost.X, cost.y, names, (str(cost.classes[0]), str(cost.classes[1])))
    chosen = {key: read(key, ",".join(map(str, np.ravel(value)))) for key, value in settings.items()}
    experiment = Experiment(replace(Settings(**chosen), data=UPLOAD, table=table_id(data)), data)
    for key, text in experiment.drop_misfits().items():
        raise InputError("{key} cannot be “{text}”.", key=key, text=text)
    return Exploration(experiment, page)
