"""Links, saved experiments, offline pages, images, the notebook and presenting."""

import json
import sys

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from lr_core.datasets import generate
from lr_explorer import explore
from lr_explorer.export.offline_page import standalone
from lr_explorer.scenes.packing import packed
from tests.browser.app import ROOT, serve
from tests.explorer.scenery import VIEWS, Played

STORED = ROOT / "tests" / "explorer" / "stored"


def download(viewer, locator, folder):
    with viewer.page.expect_download() as event:
        locator.click()
    event.value.save_as(path := folder / event.value.suggested_filename)
    return path


def open_file(viewer, path):
    viewer.page.goto(path.as_uri())
    viewer.page.wait_for_selector(".lr-player[data-run]")
    return viewer


def test_a_link_a_saved_file_and_an_offline_page_reopen_the_same_picture(new_viewer, tmp_path):
    author = new_viewer().open(
        "Decision_Boundary", data="moons", degree=3, edits="d3_a1~0~0.5~1~1", notation="likelihood"
    )
    author.seek(23)
    picture = author.player.get_attribute("data-scene"), 23, author.number("accuracy")
    author.click("Share")
    link = author.page.get_by_role("dialog").locator("code").inner_text()
    saved, page = (
        download(author, author.page.get_by_role("button", name=name), tmp_path) for name in ("JSON", "HTML")
    )

    def seen(viewer):
        viewer.page.wait_for_selector('.lr-player[data-run][data-step="23"] [data-panel="confusion"]')
        return viewer.player.get_attribute("data-scene"), viewer.step, viewer.number("accuracy")

    with serve() as fresh:
        reader = new_viewer(fresh.url)
        reader.page.goto(link.replace(author.url, fresh.url))
        assert seen(reader) == picture
        reader.open("Descent").unfold("Open a saved experiment")
        reader.page.locator("input[type=file]").set_input_files(saved)
        assert seen(reader) == picture
        reader.page.close()

    offline = open_file(new_viewer(offline=True), page)
    assert seen(offline) == picture
    offline.click("Play")
    offline.page.wait_for_function("document.querySelector('.lr-player').dataset.step > 25")


def test_a_saved_upload_opens_whole_and_a_damaged_file_is_refused(viewer):
    viewer.open("Descent", rate=0.3).unfold("Open a saved experiment")
    whole, chooser = (STORED / "upload-v1.json").read_bytes(), viewer.page.locator("input[type=file]")
    chooser.set_input_files({"name": "cut.json", "mimeType": "application/json", "buffer": whole[:200]})
    expect(viewer.page.get_by_role("alert")).to_contain_text("damaged")
    assert viewer.number("rate") == 0.3
    chooser.set_input_files(STORED / "upload-v1.json")
    expect(viewer.page.locator('[data-panel="data"] .lr-legend')).to_contain_text("及格")
    assert viewer.step == 2


def test_every_scene_plays_offline(new_viewer, tmp_path):
    viewer = new_viewer(offline=True)
    for name, (page, settings) in VIEWS.items():
        (tmp_path / f"{name}.html").write_text(standalone(packed(page, Played(page, **settings).e)), "utf-8")
        assert open_file(viewer, tmp_path / f"{name}.html").step == 0
        viewer.click("Step forward")
        viewer.click("Play")
        viewer.page.wait_for_function("document.querySelector('.lr-player').dataset.step >= 2")


def test_a_users_text_stays_text_in_an_offline_page(viewer, tmp_path):
    X, y = generate("overlapping")
    names = ["</script><script>throw 1</script>", "<!--<script><img src=x>"]
    explore(X, np.where(y, "<b>yes</b>", "<a>no"), feature_names=names).save_html(tmp_path / "run.html")
    open_file(viewer, tmp_path / "run.html")
    expect(viewer.page.locator('[data-panel="data"] .xtitle')).to_have_text(names[0])
    expect(viewer.page.locator(".lr-legend", has_text="<b>yes</b>")).to_be_visible()


@pytest.mark.parametrize(
    ("page", "query", "panel", "colour"),
    [
        ("Descent", {}, "data", (176, 36, 118)),
        ("Descent", {"view": "3d"}, "surface", (176, 36, 118)),
        ("Computation_Graph", {}, "graph", (190, 58, 16)),
    ],
)
def test_a_figure_is_saved_as_an_image_with_its_marks(viewer, tmp_path, page, query, panel, colour):
    viewer.open(page, step=5, **query)
    button = viewer.page.locator(f'[data-panel="{panel}"]').get_by_role("button", name="Save as an image")
    pixels = np.array(Image.open(download(viewer, button, tmp_path)).convert("RGB"))
    assert pixels.shape[1] > 800
    assert np.all(pixels == colour, axis=-1).sum() > 200


def test_explore_plays_in_jupyter(new_viewer, tmp_path):
    source = "from lr_explorer import explore\nexplore([[1], [2], [3], [4]], [0, 1, 0, 1], rate=0.3)"
    cell = {
        "cell_type": "code",
        "id": "one",
        "source": source,
        "metadata": {},
        "outputs": [],
        "execution_count": None,
    }
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    (tmp_path / "run.ipynb").write_text(
        json.dumps({"cells": [cell], "metadata": kernel, "nbformat": 4, "nbformat_minor": 5})
    )
    lab = [
        sys.executable,
        "-m",
        "jupyterlab",
        "--no-browser",
        "--allow-root",
        "--ip=127.0.0.1",
        "--log-level=ERROR",
    ]
    lab += ["--IdentityProvider.token=test", "--LabApp.extension_manager=readonly", "--LabApp.news_url=None"]
    lab += ["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate", "--port"]
    env = {name: str(tmp_path) for name in ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR")} | {
        "PYTHONPATH": str(ROOT)
    }
    with serve(lab, cwd=tmp_path, env=env, health="api") as server:
        viewer = new_viewer(server.url).open("lab/tree/run.ipynb", wait="text=/\\| Idle/", token="test")
        viewer.page.locator(".jp-Notebook .cm-content").press("Control+Enter")
        frame = viewer.page.frame_locator('iframe[title="LR Explorer"]')
        expect(frame.locator(".lr-player[data-run]")).to_have_attribute("data-step", "0", timeout=90_000)
        expect(frame.locator('[data-name="cost"]')).to_have_text("0.6931")
        frame.get_by_role("button", name="Play").click()
        expect(frame.locator(".lr-player")).not_to_have_attribute("data-step", "0")
        viewer.page.close()
        viewer.errors.clear()  # JupyterLab's own


def test_presenting_hides_the_chrome_and_an_answer_waits_for_reveal(viewer):
    viewer.open("Descent", rate=16)
    with viewer.redrawn():
        viewer.click("Present")
    expect(viewer.page.locator(".stSidebar")).to_be_hidden()
    expect(viewer.page.locator(".xtick text").first).to_have_css("font-size", "18px")
    with viewer.redrawn():
        viewer.click("Hide answers")
    viewer.page.keyboard.press("PageDown")
    assert (viewer.step, viewer.outcome) == (1, "concealed")
    viewer.click("Reveal")
    assert viewer.outcome == "rate_too_large"
    viewer.click("Stop presenting")
    expect(viewer.page.locator(".stSidebar")).to_be_visible()
