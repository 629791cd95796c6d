"""A real server and a real browser, for the browser tests and the benchmarks."""

import os
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest

ROOT = Path(__file__).resolve().parents[2]
LAUNCHER = [
    sys.executable,
    "-c",
    "from lr_explorer.ui.launcher import main; main()",
    "--no-browser",
    "--port",
]
LAPTOP, PHONE = {"width": 1366, "height": 768}, {"width": 390, "height": 844}
QUIET = ["--disable-background-networking", "--disable-component-update", "--enable-unsafe-swiftshader"]


def find_chromium():
    names = [os.environ.get("CHROMIUM", ""), "chromium", "chromium-browser", "google-chrome", "chrome"]
    return next(filter(None, map(shutil.which, names)), None)


def need(tool, reason):
    """A test is skipped where its tool is missing, except in CI."""
    if not tool:
        (pytest.fail if os.environ.get("REQUIRE_TOOLS") else pytest.skip)(reason)
    return tool


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def serve(command=LAUNCHER, port=None, cwd=ROOT, env=None, path="", health="_stcore/health"):
    """Runs `command` with a port as its last argument. The process has the server's address as `url`."""
    port = port or free_port()
    process = subprocess.Popen(
        [*command, str(port)], cwd=cwd, env=os.environ | (env or {}), stdout=subprocess.DEVNULL
    )
    process.url = f"http://127.0.0.1:{port}{path}"
    try:
        for _ in range(600):
            assert process.poll() is None, "the server stopped as it started"
            try:
                urllib.request.urlopen(f"{process.url}/{health}", timeout=5).close()
                break
            except OSError:
                time.sleep(0.1)
        yield process
    finally:
        process.kill()
        process.wait()


class Viewer:
    """One browser tab. It keeps every script error, and every request that leaves the server."""

    def __init__(self, page, url):
        self.page, self.url, self.errors, self.outside = page, url, [], []
        self.player = page.locator(".lr-player")
        page.set_default_timeout(40_000)
        page.on("pageerror", lambda error: self.errors.append(f"{error}\n{error.stack}"))
        page.on("request", self._note)

    def _note(self, request):
        if (
            urlsplit(request.url).scheme in ("http", "https")
            and urlsplit(request.url).hostname != "127.0.0.1"
        ):
            self.outside.append(request.url)

    def open(self, name="", wait=".lr-player[data-run]", **query):
        self.page.goto(f"{self.url}/{name}" + f"?{urlencode(query)}" * bool(query))
        self.page.wait_for_selector(wait)
        return self

    @property
    def query(self):
        return dict(parse_qsl(urlsplit(self.page.evaluate("location.href")).query))

    @property
    def step(self):
        return int(self.player.get_attribute("data-step"))

    @property
    def outcome(self):
        return self.page.locator(".lr-verdict").get_attribute("data-outcome")

    @contextmanager
    def redrawn(self, what="scene"):
        """Waits, after the block, for another scene (or "run") to be drawn and every gesture answered."""
        before = self.player.get_attribute(f"data-{what}")
        yield
        self.page.wait_for_selector(
            f'.lr-player[data-{what}]:not([data-{what}="{before}"]):not([aria-busy="true"])'
        )

    def seek(self, step):
        self.page.get_by_role("slider", name="Iteration").fill(str(step))

    def click(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def unfold(self, label):
        self.page.locator("summary", has_text=label).click()

    def choose(self, label, option):
        self.page.wait_for_function(
            "!document.getAnimations().length"
        )  # a fold that is opening would close the list
        self.page.get_by_role("combobox", name=label).click()
        self.page.keyboard.type(option)
        self.page.get_by_role("option", name=option).first.click()

    def enter(self, label, value):
        box = self.page.get_by_label(label, exact=True)
        box.fill(str(value))
        box.press("Enter")

    def number(self, name):
        """A number as the viewer reads it."""
        text = self.page.locator(f'[data-name="{name}"]').locator("visible=true").first.text_content()
        return float(text.strip("()").replace("−", "-").replace(",", ""))

    def pixel(self, panel, x, y):
        """Where Plotly's own axes put a point, on the page."""
        return self.page.locator(f'[data-panel="{panel}"] .lr-figure').evaluate(
            """(figure, [x, y]) => {
              const {xaxis, yaxis} = figure._fullLayout, box = figure.getBoundingClientRect();
              return [box.left + xaxis._offset + xaxis.d2p(x), box.top + yaxis._offset + yaxis.d2p(y)];
            }""",
            [float(x), float(y)],
        )

    def drag(self, start, end):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=6)
        self.page.mouse.up()
