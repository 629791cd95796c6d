import datetime
import io
import struct
import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor

import openpyxl
import psutil
import pytest
import xlwt

from lr_core import InputError
from lr_explorer.data.tables import read_dataset, read_table, sheet_names, workbook

ROWS = [["剂量", "mass", "ill"], [1.125, 70, True], [2.375, 82, False], [3.625, 64, False], [4.875, 91, True]]


def cells(rows, top=0, left=0):
    return {(top + i, left + j): v for i, row in enumerate(rows) for j, v in enumerate(row) if v is not None}


def xlsx(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, content in sheets.items():
        sheet = book.create_sheet(name)
        for (row, column), value in content.items():
            sheet.cell(row + 1, column + 1, value)
    book.save(file := io.BytesIO())
    return file.getvalue()


def xls(**sheets):
    book = xlwt.Workbook()
    for name, content in sheets.items():
        sheet = book.add_sheet(name)
        for (row, column), value in content.items():
            sheet.write(row, column, value)
    book.save(file := io.BytesIO())
    return file.getvalue()


def edited(content, old, new):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as source, zipfile.ZipFile(file, "w", 8) as target:
        assert any(old in source.read(name) for name in source.namelist())
        for name in source.namelist():
            target.writestr(name, source.read(name).replace(old, new))
    return file.getvalue()


both = pytest.mark.parametrize("save", [xlsx, xls])


@both
def test_a_table_away_from_the_corner_with_a_title_and_a_total(save):
    content = save(data={(1, 0): "A trial"} | cells([*ROWS, ["Total", 307, None]], top=3, left=2))
    data = read_dataset(content, "ill", [0, 1], "TRUE")
    assert data.feature_names == ["剂量", "mass"]
    assert data.X.tolist() == [row[:2] for row in ROWS[1:]]
    assert (data.y.tolist(), data.rows.tolist()) == ([1, 0, 0, 1], [5, 6, 7, 8])
    assert read_table(content).skipped == 2


@both
def test_sheets(save):
    content = save(blank={}, notes={(0, 0): "Read me"}, data=cells(ROWS))
    assert sheet_names(content) == ["blank", "notes", "data"]
    with pytest.raises(InputError, match="one column"):
        read_table(content)
    assert read_table(content, sheet="data").sheet == read_table(content, sheet=2).sheet == "data"
    with pytest.raises(InputError, match="no sheet “other”"):
        read_table(content, sheet="other")


@both
def test_numbers_stored_as_text_leave_the_others_alone(save):
    data = read_dataset(save(data=cells(ROWS) | {(2, 0): " 2,5 ", (3, 1): "NA"}))
    assert (data.X[:, 0].tolist(), data.dropped) == ([1.125, 2.5, 4.875], 1)
    with pytest.raises(InputError, match="Row 3 holds “2,375”"):
        read_dataset(save(data=cells(ROWS) | {(2, 0): "2,375"}))


@pytest.mark.parametrize("value", ["#DIV/0!", datetime.date(2024, 3, 1)])
def test_an_error_or_a_date_among_numbers_is_named(value):
    with pytest.raises(InputError, match=f"row 3 has “{value}"):
        read_dataset(xlsx(data=cells(ROWS) | {(2, 1): value}))


@pytest.mark.parametrize(
    ("save", "place", "message"),
    [
        (xlsx, (1_048_575, 2), "more rows than the limit"),
        (xlsx, (2, 16_383), "16,384 columns"),
        (xlsx, (19_999, 899), "row 20000 and column 900"),
        (xlsx, (299_999, 899), "row 300000 and column 900"),
        (xlsx, (1_048_575, 16_383), "more rows than the limit"),
        (xls, (9_999, 255), "row 10000 and column 256"),
        (xls, (65_535, 255), "row 65536 and column 256"),
    ],
)
def test_a_far_cell_is_refused(save, place, message):
    with pytest.raises(InputError, match=message):
        read_table(save(data=cells(ROWS) | {place: 1}))


def test_a_far_cell_in_another_sheet_does_no_harm():
    assert len(read_table(xlsx(data=cells(ROWS), other={(19_999, 899): 1})).frame) == 4


def test_a_sheet_is_measured_by_its_cells_and_not_by_what_it_declares():
    assert len(read_table(edited(xlsx(data=cells(ROWS)), b'"A1:C5"', b'"A1:XFD1048576"')).frame) == 4


def test_the_unpacked_size_is_limited(monkeypatch):
    monkeypatch.setenv("LR_EXPLORER_MAX_MEGABYTES", "1")
    padded = edited(xlsx(data=cells(ROWS)), b"<sheetData>", b"<sheetData>" + b" " * 2_000_000)
    repeated = cells([["长" * 9000, "x" * 9000]] + [["long" * 5000, 1]] * 100)
    for content in (padded, xlsx(data=repeated), xls(data=repeated)):
        assert len(content) < 100_000
        with pytest.raises(InputError, match="Unpacked"):
            read_table(content)


@both
@pytest.mark.parametrize("size", [8, 600, 3000])
def test_a_cut_workbook_is_named_as_damaged(save, size):
    with pytest.raises(InputError, match="damaged"):
        read_table(save(data=cells(ROWS))[:size])


def test_a_broken_tag_is_named_as_damage():
    with pytest.raises(InputError, match="damaged"):
        read_table(edited(xlsx(data=cells(ROWS)), b"mass</t>", b"mass /t>"))


def test_another_kind_of_archive():
    with pytest.raises(InputError, match="Save the table as"):
        file = io.BytesIO()
        with zipfile.ZipFile(file, "w") as archive:
            archive.writestr("table.csv", "1,2")
        read_table(file.getvalue())


def test_an_archive_is_measured_by_what_it_holds_and_not_by_what_it_declares(monkeypatch):
    monkeypatch.setenv("LR_EXPLORER_MAX_MEGABYTES", "1")
    content = bytearray(edited(xlsx(data=cells(ROWS)), b"<sheetData>", b"<sheetData>" + b" " * 2_000_000))
    size_before_name = 22  # in an entry of the archive's directory
    struct.pack_into("<I", content, content.rfind(b"xl/worksheets/sheet1.xml") - size_before_name, 1000)
    with pytest.raises(InputError, match="Unpacked"):
        read_table(bytes(content))


def test_strings_repeated_past_the_memory_cap_are_named(monkeypatch):
    monkeypatch.setenv("LR_EXPLORER_MAX_MEGABYTES", "1")
    with pytest.raises(InputError, match="Unpacked"):
        read_table(xls(data=cells([["long" * 8000, 1]] * 10_000)))


@pytest.mark.parametrize("place", [(9_999, 255), (65_535, 255)])
def test_every_sheet_of_an_xls_file_must_be_within_the_limits(place):
    with pytest.raises(InputError, match="nearly empty"):
        read_table(xls(data=cells(ROWS), other={(0, 0): 1, place: 1}))


@both
def test_the_memory_cap_follows_the_size_limit(save, monkeypatch):
    """With no time for a survey, only a sheet that Calamine could load has its far cell named."""
    monkeypatch.setattr(workbook, "_SURVEY_SECONDS", 0)
    far = {xlsx: (35_999, 255), xls: (17_999, 255)}[save]  # about 300 MB, as an xls sheet is held twice
    content = save(data=cells(ROWS) | {far: 1})
    with pytest.raises(InputError, match="nearly empty"):
        read_table(content)
    monkeypatch.setenv("LR_EXPLORER_MAX_MEGABYTES", "1")
    with pytest.raises(InputError, match="too much memory"):
        read_table(content)


@pytest.mark.parametrize(
    ("program", "error", "message"),
    [
        ("import os; os._exit(3)", InputError, "too much memory"),  # as an abort ends on Windows
        ("import a_missing_library", RuntimeError, "requirements"),
    ],
)
def test_a_worker_that_ends_without_reading_its_request(program, error, message, monkeypatch):
    monkeypatch.setattr(workbook, "_WORKER", [sys.executable, "-c", program])
    with pytest.raises(error, match=message):
        read_table(xls(data=cells(ROWS)) + bytes(1_000_000))  # more than a pipe holds


def test_the_worker_ends_when_the_read_is_abandoned():
    others, workers = set(psutil.Process().children()), set()

    def progress(done, total):
        workers.update(set(psutil.Process().children()) - others)
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        read_table(xls(data=cells([[0.5] * 100] * 1500)), progress=progress)
    assert [worker.is_running() for worker in workers] == [False]


def test_threads_read_at_once():
    contents = [xlsx(data=cells(ROWS)), xls(data=cells(ROWS[:-1]))]
    with ThreadPoolExecutor() as pool:
        assert [len(table.frame) for table in pool.map(read_table, contents)] == [4, 3]


def test_a_script_needs_no_main_guard(tmp_path, pytestconfig, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(pytestconfig.rootpath))
    (tmp_path / "trial.xlsx").write_bytes(xlsx(data=cells(ROWS)))
    script = "from lr_explorer import read_dataset\nprint('begun')\nprint(len(read_dataset('trial.xlsx').y))"
    (tmp_path / "script.py").write_text(script)
    output = subprocess.check_output([sys.executable, "script.py"], cwd=tmp_path, text=True)
    assert output.split() == ["begun", "4"]
