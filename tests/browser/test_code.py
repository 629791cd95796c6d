"""The pages show the book's own lines."""

import pytest
from playwright.sync_api import expect


@pytest.mark.parametrize(
    ("page", "query", "line"),
    [
        ("Descent", {}, "return theta - self.rate * self.direction"),
        ("Computation_Graph", {}, "graph[source].grad += node.grad * local_derivative"),
        ("Likelihood", {}, "return -y * ln_a - (1.0 - y) * ln_one_minus_a"),
        ("Newton_Method", {"stage": 3}, "H = (X.T * slope) @ X / m"),
    ],
)
def test_a_page_shows_its_formula_as_code(viewer, page, query, line):
    viewer.open(page, **query).unfold("The code that is running")
    expect(viewer.page.locator(".stCode", has_text=line)).to_be_visible()


def test_the_loop_and_the_vectorised_form_stand_whole_side_by_side(viewer):
    viewer.open("Computation_Graph", graph="batch").unfold("The code that is running")
    for line in ("dw += X[i] * dz", "dJ = X.T @ dz / m"):
        expect(viewer.page.locator(".stCode", has_text=line)).to_be_visible()
    expect(viewer.page.get_by_text("differ by at most")).to_contain_text("J = 0.940612")
    cut_off = viewer.page.locator(".stCode pre").evaluate_all(
        "all => all.map(e => e.scrollWidth > e.clientWidth)"
    )
    assert cut_off == [False] * 3
