"""Languages, themes, phones and assistive technology."""

import pytest
from playwright.sync_api import expect

from tests.browser.app import LAPTOP, PHONE, ROOT, need
from tests.explorer.scenery import VIEWS

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
OURS = ".lr-player, .stHtml"
LOOKS = {
    "laptop": ({"viewport": LAPTOP}, {}),
    "projector-dark": (
        {"viewport": LAPTOP, "color_scheme": "dark"},
        {"present": 1, "notation": "likelihood"},
    ),
    "phone-chinese": ({"viewport": PHONE, "is_mobile": True, "has_touch": True}, {"lang": "zh"}),
}

FAULTS = """(smallest) => {
  const faults = [], phone = innerWidth < 700;
  const main = document.querySelector(".stMain");
  if (main.scrollWidth > main.clientWidth) faults.push("the page scrolls sideways");
  for (const panel of document.querySelectorAll(".lr-grid > .lr-panel")) {
    const name = panel.dataset.panel, body = panel.querySelector(".lr-body");
    if (!phone && !location.pathname.endsWith("Data") && panel.getBoundingClientRect().bottom > innerHeight)
      faults.push(`${name} is below the fold`);
    const hidden = Math.max(body.scrollHeight - body.clientHeight, body.scrollWidth - body.clientWidth);
    if (!phone && panel.matches(".lr-sheet") && hidden > 3) faults.push(`${name} is cut off`);
    const frame = body.getBoundingClientRect(), edges = (label) => label.getBoundingClientRect();
    const ticks = [...panel.querySelectorAll(".ytick text")].map(edges);
    const [title] = [...panel.querySelectorAll(".ytitle")].map(edges);
    if (ticks.some(({left}) => left < (title?.right ?? frame.left) - 3) || title?.left < frame.left - 3)
      faults.push(`${name} has no room for its axis`);
    for (const text of panel.querySelectorAll("svg text")) {
      const {a, b} = text.getScreenCTM(), size = parseFloat(getComputedStyle(text).fontSize) * Math.hypot(a, b);
      if (text.getBoundingClientRect().width && size < smallest - 0.01)
        faults.push(`${name} has ${size.toFixed(1)} px text`);
    }
  }
  return [...new Set(faults)];
}"""


def serious_findings(viewer):
    need(AXE.exists(), "This test needs axe-core: run npm install.")
    viewer.page.add_script_tag(path=AXE)
    found = viewer.page.evaluate("ours => axe.run(ours, {resultTypes: ['violations']})", OURS)["violations"]
    return [
        (each["id"], each["nodes"][0]["html"][:120])
        for each in found
        if each["impact"] in ("serious", "critical")
    ]


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_lessons_pass_axe(new_viewer, scheme):
    viewer = new_viewer(color_scheme=scheme)
    for lesson in ("", "formulas", "drill", "weights"):
        viewer.open("Lessons", wait=".stMain button, .stMain .katex", lesson=lesson)
        viewer.page.wait_for_timeout(1000)
        assert not serious_findings(viewer), lesson


@pytest.mark.parametrize("look", LOOKS)
def test_every_scene_fits_is_legible_and_passes_axe(new_viewer, look):
    options, query = LOOKS[look]
    viewer, faults = new_viewer(**options), {}
    for name, (page, settings) in VIEWS.items():
        viewer.open(page.removeprefix("Home"), **settings, **query)
        faults[name] = serious_findings(viewer) + viewer.page.evaluate(
            FAULTS, 18 if "present" in query else 14
        )
    assert not {name: found for name, found in faults.items() if found}


def test_on_a_phone_the_sidebar_makes_way_for_the_page_that_is_chosen(new_viewer):
    page = new_viewer(**LOOKS["phone-chinese"][0]).open("Descent").page
    page.get_by_test_id("stExpandSidebarButton").click()
    page.get_by_role("link", name="Likelihood").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Likelihood")
    expect(page.locator(".stSidebar")).to_have_attribute("data-collapsed", "true")


def test_the_first_visit_follows_the_browser_and_switching_keeps_the_run(new_viewer):
    viewer = new_viewer(locale="zh-CN").open("Descent", rate=16, step=4)
    expect(viewer.page.get_by_role("slider", name="学习率")).to_be_visible()
    expect(viewer.page.locator(".lr-verdict")).to_contain_text("学习率过大")
    run = viewer.player.get_attribute("data-run")
    with viewer.redrawn():
        viewer.page.get_by_text("English", exact=True).click()
    viewer.unfold("Notation")
    mean = viewer.number("cost")
    with viewer.redrawn():
        viewer.page.get_by_text("Likelihood: θ, η, the sum").click()
    assert (viewer.player.get_attribute("data-run"), viewer.step) == (run, 4)
    assert (viewer.number("rate"), viewer.number("cost")) == (0.16, pytest.approx(100 * mean, abs=0.01))
    with viewer.redrawn("run"):
        viewer.enter("Type a value for η", 0.02)
    assert viewer.query["rate"] == "2"
