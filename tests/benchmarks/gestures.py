"""From the viewer's input to the frame that shows the new picture, against the baseline. Every value is new."""

import itertools

import numpy as np

from lr_explorer.experiment import Experiment
from lr_explorer.settings import Settings
from tests.benchmarks.common import print_table, serve_baseline, tabs
from tests.browser.app import serve

REPEATS = 15
RANDOM = np.random.default_rng()
SEEDS = itertools.count(int(RANDOM.integers(10**6)))

# The clock starts at the event that asks for the change, and stops at the first frame after the picture differs.
WATCH = """([event, selector, attribute]) => {
  const read = () => {
    const element = document.querySelector(selector);
    return attribute ? element?.getAttribute(attribute) : element?.textContent;
  };
  const before = read();
  let start;
  addEventListener(event, ({ timeStamp }) => (start = timeStamp), true);
  window.took = new Promise((done) => {
    const changes = new MutationObserver(() => {
      if (!read() || read() === before) return;
      changes.disconnect();
      requestAnimationFrame(() => done(performance.now() - start));
    });
    changes.observe(document.body, { subtree: true, childList: true, attributes: true, characterData: true });
  });
}"""


def timed(viewer, event, act, picture=(".lr-player", "data-scene")):
    viewer.page.wait_for_timeout(350)
    viewer.page.evaluate(WATCH, [event, *picture])
    act()
    return viewer.page.evaluate("Promise.race([took, new Promise((_, fail) => setTimeout(fail, 60000))])")


def click_in(viewer, box, share):
    return lambda: viewer.page.mouse.click(box["x"] + share * box["width"], box["y"] + box["height"] / 2)


def shares(low, high):
    """Places along a slider, each far from the one before and none used twice."""
    places = np.linspace(low, high, REPEATS + 1)
    half = len(places) // 2
    return np.column_stack([places[:half], places[half:]]).ravel()


def baseline(viewer, how):
    viewer.open(wait=".gtitle")
    track = viewer.page.locator('[data-testid="stSlider"] [data-orientation]').last
    picture = (".gtitle", None)
    if how == "key":
        press = viewer.page.get_by_role("slider").press
        return [timed(viewer, "keydown", lambda: press("ArrowRight"), picture) for _ in range(REPEATS + 1)]
    return [
        timed(viewer, "pointerdown", click_in(viewer, track.bounding_box(), at), picture)
        for at in shares(0.05, 0.95)
    ]


def slide(page, name="Learning rate", low=0.36, high=0.62, **settings):
    def run(viewer):
        box = (
            viewer.open(page, seed=next(SEEDS), **settings)
            .page.get_by_role("slider", name=name)
            .bounding_box()
        )
        return [timed(viewer, "pointerdown", click_in(viewer, box, at)) for at in shares(low, high)]

    return run


def press(page, name="Learning rate", role="slider", **settings):
    def run(viewer):
        control = viewer.open(page, seed=next(SEEDS), **settings).page.get_by_role(role, name=name).first
        return [timed(viewer, "keydown", lambda: control.press("ArrowLeft")) for _ in range(REPEATS + 1)]

    return run


def click(page, panel, low, high, tool=None, **settings):
    def run(viewer):
        viewer.open(page, **settings)
        if tool:
            viewer.page.get_by_label("What a click on the data does").select_option(tool)
        places = RANDOM.uniform(low, high, (REPEATS + 1, 2))
        pixels = (viewer.pixel(panel, *place) for place in places)
        return [timed(viewer, "pointerup", lambda at=at: viewer.page.mouse.click(*at)) for at in pixels]

    return run


def drag_point(viewer):
    viewer.open("GD_vs_Newton")
    mouse = viewer.page.mouse
    mouse.move(*viewer.pixel("data-a", *Experiment(Settings()).problem.data.X[0]))
    mouse.down()
    pixels = (viewer.pixel("data-a", *place) for place in RANDOM.uniform(-2, 2, (REPEATS + 1, 2)))
    times = [timed(viewer, "pointermove", lambda at=at: mouse.move(*at)) for at in pixels]
    mouse.up()
    return times


def enter(page, fold, label, values, **settings):
    def run(viewer):
        viewer.open(page, **{"seed": next(SEEDS)} | settings)
        if fold:
            viewer.unfold(fold)
        return [
            timed(viewer, "keydown", lambda value=value: viewer.enter(label, value)) for value in values()
        ]

    return run


