"""A viewer's moves on the Data page, and small tables to make them with."""

import csv
import io

import numpy as np

PLAYING = ["Descent", "GD vs Newton", "Decision Boundary", "Computation Graph", "Likelihood"]


def sample(features, rows=120, seed=0):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(rows, features)).round(4)
    return X, (rng.logistic(size=rows) < X @ rng.normal(size=features) / features**0.5).astype(int)


def as_csv(header, rows, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator="\n").writerows([header, *rows])
    return text.getvalue()


def numeric_csv(features, rows=120, seed=0, name="f"):
    X, y = sample(features, rows, seed)
    header = [*(f"{name}{j + 1}" for j in range(features)), "y"]
    return as_csv(header, ([*x, label] for x, label in zip(X.tolist(), y, strict=True)))


def offer(viewer, content, name="table.csv"):
    """Gives the uploader a path, text or bytes."""
    if isinstance(content, str | bytes):
        buffer = content.encode() if isinstance(content, str) else content
        content = {"name": name, "mimeType": "text/csv", "buffer": buffer}
    viewer.page.locator(".st-key-intake input[type=file]").set_input_files(content)


def upload(viewer, content, name="table.csv"):
    with viewer.redrawn("run"):
        offer(viewer, content, name)


def visit(viewer, title, ready=".lr-player[data-run]"):
    """Follows a link in the sidebar, which keeps the session."""
    scene = viewer.player.get_attribute("data-scene")
    viewer.page.locator(".st-key-pages").get_by_role("link", name=title, exact=True).click()
    viewer.page.wait_for_selector(f'{ready}:not([data-scene="{scene}"])')


def plays(viewer):
    viewer.seek(0)
    viewer.click("Play")
    viewer.page.wait_for_selector('.lr-player:not([data-step="0"])')


def cells(viewer, name):
    """The body of the "preview" or the "coefficients", as text."""
    return viewer.page.locator(f".lr-{name} tbody tr").evaluate_all(
        "rows => rows.map(row => [...row.cells].map(cell => cell.textContent))"
    )


def coefficients(viewer, column=1):
    return {row[0]: float(row[column].replace("−", "-")) for row in cells(viewer, "coefficients")}


def download(viewer, label):
    with viewer.page.expect_download() as started:
        viewer.click(label)
    return started.value.path().read_bytes()


def read_csv(content):
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"))))
