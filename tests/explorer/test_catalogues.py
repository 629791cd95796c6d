"""A page, or a method, is its own file and one entry in a catalogue."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pytest

from lr_core import Method
from lr_core.datasets import generate
from lr_core.methods import Step
from lr_explorer import explore
from lr_explorer.data.builtin import load
from lr_explorer.export import saved
from lr_explorer.scenes.home import home
from lr_explorer.scenes.page_catalogue import PAGES, PageEntry
from lr_explorer.settings import Settings
from lr_explorer.settings.method_catalogue import METHODS, MethodEntry
from tests.explorer.scenery import VIEWS, Played


@dataclass(frozen=True)
class SignDescent(Method):
    rate: float

    def step(self, cost, here, memory):
        return Step(self.rate, np.sign(here.gradient))


@pytest.fixture
def new_method(monkeypatch):
    entry = MethodEntry("Sign descent", lambda o: SignDescent(o.rate), "square", ("rgb(0, 0, 0)",) * 2, "d")
    monkeypatch.setitem(METHODS, "sign", entry)
    return {"method": "sign", "rate": 0.05, "steps": 20}


@pytest.mark.parametrize("view", [view for view in VIEWS if view not in ("work", "mini-batch")])
def test_a_new_method_needs_nothing_but_its_entry(new_method, view):
    page, settings = VIEWS[view]
    played = Played(page, **new_method | settings)
    assert played.panels and played.scene["palette"]["sign"] == ["rgb(0, 0, 0)"] * 2


def test_a_new_method_has_its_own_rule_and_name(new_method):
    played = Played("Descent", **new_method)
    assert set(played.series("direction0")) <= {-1, 1} and "α·d₁" in str(played.panels["rule"])
    assert Played("GD_vs_Newton", **new_method).panels["surface-a"]["title"] == "Sign descent"


def test_the_catalogue_and_the_scripts_name_the_same_pages():
    scripts = (Path(__file__).resolve().parents[2] / "pages").glob("*.py")
    assert {"Home", *(path.stem for path in scripts)} == set(PAGES)


def test_a_new_page_can_be_explored_and_saved(monkeypatch):
    monkeypatch.setitem(PAGES, "Twin", PageEntry("Twin", "What is here?", home))
    assert "LR Explorer" in explore(*generate("moons"), page="Twin").html()
    assert (
        saved.loads(saved.dumps(saved.Saved("Twin", Settings(), load("overlapping", 100, 0)))).page == "Twin"
    )


def test_a_page_with_no_scene_is_refused():
    with pytest.raises(ValueError, match="no page called Lessons"):
        explore(*generate("moons"), page="Lessons")