def fresh(page, act, prepare=None, picture=(".lr-player", "data-scene"), **settings):
    """For a control with few values: a new seed each time keeps the caches out of it."""

    def run(viewer):
        times = []
        for _ in range(6):
            viewer.open(page, seed=next(SEEDS), **settings)
            if prepare:
                prepare(viewer.page)
            viewer.page.wait_for_timeout(500)
            times.append(timed(viewer, "pointerup", lambda: act(viewer.page).click(), picture))
        return times

    return run


def text(words):
    return lambda page: page.get_by_text(words, exact=True).first


def option(page, label, words):
    return fresh(
        page,
        lambda tab: tab.get_by_role("option", name=words),
        lambda tab: tab.get_by_role("combobox", name=label).click(),
    )


def seeds():
    return itertools.islice(SEEDS, REPEATS + 1)


GESTURES = {
    "Descent: learning rate, by mouse": slide("Descent"),
    "Descent: learning rate, by key (sent ahead)": press("Descent"),
    "Descent: start": click("Descent", "surface", (0, -2.5), (3, 0)),
    "Descent in 3-D: learning rate": slide("Descent", view="3d"),
    "Descent: add a point": click("Descent", "data", -2, 2, tool="Add a point: y = 1"),
    "Descent: seed": enter("Descent", "Data and model", "Seed", seeds),
    "Descent: L2": enter(
        "Descent", "Data and model", "L2 penalty λ", lambda: RANDOM.uniform(0, 0.1, REPEATS + 1)
    ),
    "Descent: data set": option("Descent", "Data set", "Moons"),
    "Descent: method": option("Descent", "Method", "Adam"),
    "Descent: standardise": fresh("Descent", text("Standardise the features")),
    "Descent: to Chinese": fresh("Descent", text("中文")),
    "Descent: to 3-D": fresh("Descent", text("3-D")),
    "Descent: to another page": fresh("Descent", text("GD vs Newton")),
    "GD vs Newton: learning rate": slide("GD_vs_Newton"),
    "GD vs Newton: start": click("GD_vs_Newton", "surface-a", (1, -2), (3, -0.5)),
    "GD vs Newton: drag a point": drag_point,
    "GD vs Newton: more features": fresh("GD_vs_Newton", text("More features")),
    "Decision Boundary: learning rate": slide("Decision_Boundary"),
    "Decision Boundary: threshold": slide("Decision_Boundary", "Threshold", 0.1, 0.9),
    "Decision Boundary: seed, at degree 6": enter(
        "Decision_Boundary", "Data and model", "Seed", seeds, data="moons", degree=6
    ),
    "Computation Graph: learning rate": slide("Computation_Graph"),
    "Computation Graph: sample": enter("Computation_Graph", None, "Sample", lambda: range(2, REPEATS + 3)),
    "Computation Graph, batch: learning rate": slide("Computation_Graph", graph="batch"),
    "Likelihood: move the boundary": press("Likelihood", "Drag this end", "button"),
    "Squared error: learning rate": slide("Likelihood", likelihood="squared"),
    "Newton's Method 1: start": click("Newton_Method", "value", (-1, 0), (3, 10)),
    "Newton's Method 2: start": click("Newton_Method", "terrain", -2, 2, stage=2),
    "Newton's Method 3: start": click("Newton_Method", "surface", (1, -2), (3, -0.5), stage=3),
    "Descent on 10,000 points: learning rate": slide("Descent", samples=10_000),
}


def main(names=GESTURES):
    with serve() as server, serve_baseline() as usual, tabs() as tab:
        other = tab(usual)
        usual_times = {how: np.median(baseline(other, how)[1:]) for how in ("mouse", "key")}
        other.page.close()
        best, viewer = min(usual_times.values()), tab(server)

        def rows():
            yield from (
                (f"baseline: learning rate, by {how}", f"{ms:.0f}", "") for how, ms in usual_times.items()
            )
            for name in names:
                ms = np.median(GESTURES[name](viewer)[1:])  # the first of each warms the code up
                yield name, f"{ms:.0f}", f"{best / ms:.1f}×"

        print_table(["gesture", "median, ms", "times as fast as the baseline's better way"], rows())
