import json
import sys
import time

import pytest
from playwright.sync_api import expect

from tests.browser.app import serve
from tests.browser.data_page import (
    PLAYING,
    as_csv,
    cells,
    coefficients,
    download,
    numeric_csv,
    offer,
    read_csv,
    sample,
    upload,
    visit,
)

SECRET = "patientdose"


def test_names_and_cells_stay_text(viewer):
    # Anything that came alive would ask this test's own server for /bait.
    names = ["![a](/bait)", "<img src=/bait>", '<a href="/bait">x</a>', "=1+1", "$x$ :red[{0}]"]
    classes, levels = ["@SUM(1)", "![](/bait)<b>"], ["+cmd", "<img src=/bait >"]
    X, noise = sample(4, 80)
    y = (X[:, 1] + X[:, 2] + noise > 0.5).astype(int)  # so that the two HTML names are the ones drawn
    rows = [[*x, levels[i % 2], classes[label]] for i, (x, label) in enumerate(zip(X, y, strict=True))]
    requests = []
    viewer.page.on("request", lambda request: requests.append(request.url))

    def all_is_text():
        assert not viewer.page.locator('[src*="bait"], [href*="bait"], [*|href*="bait"], .katex').count()
        assert not [url for url in requests if "bait" in url]

    upload(viewer.open("Data"), as_csv([*names, "-2+<i>y</i>"], rows), "![f](bait)<img src=bait>.csv")
    assert list(coefficients(viewer))[1:5] == names[:4]
    assert cells(viewer, "preview")[1][5] == levels[1]
    viewer.page.get_by_role("combobox", name="Label").click()
    expect(viewer.page.get_by_role("option", name=names[0])).to_be_visible()
    all_is_text()
    viewer.page.keyboard.press("Escape")
    viewer.unfold("The same fit in NumPy")
    expect(viewer.page.locator(".stCode")).to_contain_text(names[1])
    for label in ("Coded data", "Predictions"):
        head, *body = read_csv(download(viewer, label))
        words = head + [cell for row in body for cell in row[1::2] if label == "Predictions"]
        assert not [word for word in words if word.startswith(tuple("=+-@"))]
    viewer.unfold("Data and model")
    for title in [*PLAYING, "Home"]:
        visit(viewer, title)
        all_is_text()
        if title == "Decision Boundary":
            for axis, name in (("x", names[1]), ("y", names[2])):
                expect(viewer.page.locator(f'[data-panel="data"] .{axis}title')).to_have_text(name)
    visit(viewer, "Data")
    offer(viewer, as_csv([names[1], "y"], [[1, 0], [2, 1], [names[0], 0], [4, 1], [6, 0]]))
    expect(viewer.page.get_by_role("alert")).to_contain_text(
        f"“{names[1]}” holds numbers, but row 4 has “{names[0]}”"
    )
    all_is_text()


def test_a_copied_link_shows_nothing_of_an_upload(new_viewer):
    owner, other = new_viewer().open("Data"), new_viewer()
    upload(owner, numeric_csv(2, name=SECRET))
    visit(owner, "Descent")
    for page in ("Descent", "Data"):
        other.open(page, wait=".lr-notice", **owner.query)
        expect(other.page.get_by_role("alert")).to_contain_text("an upload does not travel in a link")
        assert not other.player.count()
        assert SECRET not in other.page.content()
    offer(other, numeric_csv(2, seed=1, name="own"))
    other.page.wait_for_selector(".lr-player[data-run]")
    assert other.query["table"] != owner.query["table"]
    visit(owner, "Data")
    assert list(coefficients(owner))[1] == f"{SECRET}1"
    assert list(coefficients(other))[1] == "own1"


def holders(folder):
    (folder / "answer").unlink(missing_ok=True)
    (folder / "word").write_text(SECRET[::-1])
    (folder / "word").rename(folder / "ask")
    for _ in range(600):
        if (folder / "answer").exists():
            return [found[::-1] for found in json.loads((folder / "answer").read_text())]
        time.sleep(0.1)
    raise TimeoutError


@pytest.mark.parametrize("last", ["Data", "Home"])
def test_nothing_is_kept_after_the_only_viewer_has_gone(new_viewer, tmp_path, last):
    command = [sys.executable, "-m", "tests.browser.probe", str(tmp_path)]
    with serve(command, env={"STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL": "1"}) as server:
        viewer = new_viewer(server.url).open("Data")
        with viewer.redrawn("run"):
            viewer.page.get_by_label("Or paste a table").fill(numeric_csv(2, name=SECRET))
            viewer.page.keyboard.press("Tab")
        upload(viewer, numeric_csv(3, name=SECRET))
        visit(viewer, "Descent")
        visit(viewer, "Data")
        offer(viewer, f"{SECRET},y\n1,0\n2,1,3\n4,0\n")
        expect(viewer.page.get_by_role("alert")).to_be_visible()
        assert SECRET.encode() in download(viewer, "Coded data")
        assert {"Table", "Upload", "MemoryFile"} <= {name.rpartition(".")[2] for name in holders(tmp_path)}
        if last != "Data":
            visit(viewer, last)
        viewer.page.close()
        deadline = time.monotonic() + 30
        while (left := holders(tmp_path)) and time.monotonic() < deadline:
            time.sleep(2)
        assert not left
