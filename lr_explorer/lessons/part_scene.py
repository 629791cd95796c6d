"""Another page's scene, as one part of a lesson shows it."""

from dataclasses import replace

from lr_explorer.drawing.scene import Scene, Spec, layout
from lr_explorer.experiment import Experiment
from lr_explorer.lessons.lesson import Part
from lr_explorer.scenes.page_catalogue import build_scene


def _offering(scene: Scene, settings: tuple[str, ...] | None) -> Scene:
    """With only the sliders and handles for these settings, or all of them. No point can be edited."""

    def offered(name: str) -> bool:
        return settings is None or {"steepness": "start"}.get(name, name) in settings

    fixed: Spec = {"targets": None}
    if not offered("start") and not offered("point"):
        fixed |= {"handles": [], "gesture": None}
    return replace(
        scene,
        panels=[panel | fixed for panel in scene.panels],
        knobs=[knob for knob in scene.knobs if offered(knob["name"])],
    )


def part_scene(part: Part, e: Experiment, done: bool) -> Scene:
    """Before a choice, the scene stops at its opening step. Before a task is done, it offers no cure."""
    s, waiting = e.settings, bool(part.options) and not done
    scene = build_scene(part.page, e)
    # A clock of its own makes each part open at its own step.
    scene = replace(scene, clock=f"{s.lesson} {s.part} {waiting}", tools=[], below=[])
    scene = _offering(scene, None if done else () if waiting else part.controls)
    if scene.verdict and not done:
        scene = replace(scene, verdict=scene.verdict | {"cures": []})
    only = (waiting and part.only_at_first) or part.only
    if panels := [panel for panel in scene.panels if panel["id"] == only]:
        scene = replace(scene, panels=panels, layout=layout(only, "1", "1"), verdict=None)
    last = part.settings.get("step", 0) if waiting else part.until
    if last is None:
        return scene
    return replace(scene, last=min(last, scene.last), conceal=True, verdict=None, knobs=[], actions=[])
