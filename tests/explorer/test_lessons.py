"""The lesson files, their reader, the drill's scene and the notebook."""

import json
import re
from dataclasses import replace
from pathlib import Path

import pytest

from lr_core.exercises.by_hand import Puzzle
from lr_core.exercises.slips import Slip
from lr_explorer.experiment import Experiment
from lr_explorer.lessons import goals, homework
from lr_explorer.lessons.formulas import FORMULAS
from lr_explorer.lessons.lesson import record, recorded
from lr_explorer.lessons.library import BUILT_IN, CONTROLS, PART_KEYS, read_library
from lr_explorer.lessons.part_scene import part_scene
from lr_explorer.lessons.replies import BY_HAND, IN_CODE, typed_number
from lr_explorer.scenes.drill_graph import drill_scene
from lr_explorer.scenes.packing import packed
from lr_explorer.settings import Settings
from lr_explorer.text.notation import NOTATIONS
from lr_explorer.text.translation import LANGUAGES, Translator
from tests.explorer.lesson_solutions import LESSONS, SOLUTIONS, opened

MANUAL = (Path(__file__).parents[2] / "docs" / "lessons.md").read_text("utf-8")
EXAMPLE = re.search(r"```toml\n(.*?)```", MANUAL, re.DOTALL)[1]
PARTS = [(name, number) for name, lesson in LESSONS.items() for number in range(1, len(lesson.parts) + 1)]


def texts(lesson):
    yield from (lesson.title, lesson.question)
    for part in lesson.parts:
        yield from filter(None, (part.ask, part.then, part.hint))
        yield from (words for option in part.options for words in (option.text, option.why))


def test_every_file_is_read_and_has_a_prediction_and_a_task():
    assert not read_library(BUILT_IN).faults
    assert len(LESSONS) == len(list(BUILT_IN.glob("*.toml"))) >= 10
    for lesson in LESSONS.values():
        assert (lesson.parts[0].kind, lesson.parts[-1].kind) == ("predict", "task")


@pytest.mark.parametrize("name", LESSONS)
def test_every_text_is_translated(name):
    for words in texts(LESSONS[name]):
        assert words.keys() == LANGUAGES.keys(), words
        if re.search("[a-z]{3,} ", words["en"]):
            assert re.search("[一-鿿]", words["zh"]), words
        quoted = [set(goals.PLACEHOLDER.findall(text)) & goals.MEASURES.keys() for text in words.values()]
        assert quoted[0] == quoted[1], words


@pytest.mark.parametrize("notation", NOTATIONS)
@pytest.mark.parametrize(("name", "number"), PARTS)
def test_a_choice_waits_and_a_task_starts_unmet_and_can_be_met(name, number, notation):
    part, e = LESSONS[name].parts[number - 1], opened(name, number, notation)
    scene = part_scene(part, e, done=False)
    assert "{" not in "".join(goals.worded(words, e) for words in (part.ask, part.then, part.hint))
    if part.options:
        assert (scene.last, scene.conceal, scene.verdict, scene.knobs) == (e.settings.step, True, None, [])
    elif part.answer:
        assert goals.blanks_of(e)[part.answer].unambiguous
        assert goals.blanks_of(e)[part.answer].judge(typed_number(SOLUTIONS[name, number])) is None
    else:
        solved = opened(name, number, notation, **SOLUTIONS[name, number])
        assert not goals.met(part, e)
        assert not (scene.verdict and scene.verdict["cures"])
        assert {knob["name"] for knob in scene.knobs} <= {*part.controls, "steepness"}
        assert goals.met(part, solved)
        assert not goals.changed_what_is_fixed(part, e.settings, solved.settings)
        assert goals.changed_what_is_fixed(part, e.settings, replace(solved.settings, seed=1))


def test_progress_fits_in_a_link_and_a_damaged_record_counts_as_far_as_it_fits():
    viewer = Settings()
    for name, lesson in LESSONS.items():
        viewer = recorded(viewer, name, "".join("a" if part.options else "x" for part in lesson.parts))
    assert Settings.from_query(viewer.to_query()) == (viewer, {})
    assert all(lesson.finished(viewer) for lesson in LESSONS.values())
    assert record(recorded(viewer, "rate", ""), "rate") == ""
    for word, marks in {"rate.f": "", "rate.aa": "a", "rate.axxx": "ax", "rate": ""}.items():
        assert LESSONS["rate"].marks(Settings(progress=(word,))) == marks


def test_the_manual_has_a_working_example_and_names_every_key(tmp_path):
    (tmp_path / "12-slow.toml").write_text(EXAMPLE, "utf-8-sig")
    library = read_library(BUILT_IN, tmp_path)
    lesson = library.lessons["slow"]
    assert not library.faults and list(library.lessons)[-1] == "slow"
    e = Experiment(lesson.opening(Settings(lang="zh", notation="likelihood")))
    assert goals.worded(lesson.parts[0].ask, e).startswith("With η = 0.0001,")
    assert not goals.met(lesson.parts[1], e)
    assert goals.met(lesson.parts[1], Experiment(replace(e.settings, rate=4)))
    for key in {*goals.MEASURES, *CONTROLS, *PART_KEYS["task"], *PART_KEYS["predict"]}:
        assert f"`{key}`" in MANUAL


