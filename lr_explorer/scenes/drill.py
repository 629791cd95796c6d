"""The drill's graph. A number that the learner has yet to find is a blank, and is not sent to the browser."""

from dataclasses import replace

import numpy as np

from lr_core.exercises.by_hand import Puzzle
from lr_explorer.drawing.scene import Scene, layout
from lr_explorer.drawing.sheets import sheet, turns
from lr_explorer.experiment import Experiment
from lr_explorer.scenes.graph import Sample, Walk
from lr_explorer.scenes.graph_drawing import draw
from lr_explorer.scenes.staging import stage


def drill_scene(e: Experiment) -> Scene:
    """The blanks come in the order of the walk's steps, so each one solved adds its working."""
    s, t, puzzle = e.settings, e.t, Puzzle.draw(e.settings.puzzle)
    sample = Sample(np.array(puzzle.x), puzzle.y, np.array(puzzle.w), puzzle.b)
    walk = Walk(e, sample, sample.graph())
    script = walk.script()
    known = int(np.clip(s.part - 1, 0, max(script.backward.values())))
    title = t("One sample, with y = {y}", y=puzzle.y)
    return stage(
        e,
        t("Drill"),
        (puzzle, known),
        known,
        layout=layout("graph / step", "1", "1 auto"),
        panels=[
            sheet("graph", *draw(walk.graph, replace(script, known=known), title), title=title),
            sheet("step", turns(*walk.steps[: known + 1])),
        ],
        clock=f"drill {s.puzzle} {s.part}",
        pace=(0.7, 0),
    )
