"""A learner's way through the Lessons page, by keyboard."""

import json

import pytest
from playwright.sync_api import expect

from lr_core.exercises.by_hand import Puzzle
from lr_core.exercises.slips import Slip
from lr_explorer.data.builtin import load
from lr_explorer.export import saved
from lr_explorer.lessons.formulas import FORMULAS
from lr_explorer.lessons.goals import worded
from lr_explorer.lessons.replies import BY_HAND
from lr_explorer.panels.wording import cost_scale, notation_of, parameter_names
from lr_explorer.settings import Settings
from lr_explorer.text.translation import LANGUAGES, Translator
from tests.browser.app import LAPTOP, PHONE, serve
from tests.explorer.lesson_solutions import LESSONS, SOLUTIONS, opened

INDEX = ".st-key-lesson-extras"


def settle(viewer):
    viewer.page.wait_for_function(
        """() => document.querySelector('.stApp').dataset.testScriptState === 'notRunning'
          && !document.querySelector('[data-stale="true"], .lr-player[aria-busy="true"]')"""
    )


def press(viewer, name):
    button = viewer.page.get_by_role("button", name=name, exact=True)
    button.wait_for()
    settle(viewer)
    button.press("Enter")


def told(viewer, words):
    expect(viewer.page.locator(".lr-feedback")).to_contain_text(words)


def in_view(viewer, *selectors):
    for selector in selectors:
        expect(viewer.page.locator(selector).first).to_be_in_viewport(ratio=0.99)


def choose(viewer, t, part, index):
    settle(viewer)
    viewer.page.locator(".stForm").get_by_role("radio").nth(index).press("Space")
    press(viewer, t("Commit to it") if part.kind == "predict" else t("Check"))


def solve(viewer, t, e, solution):
    """Types the solution into the lesson's controls and the scene's own."""
    if isinstance(solution, str):
        viewer.page.get_by_label(t("Your answer")).fill(solution)
        return
    labels = {
        "rate": [t("Type a value for {symbol}", symbol=notation_of(e).rate)],
        "threshold": [t("Type a value for {symbol}", symbol=t("Threshold"))],
        "start": [t("Start: {name}", name=name) for name in parameter_names(e)],
        "point": [t("Start: {name}", name="θ")],
        "degree": [t("Polynomial degree")],
        "l2": [t("L2 penalty λ")],
        "batch": [t("Batch size")],
    }
    for key, value in solution.items():
        if key == "standardize":
            with viewer.redrawn():
                viewer.page.get_by_label(t("Standardise the features")).press("Space")
            continue
        values = value if isinstance(value, tuple) else [value / cost_scale(e) if key == "rate" else value]
        for label, each in zip(labels[key], values, strict=True):
            settle(viewer)
            if float(viewer.page.get_by_label(label, exact=True).input_value()) != each:
                with viewer.redrawn():
                    viewer.enter(label, each)


@pytest.mark.parametrize(("lang", "notation"), [("en", "cost"), ("zh", "likelihood")])
def test_every_lesson_is_completed(viewer, lang, notation):
    """Each prediction is wrong, which makes the longest text; each derivation and task is wrong at first."""
    assert list(LANGUAGES) == ["en", "zh"]
    t, page = Translator(lang), viewer.page
    viewer.open("Lessons", lang=lang, notation=notation, lesson="sigmoid")
    for name, lesson in LESSONS.items():
        for number, part in enumerate(lesson.parts, 1):
            e = opened(name, number, notation, lang=lang)
            expect(page.locator(".lr-prose").first).to_contain_text(worded(part.ask, e).split("\n")[0])
            rights = [option.right for option in part.options]
            if part.options:
                # Until the learner commits, the timeline ends where it stands.
                expect(viewer.player).to_have_attribute("data-step", str(e.settings.step))
                expect(page.locator(".lr-scrub")).to_have_attribute("max", str(e.settings.step))
                choose(viewer, t, part, rights.index(False))
                told(viewer, worded(part.options[rights.index(False)].why, e))
                if part.kind == "derive":
                    choose(viewer, t, part, rights.index(True))
                    told(viewer, t("Right."))
            else:
                press(viewer, t("Check"))
                expect(page.locator('.lr-feedback[data-right="0"]')).to_be_visible()
                solve(viewer, t, e, SOLUTIONS[name, number])
                press(viewer, t("Check"))
                told(viewer, t("Done."))
            in_view(viewer, ".lr-lesson-head", ".st-key-lesson-go button", ".lr-play", ".lr-grid")
            last = "Finish" if name == list(LESSONS)[-1] else "Next lesson"
            press(viewer, t("Next" if number < len(lesson.parts) else last))
    page.wait_for_selector(INDEX)
    page.reload()
    expect(page.get_by_text(t("Finished"), exact=True)).to_have_count(len(LESSONS))
    assert viewer.query.get("notation", "cost") == notation


def test_a_prediction_is_final_and_progress_follows_the_viewer(viewer):
    t, page = Translator("en"), viewer.page
    viewer.open("Lessons", lesson="rate", part=2)  # not reached yet
    press(viewer, "Commit to it")
    told(viewer, "Choose an answer first.")
    choose(viewer, t, LESSONS["rate"].parts[0], 0)
    expect(page.locator(".lr-count")).to_have_text("step 0 of 40")
    expect(page.locator(".st-key-lesson-go button")).to_be_focused()
    page.reload()
    told(viewer, "You chose: It arrives 16 times sooner")
    viewer.seek(30)
    press(viewer, "Next")
    expect(page.locator(".lr-lesson-head")).to_contain_text("Part 2")
    expect(viewer.player).to_have_attribute("data-step", "0")

    viewer.open("Lessons", **viewer.query | {"rate": 8, "start": "2.6,-1.6,0"})
    press(viewer, "Check")
    told(viewer, "keeps fixed")
    with viewer.redrawn():
        press(viewer, "Reset the scene")
    assert "start" not in viewer.query

    press(viewer, "All lessons")
    page.get_by_role("link", name="Descent", exact=True).press("Enter")
    page.wait_for_url("**/Descent?*")
    viewer.player.wait_for()
    settle(viewer)
    page.get_by_role("link", name="Lessons").press("Enter")
    expect(page.get_by_text("1 of 2 parts done")).to_be_visible()


