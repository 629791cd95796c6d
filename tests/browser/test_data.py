import io
import json
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect
from sklearn.metrics import roc_auc_score

from lr_core import fit
from tests.browser.app import serve
from tests.browser.data_page import (
    PLAYING,
    as_csv,
    cells,
    coefficients,
    download,
    numeric_csv,
    offer,
    plays,
    read_csv,
    sample,
    upload,
    visit,
)


@pytest.fixture
def data(viewer):
    return viewer.open("Data")


def says(viewer, words):
    expect(viewer.page.locator(".stMain")).to_contain_text(words)


def flowers():
    X, _ = sample(2, 90)
    rng = np.random.default_rng(1)
    colours, kinds = rng.choice(["blue", "green", "red"], 90), rng.choice(["aster", "rose", "tulip"], 90)
    rows = [
        [i + 1, *x, colour, kind] for i, (x, colour, kind) in enumerate(zip(X, colours, kinds, strict=True))
    ]
    rows[3][1] = rows[7][3] = "NA"
    return "A survey of flowers\n\n" + as_csv(["id", "height", "width", "colour", "class"], rows)


@pytest.mark.parametrize("features", [1, 3, 30])
def test_an_upload_is_fitted_and_plays_on_every_page(data, features):
    upload(data, numeric_csv(features, 300))
    X, y = sample(features, 300)
    model = fit(X, y)
    assert list(coefficients(data).values()) == pytest.approx([model.intercept, *model.coef], rel=1e-5)
    assert data.number("auc") == pytest.approx(roc_auc_score(y, model.predict_proba(X)), abs=6e-5)
    for title in PLAYING:
        visit(data, title)
        assert data.query["data"] == "upload"
        plays(data)


def test_choices_are_proposed_and_outlast_a_visit_to_another_page(data):
    upload(data, flowers())
    assert list(coefficients(data)) == ["(intercept)", "height", "width", "colour=green", "colour=red"]
    says(data, "Rows used: 88. Rows dropped for a missing value: 2.")
    says(data, "Rows skipped as titles, notes or totals: 1.")
    says(data, "tells “tulip” from all the rest")
    with data.redrawn("run"):
        data.choose("Positive class", "rose")
    visit(data, "Decision Boundary")
    says(data, "actual: rose")
    plays(data)
    visit(data, "Data")
    says(data, "tells “rose” from all the rest")
    expect(data.page.get_by_role("combobox", name="Positive class")).to_have_value("rose")
    with data.redrawn("run"):
        data.choose("Label", "colour")
    assert list(coefficients(data))[1:] == ["height", "width", "class=rose", "class=tulip"]
    with data.redrawn("run"):
        data.choose("Features", "id")
    assert list(coefficients(data))[1] == "id"


def test_pasted_cells_are_read_and_can_be_taken_up_again(data):
    with data.redrawn("run"):
        data.page.get_by_label("Or paste a table").fill("Größe\tpass\n1,5\tno\n2,5\tyes\n3,5\tno\n4,5\tyes\n")
        data.page.keyboard.press("Tab")
    assert coefficients(data)["Größe"] == pytest.approx(0.9082, abs=1e-4)
    with data.redrawn("run"):
        data.choose("Data set", "Challenger")
    says(data, "Results: Challenger")
    with data.redrawn("run"):
        data.click("Use this table")
    assert "Größe" in coefficients(data)


def test_a_bad_file_names_its_fault_and_the_data_stays(data):
    upload(data, numeric_csv(2), "good.csv")
    table, before = data.query["table"], coefficients(data)
    for content, cause in [
        ("a,b,y\n1,2,0\n3,4,1\n5,1\n6,7,0\n8,9,1\n", "Row 4 has 2 cells"),
        (b"PK\x03\x04 and nothing more", "The workbook is damaged"),
        (b"", "The table is empty"),
    ]:
        offer(data, content)
        expect(data.page.get_by_role("alert")).to_contain_text(cause)
        assert (data.query["table"], coefficients(data)) == (table, before)
    data.click("Discard this table")
    expect(data.page.get_by_role("heading", name="good.csv")).to_be_visible()
    expect(data.page.get_by_role("alert")).to_have_count(0)


def test_the_menus_mend_what_could_not_be_read(data):
    offer(data, "a;y\n1.234;0\n2.345;1\n3.456;0\n4.567;1\n")
    says(data, "ambiguous")
    with data.redrawn("run"):
        data.choose("Decimal mark", "Point")
    assert cells(data, "preview")[0] == ["2", "1.234", "0"]

    offer(data, "age,mass,y\n31,2,0\n35,3,1\nforty,5,0\n52,7,1\n47,1,1\n29,6,0\n")
    says(data, "row 4 has “forty”")
    with data.redrawn("run"):
        data.page.get_by_role("button", name="Remove 1. age").click()
    assert list(coefficients(data)) == ["(intercept)", "mass"]

    upload(data, numeric_csv(1, name="年龄").encode("gbk"))
    with data.redrawn("run"):
        data.choose("Encoding", "Western")
    assert "年龄1".encode("gbk").decode("cp1252") in coefficients(data)
    data.choose("Separator", "Semicolon")
    says(data, "Only one column was found")
    data.click("Undo this choice")
    expect(data.page.locator(".lr-preview")).to_be_visible()


