"""What users have stored must open whole in every later release. Add to stored/; never change what is there."""

import json
from dataclasses import asdict
from pathlib import Path
from urllib.parse import parse_qsl

import numpy as np
import pytest

from lr_explorer.experiment import Experiment
from lr_explorer.export import saved
from lr_explorer.settings import Settings

STORED = Path(__file__).parent / "stored"
ANSWERS = json.loads((STORED / "answers-v1.json").read_text("utf-8"))
UPLOAD = (STORED / "upload-v1.json").read_bytes()


@pytest.mark.parametrize("link", ANSWERS["links"], ids=lambda link: link["query"][:40])
def test_a_version_1_link_gives_its_numbers(link):
    settings, rejected = Settings.from_query(dict(parse_qsl(link["query"])))
    e = Experiment(settings)
    assert not rejected | e.drop_misfits()
    assert e.run.trace.values[settings.step] == pytest.approx(link["cost"], rel=1e-9)


def test_what_a_version_1_link_leaves_out_still_means_the_same():
    now = json.loads(json.dumps(asdict(Settings.from_query({"v": "1"})[0])))
    assert {key: now[key] for key in ANSWERS["defaults"]} == ANSWERS["defaults"]


@pytest.mark.parametrize("name", ANSWERS["files"])
def test_a_version_1_file_gives_its_numbers_and_saves_as_it_was(name):
    content = (STORED / name).read_bytes()
    opened = saved.loads(content)
    trace = Experiment(opened.settings, opened.data).run.trace
    np.testing.assert_allclose(trace.thetas[opened.settings.step], ANSWERS["files"][name], rtol=1e-9)
    assert saved.dumps(opened) == content


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "not whole JSON"),
        (UPLOAD[:-9], "not whole JSON"),
        (b"\xff\xfe\x00", "not whole JSON"),
        (b"[" * 100_000, "not whole JSON"),
        (b'{"cells": []}', "not an experiment"),
        (UPLOAD.replace(b'"version":1', b'"version":2'), "version 2"),
        (UPLOAD.replace(b'"Descent"', b'"Ascent"'), "damaged, in “page”"),
        (UPLOAD.replace(b'"rate":"0.5"', b'"rate":"fast"'), "damaged, in “rate”"),
        (UPLOAD.replace(b'"rate":"0.5"', b'"rate":[]'), "damaged, in “settings”"),
        (UPLOAD.replace(b"[1.5,60.0]", b"[1.5]"), "damaged, in “data”"),
        (UPLOAD.replace(b"[1.5,60.0]", b"[1.5,NaN]"), "damaged, in “data”"),
        (UPLOAD.replace(b"[1.5,60.0]", b"[1.6,60.0]"), "damaged, in “data”"),
        (UPLOAD.replace(b'"y":[0,', b'"y":[2,'), "damaged, in “data”"),
        ((STORED / "moons-v1.json").read_bytes().replace(b'"seed":"5"', b'"seed":"6"'), "damaged, in “data”"),
    ],
    ids=range(14),
)
def test_a_damaged_or_newer_file_is_refused(content, cause):
    with pytest.raises(ValueError, match=cause):
        saved.loads(content)


def test_a_file_saved_again_by_an_editor_still_opens():
    again = json.dumps(json.loads(UPLOAD), indent=2).replace("\n", "\r\n").encode("utf-8-sig")
    assert saved.dumps(saved.loads(again)) == UPLOAD


def test_a_link_to_an_upload_shows_no_other_data():
    with pytest.raises(ValueError, match="does not travel"):
        Experiment(Settings(data="upload", table="abc")).drop_misfits()
