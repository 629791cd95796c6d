import numpy as np
import pytest

from lr_core import InputError
from lr_explorer.data.tables import read_dataset, read_table, sheet_names

ROWS = [
    ["dose", "mass", "ill"],
    ["1.5", "70", "yes"],
    ["0.25", "82.5", "no"],
    ["-3", "64", "no"],
    ["2.125", "91", "yes"],
    ["4", "58", "no"],
]
X = [[1.5, 70], [0.25, 82.5], [-3, 64], [2.125, 91], [4, 58]]


def text(separator=",", rows=ROWS, end="\n"):
    return "".join(separator.join(row) + end for row in rows)


def read(content, **options):
    return read_dataset(content.encode(), **options)


FORMS = {
    "commas": text(),
    "semicolons": text(";"),
    "tabs": text("\t"),
    "bars": text("|"),
    "spaces": text("   ", end=" \n  "),
    "tabs that align": text("\t").replace("4\t", "4\t\t"),
    "padding": text(" , "),
    "windows": text(end="\r\n"),
    "old mac": text(end="\r"),
    "quotes": text(rows=[[f'"{cell}"' for cell in row] for row in ROWS]),
    "decimal commas": text(";").replace(".", ","),
    "decimal commas and spaces": text(" ").replace(".", ","),
    "quoted decimal commas": text(rows=[[f'"{cell}"'.replace(".", ",") for cell in row] for row in ROWS]),
    "title": "Trial of 2024, first arm\n\n" + text(),
    "title as wide as the table": "The first arm\n" + text(" "),
    "padded title": "Trial,,\nRows:,5,\n,,\n" + text(),
    "sep line": "sep=;\n" + text(";"),
    "comments": "# made by a, b, c\n" + text().replace("-3", "# checked\n-3"),
    "numpy header": "# " + text(" "),
    "units": text(rows=[ROWS[0], ["(mg)", "(kg)", ""], *ROWS[1:]]),
    "no units": text(rows=[ROWS[0], ["-", "-", ""], *ROWS[1:]]),
    "group names": "in,in,out\n" + text(),
    "empty rows": text(end="\n\n,,\n  \n"),
    "closing separator": text(end=",\n"),
    "closing separator below the header": "dose,mass,ill\n" + text(rows=ROWS[1:], end=",\n"),
    "one closing separator": text().replace("64,no", "64,no,,"),
    "footnote": text() + "\nSource: a survey\n",
    "padded footnote": text() + "Source: a survey,,\n",
    "total": text() + "Total,365.5,\n",
    "bare total": text() + "4.875,365.5,\n",
    "code fence": "```csv\n" + text() + "```\n",
    "row names from R": text(" ", [ROWS[0], *([f'"{i}"', *row] for i, row in enumerate(ROWS[1:], 1))]),
    "mixed case": text().replace("91,yes", "91, YES ").replace("64,no", "64,No"),
    "typographic numbers": text().replace("-3", "−3").replace("70", "７０"),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_way_of_saving_gives_the_same_data(form):
    data = read(FORMS[form])
    assert data.feature_names == ["dose", "mass"]
    assert data.X.tolist() == X
    assert data.y.tolist() == [1, 0, 0, 1, 0]
    assert (data.class_names, data.dropped) == (("no", "yes"), 0)


@pytest.mark.parametrize("encoding", ["utf_8", "utf_8_sig", "utf_16", "utf_16_le", "gbk"])
def test_chinese_encodings(encoding):
    names = ["剂量", "体重", "是否患病"]
    assert read_table(text(rows=[names, *ROWS[1:]]).encode(encoding)).frame.columns.tolist() == names


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("µg,Δt", "utf-8"), ("ÄÖÜ,😀", "utf-8"), ("âge,poids", "cp1252"), ("café,Δt", "utf-16-le")],
)
def test_a_short_file_with_few_accents_keeps_its_names(name, encoding):
    content = f"{name},y\n1.5,2.5,0\n3.5,0.5,1\n".encode(encoding)
    assert read_table(content).frame.columns.tolist() == [*name.split(","), "y"]


