from dataclasses import asdict

import pytest

from lr_explorer import gestures
from lr_explorer.data.builtin import CATALOGUE
from lr_explorer.experiment import Experiment
from lr_explorer.settings import Settings
from lr_explorer.settings.failures import FAILURES
from tests.explorer.scenery import Played

STUMBLES = [
    *((trouble, failure.page, failure.settings) for trouble, failure in FAILURES.items()),
    ("rate_too_large", "Descent", {"data": "cancer", "rate": 300}),
    ("rate_too_large", "Descent", {"data": "challenger", "rate": 14}),
    ("rate_too_large", "Descent", {"method": "sgd", "rate": 5}),
    ("rate_too_large", "Descent", {"method": "adam", "rate": 500}),
    ("rate_too_large", "Descent", {"l2": 1, "rate": 1000}),
    ("rate_too_large", "GD_vs_Newton", {"method": "newton", "rival": "gd", "rival_rate": 100}),
    ("rate_too_small", "Descent", {"data": "iris", "rate": 1e-4}),
    ("unscaled", "Descent", {"data": "challenger", "standardize": False}),
    ("unscaled", "Descent", {"data": "penguins", "standardize": False, "rate": 1e-4}),
    ("newton_from_afar", "Newton_Method", {"stage": "3", "line_search": False, "start": (9, 9, 9)}),
    ("separable", "Descent", {"data": "cancer", "features": tuple(range(30)), "method": "newton"}),
    ("repeated_column", "Descent", {"repeat": True, "method": "newton", "line_search": False}),
    ("repeated_column", "Descent", {"data": "iris", "features": (2, 2), "method": "newton"}),
    ("overfitting", "Decision_Boundary", {"data": "ring", "degree": 6, "test": 0.4, "method": "newton"}),
]


@pytest.mark.parametrize(("trouble", "page", "settings"), STUMBLES)
def test_a_failure_is_recognised_and_its_button_cures_it(trouble, page, settings):
    failed = Played(page, **settings)
    assert (failed.verdict["outcome"], failed.verdict["failed"]) == (trouble, True)
    cured = gestures.apply(failed.e, failed.verdict["cures"][0]["gesture"])
    assert not Played(page, **asdict(cured)).verdict["failed"]


@pytest.mark.parametrize("data", sorted(CATALOGUE.keys() - {"separable"}))
def test_no_built_in_set_opens_on_a_failure(data):
    e = Experiment(Settings(data=data))
    assert (e.run.trouble, e.rival.trouble, e.rival.trace.status) == (None, None, "converged")


def test_a_crawl_on_separable_data_is_called_both():
    said = Played("Descent", data="separable", rate=1e-5).verdict
    assert (said["outcome"], said["text"].split()[0]) == ("rate_too_small", "Separated.")


def test_the_rate_reaches_from_a_crawl_to_a_bounce():
    knob = Played("Descent").scene["knobs"][0]
    assert Played("Descent", rate=knob["low"]).verdict["outcome"] == "rate_too_small"
    assert Played("Descent", rate=0.8 * knob["tick"]["value"]).verdict["outcome"] == "converged"
    assert Played("Descent", rate=1.05 * knob["tick"]["value"]).verdict["outcome"] == "rate_too_large"
    assert Played("Descent", rate=knob["high"]).verdict["text"].startswith("Diverged.")


@pytest.mark.parametrize("data", ["overlapping", "iris", "penguins", "cancer", "challenger"])
def test_textbook_newton_can_be_sent_far_away(data):
    near = Played("GD_vs_Newton", data=data, line_search=False)
    far = gestures.apply(near.e, near.verdict["cures"][0]["gesture"])
    assert Experiment(far).rival.trouble == "newton_from_afar"
