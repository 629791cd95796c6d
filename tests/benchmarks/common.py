"""What the benchmarks share."""

import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.app import LAPTOP, QUIET, ROOT, Viewer, find_chromium, serve

STREAMLIT = [sys.executable, "-m", "streamlit", "run"]
PRIVATE = [
    "--server.address=127.0.0.1",
    "--server.headless=true",
    "--browser.gatherUsageStats=false",
    "--server.port",
]


def print_table(head, rows):
    """Markdown, a row at a time, so that a long benchmark shows its progress."""
    print("\n| " + " | ".join(head) + " |\n|" + "---|" * len(head))
    for row in rows:
        print("| " + " | ".join(map(str, row)) + " |", flush=True)


@contextmanager
def serve_baseline():
    """From another folder, so that this project's Streamlit settings do not apply."""
    script = Path(__file__).with_name("baseline.py")
    with (
        tempfile.TemporaryDirectory() as folder,
        serve([*STREAMLIT, script, *PRIVATE], cwd=folder, env={"PYTHONPATH": str(ROOT)}) as server,
    ):
        yield server


@contextmanager
def tabs():
    """Yields a function that opens a laptop-sized tab on a server."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=QUIET)
        yield lambda server: Viewer(browser.new_page(viewport=LAPTOP), server.url)