@pytest.mark.parametrize("encoding", ["utf-8", "gbk", "utf-16"])
@pytest.mark.parametrize("cut", range(300, 306))
def test_the_encoding_is_found_from_a_sample_that_cuts_a_character(monkeypatch, encoding, cut):
    monkeypatch.setattr("lr_explorer.data.tables.delimited._SAMPLE", cut)
    content = ("颜色,好瓜\n" + "青绿色,是的\n乌黑色,不是\n" * 40).encode(encoding)
    assert read_table(content, header=True).frame.columns.tolist() == ["颜色", "好瓜"]


def test_utf_8_after_a_sample_of_plain_letters_is_read(monkeypatch):
    monkeypatch.setattr("lr_explorer.data.tables.delimited._SAMPLE", 100)
    content = ("A title\n\nx;town\n" + "1,5;Bonn\n" * 40 + "2,5;Köln\n" * 2).encode()
    assert read_table(content).frame["town"].iloc[-1] == "Köln"


def test_a_named_encoding_is_used_or_refused():
    content = text().replace("mass", "Größe").encode("cp1252")
    assert read_table(content, encoding="cp1252").frame.columns[1] == "Größe"
    with pytest.raises(InputError, match="not text in the encoding utf_8"):
        read_table(content, encoding="utf_8")


def test_the_table_says_what_was_used(tmp_path):
    path = tmp_path / "named.xlsx"
    path.write_text("A title\n\n" + text(";").replace(".", ",").replace("-3", "\n-3") + "A note\n")
    table = read_table(path)
    assert (table.encoding, table.separator, table.decimal, table.header) == ("utf-8", ";", ",", True)
    assert (table.skipped, table.frame.index.tolist()) == (2, [4, 5, 7, 8, 9])
    assert table.sheets == sheet_names(path) == []


def test_names_are_made_up_and_made_unique():
    assert read(text(rows=ROWS[1:])).feature_names == ["V1", "V2"]
    assert read("sep=,\n" + text(rows=ROWS[1:])).X.tolist() == X
    assert read(text(rows=[["a", "a", "y"], *ROWS[1:]])).feature_names == ["a", "a (2)"]
    assert read("0,1,2\n" + text(rows=ROWS[1:])).feature_names == ["0", "1"]
    assert read("Exam 1  Exam 2  Result\n" + text(" ", ROWS[1:])).feature_names == ["Exam 1", "Exam 2"]


def test_a_table_of_words_alone():
    body = "sun,hot,no\nrain,mild,yes\nsun,mild,yes\nrain,hot,no\n"
    assert read("sky,air,play\n" + body).feature_names == ["sky=sun", "air=mild"]
    assert len(read(body).y) == 4


def test_a_doubtful_first_row_is_asked_about():
    content = "2019,2020,ill\n" + text(rows=ROWS[1:])
    with pytest.raises(InputError, match=r"Row 1 holds “ill”.*header"):
        read(content)
    assert read(content, header=True).X.tolist() == X


@pytest.mark.parametrize(("mark", "other"), [".,", ",."])
def test_thousands_or_decimals_are_never_guessed(mark, other):
    content = f"pay;y\n950;0\n1{mark}234;1\n12{mark}500;0\n"
    with pytest.raises(InputError, match=f"Row 3 holds “1{mark}234”.*decimal mark"):
        read(content)
    assert read(content, decimal=mark).X.ravel().tolist() == [950, 1.234, 12.5]
    assert read(content, decimal=other).X.ravel().tolist() == [950, 1234, 12500]
    assert read(content + f"0{other}5;1\n").X.ravel().tolist() == [950, 1234, 12500, 0.5]


def test_a_doubtful_number_is_found_far_down():
    with pytest.raises(InputError, match=r"Row 120002 holds “1\.234”"):
        read("pay;y\n" + "950;0\n940;1\n" * 60_000 + "1.234;1\n")


