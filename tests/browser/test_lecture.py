"""Every link in docs/lecture.md opens, and shows what its line says."""

import re
from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect

from lr_explorer.settings import KINDS
from tests.browser.app import ROOT

LINES = re.findall(
    r"^\| (\d+) \| \[(.+?)\]\(http://localhost:8501(\S+)\) \|(.*)$",
    (ROOT / "docs" / "lecture.md").read_text("utf-8"),
    re.MULTILINE,
)

# For each link: its outcome, words of its verdict, and (step, name, figure) for each number in its line.
CLAIMS = {
    "Challenger": (None, "", []),
    "Two features": (None, "", [(200, "accuracy", "83")]),
    "Threshold 0.9": (None, "", []),
    "Fit by hand": (None, "", [(0, "summed-loss", "94.06"), (200, "summed-loss", "40.58")]),
    "2,000 points": (None, "underflows", [(0, "naive-product", "0")]),
    "Squared error": ("squared", "81% and 17%", []),
    "One sample": (
        None,
        "",
        [
            (1, "value-z", "0"),
            (2, "value-a", "0.5"),
            (3, "value-L", "0.6931"),
            (4, "grad-a", "−2"),
            (5, "grad-z", "−0.5"),
            (7, "grad-w2", "−1"),
        ],
    ),
    "All the samples": (None, "", [(0, "sum0", "94.06"), (0, "mean0", "0.9406")]),
    "Downhill": (None, "", [(0, "cost", "0.9406"), (200, "cost", "0.4058")]),
    "The other notation": (None, "", [(0, "rate", "0.01")]),
    "Rate 16": ("rate_too_large", "11.2", []),
    "Unscaled features": ("unscaled", "Standardise", []),
    "One sample a step": (None, "", []),
    "Separable data": ("separable", "L2 penalty", []),
    "The parabola": ("minimum", "step 6", []),
    "A hilltop": ("maximum", "", []),
    "The race": ("race", "5 steps against 184", []),
    "From afar": ("newton_from_afar", "line search", []),
    "More features": ("work", "", []),
}


def at(viewer, step, name):
    viewer.seek(step)
    expect(viewer.player).to_have_attribute("data-step", str(step))
    return viewer.number(name)


def last_row(viewer, name):
    return float(viewer.page.locator(f'[data-name="{name}"]').last.text_content().replace(",", ""))


def test_the_lecture(viewer):
    minutes, page, seen = [int(line[0]) for line in LINES], viewer.page, {}
    assert minutes == sorted(set(minutes)) and minutes[-1] < 50
    assert [line[1] for line in LINES] == [*CLAIMS, "Lessons"]
    for _, title, link, line in LINES[:-1]:
        query = dict(parse_qsl(urlsplit(link).query))
        assert query.keys() <= {"v", *KINDS}, title
        viewer.open(urlsplit(link).path[1:], **query)
        expect(page.locator(".lr-player.lr-presenting")).to_have_attribute(
            "data-step", query.get("step", "0")
        )
        assert not page.locator(".lr-notice, .stException").all_inner_texts(), title
        outcome, words, numbers = CLAIMS[title]
        if "conceal" in query and page.locator(".lr-verdict").is_visible():
            assert viewer.outcome == "concealed"
            viewer.click("Reveal")
        if outcome:
            expect(page.locator(".lr-verdict")).to_have_attribute("data-outcome", outcome)
        if words:
            expect(page.locator(".lr-verdict")).to_contain_text(words)
        assert all(figure in line for figure in re.findall(r"\d\d[\d.]*", words)), title
        for step, name, figure in numbers:
            assert figure in line, title
            places = len(figure.partition(".")[2])
            assert round(at(viewer, step, name), places) == float(figure.replace("−", "-")), title

        if title == "Challenger":
            assert viewer.number("w0") < 0
            assert sum(viewer.number(f"count{i}{j}") for i in "01" for j in "01") == 23
        elif title in ("Two features", "Threshold 0.9"):
            seen[title] = [viewer.number(name) for name in ("w0", "w1", "b", "count01")]
        elif title in ("Downhill", "The other notation"):
            seen[title] = at(viewer, 5, "theta0")
        elif title == "One sample a step":
            costs = [at(viewer, step, "cost") for step in range(292, 301)]
            assert costs != sorted(costs, reverse=True) and costs[-1] < 0.45
        elif title == "More features":
            for what, pick in (("steps", min), ("work", max)):
                assert (
                    pick(("gd", "newton", "lbfgs"), key=lambda m: last_row(viewer, f"{m}-{what}")) == "newton"
                )
    assert seen["Two features"][:3] == seen["Threshold 0.9"][:3]
    assert seen["Two features"][3] > seen["Threshold 0.9"][3]
    assert seen["Downhill"] == pytest.approx(seen["The other notation"])

    page.goto(viewer.url + LINES[-1][2])
    expect(page.locator(".st-key-lesson-cards button")).to_have_count(11)
    expect(page.locator(".st-key-lesson-extras button")).to_have_count(3)