def test_a_task_is_done_by_dragging_and_a_stray_click_changes_nothing(viewer):
    viewer.open("Lessons", lesson="rate", progress="rate.b")
    before = viewer.query
    for panel in ("surface", "data"):
        viewer.page.mouse.click(*viewer.pixel(panel, 0.5, -0.5))
    press(viewer, "Check")
    told(viewer, "Not yet.")
    assert viewer.query == before

    viewer.open("Lessons", lesson="sigmoid", progress="sigmoid.c")
    with viewer.redrawn():
        viewer.drag(viewer.pixel("data", 0, 0.88), viewer.pixel("data", 3.5, 0.88))
    press(viewer, "Check")
    told(viewer, "Done.")


def test_an_upload_and_its_settings_outlast_a_lesson(viewer):
    page, data = viewer.page, load("moons", 30, 5)
    mine = Settings(data="upload", table=saved.table_id(data), rate=0.7)
    content = saved.dumps(saved.Saved("Descent", mine, data))
    viewer.open("Lessons", INDEX).unfold("Open a saved experiment")
    file = {"name": "mine.json", "mimeType": "application/json", "buffer": content}
    page.locator("input[type=file]").set_input_files(file)
    run = page.locator(".lr-player[data-run]").get_attribute("data-run")
    page.get_by_role("link", name="Lessons").click()
    press(viewer, "6. The learning rate")
    expect(page.locator(".stSidebar")).to_be_hidden()
    in_view(viewer, '[data-panel="cost"]')
    press(viewer, "All lessons")
    page.wait_for_selector(INDEX)
    settle(viewer)
    page.get_by_role("link", name="Descent", exact=True).click()
    expect(viewer.player).to_have_attribute("data-run", run)


def test_the_drill_names_slips_and_fills_the_graph(viewer):
    page, blanks = viewer.page, Puzzle.draw(7).blanks()
    viewer.open("Lessons", lesson="drill", part=1, puzzle=7)
    page.locator(".stForm input").focus()

    def answer(value):
        settle(viewer)
        page.keyboard.type(f"{value:.2f}\n")

    for number, (name, blank) in enumerate(blanks.items(), 1):
        expect(page.locator(".lr-lesson-head")).to_contain_text(f"Blank {number} of")
        if slip := {"dz": Slip.SIGN, "batch": Slip.NO_MEAN}.get(name):
            answer(blank.slips[slip])
            told(viewer, BY_HAND[slip])
        if name == "dz":
            expect(page.locator('[data-name="grad-z"]')).to_have_count(0)
        answer(blank.answer)
    told(viewer, "Done")
    assert viewer.number("grad-z") == pytest.approx(blanks["dz"].answer, abs=1e-4)
    with viewer.redrawn("run"):
        press(viewer, "New numbers")
    assert viewer.query["progress"] == "drill.1"


def test_the_notebook_and_the_formula_sheet(viewer):
    page = viewer.open("Lessons", INDEX, lang="zh", progress="rate.a").page
    t = Translator("zh")
    with page.expect_download() as download:
        press(viewer, t("Notebook: write descent yourself"))
    assert json.loads(download.value.path().read_bytes())["cells"][0]["source"].startswith(
        "# " + t("Write gradient descent yourself")
    )
    press(viewer, t("Formula sheet"))
    expect(page.locator(".katex")).to_have_count(2 * len(FORMULAS))
    expect(page.locator(".katex-error")).to_have_count(0)
    page.get_by_role("link", name=t("The chain rule")).press("Enter")
    expect(viewer.player).to_have_attribute("data-step", "5")
    assert viewer.query["progress"] == "rate.a"


def test_on_a_phone_the_text_stands_above_the_scene(new_viewer):
    viewer = new_viewer(viewport=PHONE).open("Lessons", lesson="rate")
    button, player = viewer.page.locator(".stForm").bounding_box(), viewer.player.bounding_box()
    assert button["y"] + button["height"] <= player["y"]
    assert player["x"] + player["width"] <= PHONE["width"]


def test_a_teachers_text_stays_text_and_a_fault_is_named(new_viewer, tmp_path):
    words = "![a](missing.png) <b>*b*</b> $c$"
    lines = ["title.en = '@'", "question.en = '@'", "scene.page = 'Descent'", "[[part]]", "kind = 'predict'"]
    choice = "{text.en = '@', why.en = '@', right = %s}"
    lines += ["ask.en = '@'", f"choice = [{choice % 'true'}, {choice % 'false'}]"]
    (tmp_path / "mine.toml").write_text("\n".join(lines).replace("@", words))
    (tmp_path / "broken.toml").write_text("titel = 1")
    with serve(env={"LR_EXPLORER_LESSONS": str(tmp_path)}) as server:
        viewer = new_viewer(server.url, viewport=LAPTOP).open("Lessons", INDEX)
        expect(viewer.page.locator(".lr-notice")).to_contain_text("In broken.toml: “titel” is not known")
        press(viewer, f"{len(LESSONS) + 1}. {words}")
        expect(viewer.page.locator(".stRadio").get_by_text(words, exact=True)).to_have_count(2)
        viewer.page.close()
