"""From the viewer's input to the frame that shows the new picture, against the baseline. Every value is new."""

import numpy as np

from lr_explorer.scenes.page_catalogue import PAGES
from tests.benchmarks.common import print_table, serve_baseline, tabs
from tests.benchmarks.stopwatch import (
    RANDOM,
    REPEATS,
    arrive,
    baseline,
    click,
    drag_point,
    drill,
    enter,
    option,
    press,
    seeds,
    slide,
    switch,
    text,
    turn,
    zoom,
)
from tests.browser.app import serve

MODEL, INDEX = "Data and model", ".st-key-lesson-extras"


def choose_first(page):
    page.locator(".stForm").get_by_role("radio").first.press("Space")


GESTURES = {
    "Descent: learning rate, by mouse": slide("Descent"),
    "Descent: learning rate, by key (sent ahead)": press("Descent"),
    "Descent: start": click("Descent", "surface", (0, -2.5), (3, 0)),
    "Descent: add a point": click("Descent", "data", -2, 2, tool="Add a point: y = 1"),
    "Descent: zoom": zoom,
    "Descent: seed": enter("Descent", MODEL, "Seed", seeds),
    "Descent: L2": enter("Descent", MODEL, "L2 penalty λ", lambda: RANDOM.uniform(0, 0.1, REPEATS + 1)),
    "Descent: data set": option("Descent", "Data set", "Moons"),
    "Descent: method": option("Descent", "Method", "Adam"),
    "Descent: standardise": switch("Descent", text("Standardise the features")),
    "Descent: to Chinese": switch("Descent", text("中文"), lang="en"),
    "Descent: present": switch("Descent", text("Present")),
    "Descent: to another page": switch("Descent", text("GD vs Newton")),
    "Descent: to 3-D": switch("Descent", text("3-D")),
    "Descent in 3-D: learning rate": slide("Descent", view="3d"),
    "Descent in 3-D: turn": turn("3d"),
    "Descent on 10,000 points: learning rate": slide("Descent", samples=10_000),
    "GD vs Newton: learning rate": slide("GD_vs_Newton"),
    "GD vs Newton: start": click("GD_vs_Newton", "surface-a", (1, -2), (3, -0.5)),
    "GD vs Newton: drag a point": drag_point,
    "GD vs Newton: data set": option("GD_vs_Newton", "Data set", "Moons"),
    "GD vs Newton: more features": switch("GD_vs_Newton", text("More features")),
    "Decision Boundary: learning rate": slide("Decision_Boundary"),
    "Decision Boundary: threshold": slide("Decision_Boundary", "Threshold", 0.1, 0.9),
    "Decision Boundary: seed, at degree 6": enter(
        "Decision_Boundary", MODEL, "Seed", seeds, data="moons", degree=6
    ),
    "Computation Graph: learning rate": slide("Computation_Graph"),
    "Computation Graph: sample": enter("Computation_Graph", None, "Sample", lambda: range(2, REPEATS + 3)),
    "Computation Graph: all the samples": switch("Computation_Graph", text("All the samples")),
    "Computation Graph, batch: learning rate": slide("Computation_Graph", graph="batch"),
    "Likelihood: move the boundary": press("Likelihood", "Drag this end", "button"),
    "Squared error: learning rate": slide("Likelihood", likelihood="squared"),
    "Newton's Method 1: start": click("Newton_Method", "value", (-1, 0), (3, 10)),
    "Newton's Method 2: start": click("Newton_Method", "terrain", -2, 2, stage=2),
    "Newton's Method 3: start": click("Newton_Method", "surface", (1, -2), (3, -0.5), stage=3),
    "Data: data set": option("Data", "Data set", "Moons"),
    "Lessons: open one": switch("Lessons", text("6. The learning rate"), ready=INDEX),
    "Lessons: commit to an answer": switch("Lessons", text("Commit to it"), choose_first, lesson="rate"),
    "Lessons: next part": switch("Lessons", text("Next"), lesson="rate", part=1, progress="rate.b"),
    "Lessons: learning rate": slide("Lessons", low=0.42, lesson="rate", progress="rate.b"),
    "Drill: a right answer": drill,
}


def main(names=GESTURES):
    with serve() as server, serve_baseline() as usual, tabs() as tab:

        def measure(where, gesture):
            """The first use on a freshly loaded page, and the median of the uses after it."""
            viewer = tab(where)
            first, *later = gesture(viewer)
            viewer.page.close()
            return first, np.median(later)

        def arrival(where, page, ready=".lr-player[data-run]"):
            return np.median([arrive(tab(where), page, ready) for _ in range(3)])

        def against(pace, rows):
            return (
                (name, *(f"{ms:.0f}" for ms in times), f"{pace / times[-1]:.1f}×") for name, times in rows
            )

        visit = arrival(usual, "", ".gtitle")
        visits = {"baseline": [visit]} | {
            page: [arrival(server, page.removeprefix("Home"))] for page in PAGES if page != "Lessons"
        }
        print_table(["first visit", "ms", "times as fast"], against(visit, visits.items()))
        rows = {
            f"baseline: learning rate, by {how}": measure(usual, baseline(how)) for how in ("mouse", "key")
        }
        pace = min(later for _, later in rows.values())
        rows |= {name: measure(server, GESTURES[name]) for name in names}
        print_table(
            ["gesture", "first use, ms", "later uses, ms", "times as fast"], against(pace, rows.items())
        )