def test_a_label_can_be_chosen_when_none_is_proposed(data):
    rows = [[i * 0.37 % 1, i % 25] for i in range(100)]
    offer(data, as_csv(["x", "group"], rows))
    says(data, "No column looks like a label")
    with data.redrawn("run"):
        data.choose("Label", "group")
    says(data, "The label has 25 classes")


def test_another_sheet_can_be_chosen(data):
    workbook = io.BytesIO()
    with pd.ExcelWriter(workbook) as writer:
        pd.DataFrame({"notes": ["Read me", "first"]}).to_excel(writer, sheet_name="About", index=False)
        pd.read_csv(io.StringIO(numeric_csv(2))).to_excel(writer, sheet_name="Trial", index=False)
    offer(data, workbook.getvalue(), "book.xlsx")
    says(data, "Only one column was found")
    with data.redrawn("run"):
        data.choose("Sheet", "Trial")
    assert list(coefficients(data)) == ["(intercept)", "f1", "f2"]


def test_separation_is_named_and_gets_no_numbers(data):
    upload(data, "noise,dose,y\n3,1.5,0\n1,2.5,0\n2,3,0\n2,4.5,1\n3,5,1\n1,7,1\n")
    says(data, "by these features: dose.")
    assert {row[1] for row in cells(data, "coefficients")} == {"Not determined: the classes are separated"}


def test_the_downloads_give_the_numbers_on_the_page(viewer, tmp_path):
    viewer.open("Data", l2=0.05, steps=30)
    upload(viewer, flowers())
    shown = coefficients(viewer)
    (tmp_path / "data.csv").write_bytes(download(viewer, "Coded data"))
    for label in ("NumPy script", "scikit-learn script"):
        script = download(viewer, label).decode()
        output = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)
        printed = [float(line.split()[-1]) for line in output.splitlines()]
        assert [printed[-1], *printed[:-1]] == pytest.approx(list(shown.values()), rel=1e-5)
    predictions = read_csv(download(viewer, "Predictions"))
    assert [row[0] for row in predictions[:5]] == ["row", "4", "5", "6", "8"]
    X = np.array(read_csv((tmp_path / "data.csv").read_bytes())[1:], float)[:, :-1]
    b, *w = shown.values()
    assert [float(row[2]) for row in predictions[1:]] == pytest.approx(1 / (1 + np.exp(-X @ w - b)), abs=1e-5)
    iterates = read_csv(download(viewer, "Iterates"))
    assert len(iterates) == 32
    assert float(iterates[1][-1]) == pytest.approx(np.log(2))


def test_limits_that_a_host_lowered_are_refused(new_viewer):
    limits = {"MEGABYTES": "1", "ROWS": "100", "COLUMNS": "10", "FEATURES": "5"}
    with serve(env={f"LR_EXPLORER_MAX_{name}": value for name, value in limits.items()}) as server:
        viewer = new_viewer(server.url).open("Data")
        for content, cause in [
            (numeric_csv(2, 5000), "more rows than the limit of 100"),
            (numeric_csv(20, 50), "more than the limit of 10"),
            (numeric_csv(8, 50), "make 8 features, more than the limit of 5"),
            ("1,0\n" * 400_000, "1.0MB or smaller"),
        ]:
            offer(viewer, content)
            says(viewer, cause)
            assert "table" not in viewer.query


@pytest.mark.parametrize(
    "name",
    ["watermelon3.0a_gbk.csv", "bankloan.xls", "Default.xlsx", "Shuttle.dat", "binary.csv", "ex2data1.txt"],
)
def test_public_files_give_their_reference_answers_and_play(data, reference_data, name):
    reference = next(
        f for f in json.loads((reference_data / "files.json").read_text("utf-8")) if f["file"] == name
    )
    upload(data, reference_data / "files" / name)
    for unwanted in {"Default.xlsx": ["3. student", "5. income"]}.get(name, []):
        with data.redrawn("run"):
            data.page.get_by_role("button", name=f"Remove {unwanted}").click()
    assert list(coefficients(data).values()) == pytest.approx(
        [reference["intercept"], *reference["coef"]], rel=1e-5
    )
    assert list(coefficients(data, 2).values()) == pytest.approx(reference["std_errors"], rel=1e-5)
    data.page.locator(".st-key-onward").get_by_role("link", name="Descent").click()
    data.page.wait_for_selector('[data-panel="surface"]')
    data.page.wait_for_selector(".lr-player[data-run]")
    plays(data)


def test_edits_wait_for_their_table(viewer):
    first = numeric_csv(2, 40)
    upload(viewer.open("Data"), first)
    viewer.open("Data", wait=".lr-notice", **viewer.query, edits="d3_r5")
    offer(viewer, numeric_csv(2, 50))
    viewer.page.wait_for_selector(".lr-player[data-run]")
    assert "edits" not in viewer.query
    upload(viewer, first)
    assert viewer.query["edits"] == "d3_r5"