@pytest.mark.parametrize(
    ("old", "new", "place", "cause"),
    [
        ('"Too slow"', '"Too slow', "", "line 1"),
        ("title.", "titel.", "", "“titel” is not known"),
        ("title.zh", "title.fr", "title", "“fr” is not known"),
        ('text.en = "Yes"', 'text = "Yes"', "part 1/choice 1", "text.en"),
        ('text.en = "Yes"', "text.en = 1", "part 1/choice 1/text", "“en” must be written"),
        ('page = "Descent"', "", "part 1", "“page” is missing"),
        ('"Descent"', '"Ascent"', "scene", "“Ascent” is not known"),
        ("rate = 0.01", "rate = -1", "scene", "rate must be a number"),
        ("rate = 0.01", "speed = 1", "scene", "“speed” is not known"),
        ("rate = 0.01", "start = [1, 2]", "part 1", "start cannot be"),
        ("rate = 0.01", 'data = "upload"', "scene", "uploaded table"),
        ('"predict"', '"guess"', "part 1", "“guess” is not known"),
        ('"predict"', '"predict"\nonly = "map"', "part 1", "choose from cost, data"),
        ("right = true", "", "part 1", "Exactly one choice"),
        ("right = true", 'right = "yes"', "part 1/choice 2", "true, false"),
        ("{end_excess}", "{__class__}", "part 2/hint", "“__class__” is not known"),
        ('["rate"]', '[["rate"]]', "part 2", "is not known"),
        ("steps_needed = 50", "steps = 50", "part 2/at_most", "steps_needed"),
        ("steps_needed = 50", 'steps_needed = "50"', "part 2/at_most", "must be written"),
        ("at_most = { steps_needed = 50 }", "", "part 2", "needs either a goal"),
        ("at_most = { steps_needed = 50 }", 'outcome = "won"', "part 2", "converged"),
        ("at_most = { steps_needed = 50 }", 'answer = "dq"', "part 2", "dw1"),
    ],
)
def test_a_faulty_file_is_named_with_its_cause_and_the_rest_are_read(tmp_path, old, new, place, cause):
    (tmp_path / "bad.toml").write_text(EXAMPLE.replace(old, new), "utf-8")
    (tmp_path / "good.toml").write_text(EXAMPLE, "utf-8")
    library = read_library(tmp_path)
    (fault,) = library.faults
    assert list(library.lessons) == ["good"]
    assert "/".join(fault.place) == f"bad.toml/{place}".rstrip("/")
    assert cause in str(fault)


def test_a_wrong_folder_name_or_encoding_is_reported(tmp_path):
    assert "no folder" in str(read_library(tmp_path / "absent").faults[0])
    (tmp_path / "a.toml").write_bytes(EXAMPLE.encode("gb18030"))
    (tmp_path / "drill.toml").write_text(EXAMPLE, "utf-8")
    encoding, name = map(str, read_library(tmp_path).faults)
    assert "UTF-8" in encoding and "Name the file" in name


@pytest.mark.parametrize("text", ["", "1/2", "nan", "inf", "__import__('os')"])
def test_only_a_number_is_an_answer(text):
    assert typed_number(" −0,25 ") == -0.25
    with pytest.raises(ValueError, match="one number"):
        typed_number(text)


def test_the_drill_draws_no_number_before_it_is_found():
    nodes = ["value-z", "value-a", "value-L", "grad-a", "grad-z", "grad-w1", "grad-w2", "grad-b"]
    for found in range(len(nodes) + 1):
        scene = drill_scene(Experiment(Settings(part=found + 1)))
        text = scene.pack()
        assert [name for name in nodes if f'"{name}"' in text] == nodes[:found]
        assert text.count('"result"') == scene.last == found
        assert "chain-" not in text


def test_every_slip_has_its_words():
    blanks = [blank for summed in (False, True) for blank in Puzzle.draw(0).blanks(summed).values()]
    assert {slip for blank in blanks for slip in blank.slips} | {Slip.UNKNOWN} == BY_HAND.keys()
    assert IN_CODE.keys() == set(Slip)


@pytest.mark.parametrize("notation", NOTATIONS)
def test_every_formula_has_a_scene(notation):
    for formula in FORMULAS:
        e = Experiment(Settings(notation=notation, **formula.settings))
        assert not e.drop_misfits()
        assert json.loads(packed(formula.page, e))["scene"]["last"] >= e.settings.step


SINGLE = "dz = sigmoid(X[i] @ w + b) - y[i]; w = w - rate * X[i] * dz; b = b - rate * dz"
BATCH = "dz = sigmoid(X @ w + b) - y; w = w - rate * X.T @ dz / m; b = b - rate * dz.sum() / m"


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize(
    ("bodies", "slips"),
    [
        ([SINGLE, BATCH], [None, None]),
        (["...", "..."], [Slip.UNCHANGED, Slip.UNCHANGED]),
        ([SINGLE.replace("- rate", "+ rate"), BATCH.replace(" / m", "")], [Slip.ASCENT, Slip.NO_MEAN]),
    ],
)
def test_the_notebook_runs_and_judges(lang, bodies, slips, capsys):
    t, scope, filling = Translator(lang), {}, iter(bodies)
    for cell in json.loads(homework.notebook(t))["cells"]:
        if cell["cell_type"] == "code":
            exec(re.sub(r"\.\.\.  #.*", lambda _: next(filling), cell["source"]), scope)
    lines = capsys.readouterr().out.splitlines()
    for line, slip in zip(lines, slips, strict=False):
        assert line.endswith(t(IN_CODE[slip]) if slip else t("Right: your function agrees with lr_core."))
    if not any(slips):
        single, _, single_late, batch, _, batch_late, least = (float(line.split()[-1]) for line in lines[2:])
        assert single < batch and least <= batch_late < single_late
        step = scope["batch_descent"](scope["np"].array([[1, 2]]), [1], [0.5, -0.25], 0, 1, 1)
        assert [*step[0], step[1]] == [1, 0.75, 0.5]  # the example that the checker suggests
