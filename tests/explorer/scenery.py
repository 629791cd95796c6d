"""Reading a packed scene back, as the player does."""

import json
from base64 import b64decode

import numpy as np

from lr_explorer.experiment import Experiment
from lr_explorer.scenes.packing import packed
from lr_explorer.settings import Settings

# Every picture: its page, and the settings that choose it there.
VIEWS = {
    "home": ("Home", {}),
    "contours": ("Descent", {}),
    "surface": ("Descent", {"view": "3d"}),
    "shells": ("Descent", {"view": "levels"}),
    "mini-batch": ("Descent", {"method": "minibatch"}),
    "race": ("GD_vs_Newton", {}),
    "work": ("GD_vs_Newton", {"race": "work"}),
    "boundary": ("Decision_Boundary", {}),
    "sigmoid": ("Decision_Boundary", {"data": "single"}),
    "curved": ("Decision_Boundary", {"data": "moons", "degree": 6}),
    "graph": ("Computation_Graph", {}),
    "expanded": ("Computation_Graph", {"graph": "expanded"}),
    "batch": ("Computation_Graph", {"graph": "batch"}),
    "likelihood": ("Likelihood", {}),
    "squared": ("Likelihood", {"likelihood": "squared"}),
    "newton-1": ("Newton_Method", {}),
    "newton-2": ("Newton_Method", {"stage": "2"}),
    "roc": ("Data", {}),
    "newton-3": ("Newton_Method", {"stage": "3"}),
}


class Played:
    def __init__(self, page, upload=None, **settings):
        self.e = Experiment(Settings(**settings), upload)
        self.e.drop_misfits()
        message = json.loads(packed(page, self.e))
        arrays = [
            np.frombuffer(b64decode(a["bdata"]), a["dtype"]).reshape(a["shape"]) for a in message["arrays"]
        ]
        self.scene = json.loads(
            json.dumps(message["scene"]), object_hook=lambda d: arrays[d["$"]] if "$" in d else d
        )
        self.panels = {panel["id"]: panel for panel in self.scene["panels"] + self.scene["below"]}
        self.verdict = self.scene["verdict"]

    def marks(self, panel, kind, **having):
        found = [mark for mark in self.panels[panel]["marks"] if mark["kind"] == kind]
        return [mark for mark in found if all(mark.get(key) == value for key, value in having.items())]

    def series(self, name):
        nodes = [node for panel in self.panels.values() for node in panel.get("tree", [])]
        for node in nodes:
            if isinstance(node, dict):
                if node["attributes"].get("data-name") == name:
                    return node["values"]
                nodes += node["children"]
        raise KeyError(name)