def test_numbers_as_a_spreadsheet_shows_them():
    data = read('x,y\n"$1,234.50",0\n12.5%,1\n1 000,0\n1e3,1\n')
    assert data.X.ravel().tolist() == [1234.5, 0.125, 1000, 1000]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "empty"),
        ("a,b,y\n", "empty"),
        ("1\n2\n3\n", "one column"),
        (text().replace("-3,64", "-3,6,4"), "Row 4 has 4 cells"),
        (text(" ").replace("-3 64", "64"), "Row 4 has 2 cells"),
        (text().replace("4,58,no", "4,58"), "Row 6 has 2 cells"),
        ("1.5,70\n" + text(rows=ROWS[2:]), "Row 1 has 2 cells"),
        ("x,y\n1,5,0\n2,5,1\n3,5,1\n", "Row 1 has 2 cells"),
        (text().replace("82.5,no", '82.5,"no'), "Row 3 opens a quote"),
        (text().replace(",no", ',"no', 2), "Row 3 opens a quote"),
        (text().replace("1.5", "about 1.5"), "row 2 has “about 1.5”"),
        (text().replace("64", "#DIV/0!"), "row 4 has “#DIV/0!”"),
        (text().replace("64", "inf"), "row 4 has “inf”"),
        (text().replace("-3", "(3)"), r"row 4 has “\(3\)”"),
        ("a;b;y\n0.5;1,5;0\n0.25;2,5;1\n0.75;3;1\n", "row 2 has “1,5”"),
    ],
)
def test_faults_are_named(content, message):
    with pytest.raises(InputError, match=message):
        read(content)


def test_a_quoted_line_break_is_one_row():
    table = read_table(b'x,note,y\n1,"two\nlines",0\n2,"a, b",1\n')
    assert table.frame["note"].to_dict() == {2: "two lines", 3: "a, b"}


def test_numbers_are_exact_across_blocks():
    values = np.random.default_rng(0).normal(size=(5_000, 50)) * 10.0 ** np.arange(-25, 25)
    content = text(rows=[map(repr, row) for row in values.tolist()])
    np.testing.assert_allclose(read_table(content.encode()).frame, values, rtol=1e-15)


@pytest.mark.slow
def test_damaged_text_never_raises_anything_but_an_input_error():
    rng = np.random.default_rng(0)
    forms = list(FORMS.values())
    outcomes = set()
    for _ in range(300):
        content = bytearray(forms[rng.integers(len(forms))].encode())
        for place in rng.integers(len(content), size=3):
            content[place] = rng.choice(list(b'",; \t\n\x00\xff.-#e'))
        try:
            outcomes.add(bool(np.isfinite(read_dataset(bytes(content)).X).all()))
        except InputError:
            outcomes.add("refused")
    assert outcomes == {True, "refused"}


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("MEGABYTES", "1,0\n" * 600_000, "limit of 2 MB"),
        ("ROWS", text(), "more rows than the limit of 2"),
        ("ROWS", "1,0\n" * 1000, "more rows than the limit of 2"),
        ("COLUMNS", text(), "3 columns, more than the limit of 2"),
        ("COLUMNS", "1," * 600_000, "Row 1 is longer"),
    ],
    ids=["bytes", "few rows", "many rows", "columns", "one long row"],
)
def test_limits(monkeypatch, name, content, message):
    monkeypatch.setenv(f"LR_EXPLORER_MAX_{name}", "2")
    with pytest.raises(InputError, match=message):
        read(content)


def test_a_table_at_the_limits_is_read(monkeypatch):
    for name, limit in {"ROWS": 5, "COLUMNS": 3, "FEATURES": 2}.items():
        monkeypatch.setenv(f"LR_EXPLORER_MAX_{name}", str(limit))
    assert read("Title\n" + text(end=",\n") + "\n" * 500).X.tolist() == X
