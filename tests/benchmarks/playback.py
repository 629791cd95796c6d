"""Frames a second while each scene plays, against the same browser at rest; and the time to draw a scrub."""

import numpy as np

from tests.benchmarks.common import print_table, tabs
from tests.browser.app import serve
from tests.explorer.scenery import VIEWS

SECONDS = 2
# The rate keeps a long run moving to its end; a bouncing run never settles and has the longest path.
SIZES = {
    "as it opens": {},
    "10,000 points": {"samples": 10_000},
    "10,000 points and steps": {"samples": 10_000, "steps": 10_000, "rate": 0.002, "step": 300},
    "10,000 bouncing steps": {"steps": 10_000, "rate": 100, "step": 300},
}
FIXED_SIZE = ("work", "newton-1", "newton-2", "graph", "expanded")

FRAMES = """async ([seconds, play]) => {
  const button = document.querySelector(".lr-play"), playing = () => button.textContent === "Pause";
  if (playing() !== play) button.click();
  const start = await new Promise(requestAnimationFrame);
  let frames = 0, now = start;
  for (; now - start < 1000 * seconds; frames++) {
    if (play && !playing()) button.click();
    now = await new Promise(requestAnimationFrame);
  }
  if (playing()) button.click();
  return (1000 * frames) / (now - start);
}"""

# From the input event until the frame that holds it has been painted.
SCRUBS = """async () => {
  const slider = document.querySelector(".lr-scrub"), times = [];
  for (let i = 0; i < 20; i++) {
    await new Promise((done) => setTimeout(done, 30));
    await new Promise(requestAnimationFrame);
    const start = performance.now();
    slider.value = (slider.valueAsNumber + 1 + Math.floor(Math.random() * slider.max)) % (Number(slider.max) + 1);
    slider.dispatchEvent(new Event("input"));
    await scheduler.postTask(() => {}, { priority: "user-blocking" });
    times.push(performance.now() - start);
  }
  return times;
}"""


def measure(viewer, page, settings):
    viewer.open(page.removeprefix("Home"), **settings)
    viewer.page.wait_for_timeout(1000)
    rest, playing = viewer.page.evaluate(FRAMES, [1, False]), viewer.page.evaluate(FRAMES, [SECONDS, True])
    return playing / rest, playing, np.median(viewer.page.evaluate(SCRUBS))


def main(views=VIEWS):
    with serve() as server, tabs() as tab:
        viewer = tab(server)

        def row(view):
            page, settings = VIEWS[view]
            sizes = list(SIZES.values())[: 1 if view in FIXED_SIZE else None]
            cells = [
                "{1:.0f}/s ({0:.0%}), {2:.0f} ms".format(*measure(viewer, page, settings | size))
                for size in sizes
            ]
            return view, *cells, *[""] * (len(SIZES) - len(cells))

        print_table(["scene: frames (share of the browser's), scrub", *SIZES], map(row, views))
