"""From an upload in a browser to the first picture of its run.

Each file gets a new server, warmed by a small table. Memory is the server's peak resident size, above
what it held before the upload, as Linux reports it. Each table is saved with 6 digits and with all 17.
"""

import re
import tempfile
import time
from pathlib import Path

import numpy as np
from playwright.sync_api import sync_playwright

from tests.browser.app import LAPTOP, QUIET, Viewer, find_chromium, serve
from tests.browser.data_page import upload, visit

SIZES, COLUMNS, WARM_UP = (30_000, 300_000), 30, 1_000


def write_table(folder, rows, digits):
    rng = np.random.default_rng(rows)
    X = rng.normal(size=(rows, COLUMNS - 1))
    y = rng.logistic(size=rows) < X @ rng.normal(size=COLUMNS - 1) / 3
    header = ",".join([*(f"x{j}" for j in range(1, COLUMNS)), "y"])
    path = folder / f"{rows}.csv"
    np.savetxt(path, np.column_stack([X, y]), f"%.{digits}g", ",", header=header, comments="")
    return path


def resident(server, field):
    status = Path(f"/proc/{server.pid}/status").read_text()
    return 1024 * int(re.search(rf"{field}:\s+(\d+)", status)[1])


def measure(browser, warm_up, path):
    """Seconds to the Data page's results, seconds to the Descent page's picture, and bytes of growth."""
    with serve() as server, browser.new_context(viewport=LAPTOP) as context:
        viewer = Viewer(context.new_page(), server.url).open("Data")
        upload(viewer, warm_up)
        visit(viewer, "Descent")
        visit(viewer, "Data")
        Path(f"/proc/{server.pid}/clear_refs").write_text("5")  # the peak starts again from here
        before, start = resident(server, "VmRSS"), time.perf_counter()
        upload(viewer, path)
        results = time.perf_counter() - start
        visit(viewer, "Descent")
        return results, time.perf_counter() - start, resident(server, "VmHWM") - before


def main():
    print("| rows × columns | file | to the results | to the picture | times as long | growth | ÷ table |")
    print("|---|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=QUIET)
        warm_up = write_table(Path(name), WARM_UP, 6)
        for digits in (6, 17):
            smallest = None
            for rows in SIZES:
                path = write_table(Path(name), rows, digits)
                results, picture, growth = measure(browser, warm_up, path)
                smallest = smallest or picture
                print(
                    f"| {rows:,} × {COLUMNS} | {path.stat().st_size / 1e6:.0f} MB | {results:.1f} s "
                    f"| {picture:.1f} s | {picture / smallest:.1f} | {growth / 1e6:.0f} MB "
                    f"| {growth / (8 * rows * COLUMNS):.1f} |"
                )
    print("\nTargets: at most 12 times as long, and growth of at most 5 times the table as float64.")
