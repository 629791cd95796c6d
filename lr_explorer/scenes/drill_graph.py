"""The drill's graph. A number that the learner has yet to find is a blank, and is not sent to the browser."""

from dataclasses import replace

import numpy as np

from lr_core.exercises.by_hand import Puzzle
from lr_explorer.drawing.scene import Scene, layout
from lr_explorer.drawing.sheets import one_at_a_time, sheet
from lr_explorer.experiment import Experiment
from lr_explorer.panels.assembly import make_scene
from lr_explorer.panels.graph_drawing import draw
from lr_explorer.panels.graph_steps import GraphSteps, Sample
from lr_explorer.panels.wording import translator


def drill_scene(e: Experiment) -> Scene:
    """The blanks come in the order of the graph's steps, so each one solved adds its working."""
    s, t, puzzle = e.settings, translator(e), Puzzle.draw(e.settings.puzzle)
    sample = Sample(np.array(puzzle.x), puzzle.y, np.array(puzzle.w), puzzle.b)
    working = GraphSteps(e, sample, sample.graph())
    schedule = working.schedule()
    known = int(np.clip(s.part - 1, 0, max(schedule.backward.values())))
    title = t("One sample, with y = {y}", y=puzzle.y)
    return make_scene(
        e,
        t("Drill"),
        (puzzle, known),
        known,
        layout=layout("graph / step", "1", "1 auto"),
        panels=[
            sheet("graph", *draw(working.graph, replace(schedule, known=known), title), title=title),
            sheet("step", one_at_a_time(*working.steps[: known + 1])),
        ],
        clock=f"drill {s.puzzle} {s.part}",
        pace=(0.7, 0),
    )
