"""The settings and the step come from the address, and follow the viewer from page to page."""

import pytest
from playwright.sync_api import expect

from lr_explorer.experiment import Experiment
from lr_explorer.settings import Settings
from tests.browser.app import serve


@pytest.mark.parametrize(
    ("page", "data"),
    [
        ("Descent", "penguins"),
        ("GD_vs_Newton", "iris"),
        ("Decision_Boundary", "challenger"),
        ("Computation_Graph", "cancer"),
    ],
)
def test_a_deep_link_to_a_cold_server_plays(new_viewer, page, data):
    with serve() as server:
        viewer = new_viewer(server.url).open(page, data=data)
        assert viewer.step == 0
        expect(viewer.page.get_by_role("link", name="Decision Boundary")).to_be_visible()
        viewer.click("Play")
        viewer.page.wait_for_function("document.querySelector('.lr-player').dataset.step >= 2")
        viewer.click("Pause")
        viewer.page.close()


def test_a_link_followed_straight_after_a_change_carries_it(viewer):
    viewer.open("Descent", samples=5000, steps=1000, seed=41)
    for rate, title in (("0.37", "Decision Boundary"), ("0.11", "Descent")):
        viewer.enter("Type a value for α", rate)
        viewer.page.wait_for_selector('.st-key-pages [data-stale="true"]')
        viewer.page.get_by_role("link", name=title, exact=True).dispatch_event("click")
        expect(viewer.page.get_by_role("heading", level=1)).to_have_text(title)
        viewer.page.wait_for_selector('[data-test-script-state="notRunning"] .lr-player[data-run]')
        assert viewer.query["rate"] == rate


def test_settings_and_the_step_follow_the_viewer(viewer):
    viewer.open("Descent", rate=0.123456)
    with viewer.redrawn("run"):
        viewer.choose("Data set", "Iris")
    viewer.seek(12)
    viewer.page.get_by_role("link", name="Decision Boundary").click()
    viewer.page.wait_for_selector('.lr-player[data-step="12"] [data-panel="confusion"]')
    viewer.page.wait_for_url("**step=12*")
    assert viewer.query == {"v": "1", "lang": "en", "data": "iris", "rate": "0.123456", "step": "12"}
    viewer.page.reload()
    viewer.page.wait_for_selector('.lr-player[data-step="12"]')


def test_bad_values_are_named_and_the_run_stays(viewer):
    viewer.open("Descent", rate="![x](http://example.invalid/x)", steps=30, start="1,2")
    expect(viewer.page.get_by_role("alert")).to_contain_text("rate=![x](http://example.invalid/x), start=1,2")
    assert viewer.number("rate") == 1
    viewer.enter("Type a value for α", "fast")
    expect(viewer.page.get_by_role("alert").first).to_contain_text("not “fast”")
    expect(viewer.page.get_by_label("Type a value for α")).to_have_value("1")
    viewer.open("Descent", wait=".lr-notice", v=2)
    expect(viewer.page.get_by_role("alert")).to_contain_text("format version 2")


def test_the_controls_show_the_settings_on_every_page(viewer):
    viewer.open("Descent", data="iris")
    for title, panel in [("GD vs Newton", "gap"), ("Decision Boundary", "confusion"), ("Descent", "rule")]:
        viewer.page.get_by_role("link", name=title, exact=True).click()
        viewer.page.wait_for_selector(f'[data-run] [data-panel="{panel}"]')
        expect(viewer.page.get_by_role("combobox", name="Data set")).to_have_value("Iris flowers")
        expect(viewer.page.get_by_label("Standardise the features")).to_be_checked()


def test_the_step_outlasts_a_visit_to_the_graph_and_leaving_while_playing(viewer):
    viewer.open("Decision_Boundary", step=50)
    viewer.page.mouse.click(*viewer.pixel("data", *Experiment(Settings()).problem.data.X[0]))
    viewer.page.wait_for_selector('[data-run] [data-panel="graph"]')
    viewer.page.go_back()
    viewer.page.wait_for_selector('[data-run][data-step="50"] [data-panel="confusion"]')
    viewer.click("Play")
    viewer.page.wait_for_function("document.querySelector('.lr-player').dataset.step > 55")
    viewer.page.get_by_role("link", name="Descent").click()
    viewer.page.wait_for_selector('[data-run] [data-panel="rule"]')
    assert viewer.step > 55
