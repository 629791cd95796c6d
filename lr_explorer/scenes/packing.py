"""Scenes made ready for the player, once for all the viewers who ask for the same one."""

from collections.abc import Callable, Hashable
from dataclasses import replace

from lr_explorer.drawing.scene import Scene
from lr_explorer.experiment import Experiment
from lr_explorer.scenes.page_catalogue import build_scene


def packed_scene(what: Hashable, e: Experiment, build: Callable[[], Scene]) -> str:
    return e.cache.get((what, replace(e.settings, step=0, progress=())), lambda: build().pack())


def packed(page: str, e: Experiment) -> str:
    return packed_scene(page, e, lambda: build_scene(page, e))
