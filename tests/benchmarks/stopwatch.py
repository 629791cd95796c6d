"""Ways to make a gesture in a browser and time it. Each gives a function of a viewer that yields milliseconds."""

import itertools
import json
from urllib.parse import urlencode

import numpy as np

from lr_core.exercises.by_hand import Puzzle
from lr_explorer.experiment import Experiment
from lr_explorer.settings import Settings

REPEATS = 15
SCENE = (".lr-player", "data-scene")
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

FRAMES_AFTER = """(event) => {
  const frame = () => new Promise(requestAnimationFrame);
  const asked = new Promise((done) => addEventListener(event, done, { once: true, capture: true }));
  window.took = asked.then(({ timeStamp }) => frame().then(frame).then(() => performance.now() - timeStamp));
}"""
GO_TO = "(address) => (history.pushState({}, '', address), dispatchEvent(new PopStateEvent('popstate')))"
ARRIVAL = """window.arrived = new Promise(function look(done) {
  const found = document.querySelector(%s);
  requestAnimationFrame(() => (found ? done(performance.now()) : look(done)));
})"""


def timed(viewer, event, act, picture=SCENE):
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


def baseline(how):
    def run(viewer):
        page, picture = viewer.open(wait=".gtitle").page, (".gtitle", None)
        track = page.locator('[data-testid="stSlider"] [data-orientation]').last
        for at in shares(0.05, 0.95) + RANDOM.uniform(-0.02, 0.02):
            if how == "key":
                yield timed(
                    viewer, "keydown", lambda: page.get_by_role("slider").press("ArrowRight"), picture
                )
            else:
                yield timed(viewer, "pointerdown", click_in(viewer, track.bounding_box(), at), picture)

    return run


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


def seeds():
    return itertools.islice(SEEDS, REPEATS + 1)


def switch(
    page, target, prepare=None, picture=SCENE, ready=".lr-player[data-run]", event="pointerup", **settings
):
    """For a control with few values. Between its uses the page goes back, with a new seed to keep the caches out."""

    def run(viewer):
        viewer.open(page, ready, seed=next(SEEDS), **settings)
        for seed in seeds():
            if prepare:
                prepare(viewer.page)
            yield timed(viewer, event, target(viewer.page).click, picture)
            viewer.page.wait_for_timeout(250)
            address = f"{viewer.url}/{page}?{urlencode({'seed': seed} | settings)}"
            viewer.page.evaluate(GO_TO, address)
            viewer.page.wait_for_selector(ready)
            viewer.page.wait_for_timeout(400)

    return run


def text(words):
    return lambda page: page.get_by_text(words, exact=True).first


def option(page, label, words, **settings):
    def unroll(tab):
        tab.get_by_role("combobox", name=label).click()

    return switch(page, lambda tab: tab.get_by_role("option", name=words), unroll, **settings)


def turn(view):
    """One move of a drag in 3-D, until the frame after the next, by when WebGL has drawn it."""

    def run(viewer):
        page = viewer.open("Descent", view=view).page
        box = page.locator('[data-panel="surface"]').bounding_box()
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        page.wait_for_timeout(1000)
        page.mouse.move(x, y)
        page.mouse.down()
        for i in range(1, REPEATS + 2):
            page.wait_for_timeout(350)
            page.evaluate(FRAMES_AFTER, "pointermove")
            page.mouse.move(x + 9 * i, y)
            yield page.evaluate("took")
        page.mouse.up()

    return run


def zoom(viewer):
    page = viewer.open("Descent").page
    page.mouse.move(*viewer.pixel("surface", 1, -1))
    page.keyboard.down("Control")
    for _ in range(REPEATS + 1):
        page.wait_for_timeout(200)
        page.evaluate(FRAMES_AFTER, "wheel")
        page.mouse.wheel(0, -30)
        yield page.evaluate("took")
    page.keyboard.up("Control")


def drill(viewer):
    for puzzle in RANDOM.integers(10**6, size=3):
        viewer.open("Lessons", lesson="drill", part=1, puzzle=puzzle)
        for blank in list(Puzzle.draw(puzzle).blanks().values())[:6]:
            box = viewer.page.locator(".stForm input")
            viewer.page.wait_for_timeout(200)
            box.fill(f"{blank.answer:.2f}")
            yield timed(viewer, "keydown", lambda box=box: box.press("Enter"))


def arrive(viewer, page, ready):
    """From a browser with nothing in its cache asking for the page, to its picture."""
    viewer.page.add_init_script(ARRIVAL % json.dumps(ready))
    took = viewer.open(page, ready, seed=next(SEEDS)).page.evaluate("arrived")
    viewer.page.close()
    return took
