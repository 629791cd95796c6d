from urllib.parse import parse_qsl, urlencode

import numpy as np
import pytest

from lr_explorer.data import builtin
from lr_explorer.experiment import Experiment
from lr_explorer.settings import Settings, edits
from lr_explorer.settings.edits import Edit


def test_a_link_carries_every_digit():
    changes = (Edit("a", 1, ((0, -1e-7), (1, 2e22))), Edit("m", 3, ((1, 0.1),)), Edit("r", 100), Edit("d", 0))
    settings = Settings(
        lang="zh", rate=0.1 + 0.2, rival_rate=3e-9, bias=False, start=(1e30, -0.25), edits=changes, step=7
    )
    assert Settings.from_query(dict(parse_qsl(urlencode(settings.to_query())))) == (settings, {})


@pytest.mark.parametrize(
    ("key", "text"),
    [
        *[("rate", text) for text in ("abc", "-1", "0", "nan", "inf", "1e99", "")],
        *[("steps", text) for text in ("0", "2.5", "10001")],
        ("lang", "fr"),
        ("seed", "-1"),
        ("data", "../secret"),
        ("start", "1,,2"),
        ("axes", "0,1,2"),
        *[("edits", text) for text in ("x1", "a2~0~1", "m1~0", "m1", "d1~0~0", "_".join(["r1"] * 201))],
    ],
)
def test_a_bad_value_is_named_and_replaced(key, text):
    assert Settings.from_query({key: text, "l2": "0.5", "utm": "x"}) == (Settings(l2=0.5), {key: text})


def test_a_value_that_does_not_fit_the_data_is_named_and_replaced():
    e = Experiment(Settings(start=(1, 2), axes=(0, 7), shown=(1, 1), sample=500, x=(1,)))
    assert set(e.drop_misfits()) == {"start", "axes", "shown", "sample", "w"}
    assert e.settings == Settings()


def test_a_host_can_lower_the_steps(monkeypatch):
    monkeypatch.setenv("LR_EXPLORER_MAX_STEPS", "50")
    assert Settings.from_query({"steps": "60"}) == (Settings(steps=50), {"steps": "60"})


def test_a_change_resets_only_what_it_makes_meaningless():
    before = Settings(start=(1, 2, 3), edits=(Edit("d", 0),), rate=0.3)
    assert before.change(l2=1, data=before.data) == Settings(
        start=(1, 2, 3), edits=before.edits, rate=0.3, l2=1
    )
    assert before.change(standardize=False) == Settings(edits=before.edits, rate=0.3, standardize=False)
    assert before.change(data="iris") == Settings(rate=0.3, data="iris")


def test_edits_name_points_by_lasting_ids():
    data = builtin.load("overlapping", 4, 0)
    changes = (Edit("d", 0), Edit("a", 1, ((0, 9.0),)), Edit("m", 4, ((1, 8.0),)), Edit("r", 2))
    after, ids = edits.apply(data, changes)
    assert ids.tolist() == [1, 2, 3, 4]
    assert after.X.tolist() == [*data.X[1:].tolist(), [9, 8]]
    assert after.y.tolist() == [data.y[1], 1 - data.y[2], data.y[3], 1]
    with pytest.raises(ValueError, match="does not have"):
        edits.apply(data, (Edit("d", 0), Edit("r", 0)))


def test_an_edit_does_not_reshuffle_the_test_points():
    whole, less = (Experiment(Settings(test=0.3, edits=each)).problem for each in ((), (Edit("d", 5),)))
    assert np.count_nonzero(~whole.train) == 30
    assert np.array_equal(np.delete(whole.train, 5), less.train)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ([Edit("d", i) for i in range(4)], "No points"),
        ([Edit("d", i) for i in range(3)], "one class"),
        ([Edit("m", i, ((0, 1.0), (1, 1.0))) for i in range(4)], "one place"),
    ],
)
def test_degenerate_edits_get_a_sentence(changes, cause):
    with pytest.raises(ValueError, match=cause):
        Experiment(Settings(samples=4, edits=tuple(changes))).drop_misfits()
