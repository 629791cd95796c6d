"""Panels → a scene, with what every scene shares: the player's words and the methods' colours."""

from typing import Any

from lr_explorer.data.fingerprint import fingerprint
from lr_explorer.drawing.scene import Scene
from lr_explorer.experiment import Experiment
from lr_explorer.panels.wording import translator
from lr_explorer.settings.method_catalogue import METHODS


def make_scene(e: Experiment, title: str, identity: object, last: int, **parts: Any) -> Scene:
    """`identity` is whatever tells this run from another."""
    t, s = translator(e), e.settings
    words = {
        "play": t("Play"),
        "pause": t("Pause"),
        "restart": t("Restart"),
        "back": t("Step back"),
        "forward": t("Step forward"),
        "end": t("Go to the end"),
        "speed": t("Speed"),
        "iteration": t("Iteration"),
        "count": t("step {step} of {last}"),
        "tool": t("What a click on the data does"),
        "zoomIn": t("Zoom in"),
        "zoomOut": t("Zoom out"),
        "zoomReset": t("Reset the view"),
        "image": t("Save as an image"),
        "concealed": t("What do you think will happen?"),
        "reveal": t("Reveal"),
    }
    return Scene(
        title,
        fingerprint(identity),
        last,
        words=words,
        lang=s.lang,
        palette={name: entry.colors for name, entry in METHODS.items()},
        present=s.present,
        conceal=s.conceal,
        **parts,
    )
