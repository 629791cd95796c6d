import json

import numpy as np
import pytest

from lr_core import InputError, fit
from lr_explorer.data.tables import Choice, levels, propose, read_dataset, read_table, to_dataset

PETS = b"""PassengerId,name,age,colour,kind
7,Ada,3,red,cat
3,Bo,NA,Blue,dog
9,Cy,5, blue ,Cat
4,Di,1,green,fish
8,Ed,2,red,dog
2,Flo,4,?,cat
6,Gus,-,amber,dog
1,Hal,6,blue,
"""


def test_text_is_coded_against_its_first_level_among_the_rows_kept():
    data = read_dataset(PETS, "kind", ["colour", 2], "CAT")
    assert data.feature_names == ["colour=green", "colour=red", "age"]
    assert data.X.tolist() == [[0, 1, 3], [0, 0, 5], [1, 0, 1], [0, 1, 2]]
    assert (data.y.tolist(), data.class_names, data.label_name) == ([1, 1, 0, 0], ("≠ cat", "cat"), "kind")
    assert (data.rows.tolist(), data.dropped) == ([2, 4, 5, 6], 4)


def test_only_the_chosen_columns_drop_rows():
    assert read_dataset(PETS, "kind", ["colour"], "cat").dropped == 2


def test_a_dataset_cannot_change_its_table():
    content = b"a,b,y\n5,1,0\n3,7,1\n4,2,1\n"
    with pytest.raises(ValueError, match="read-only"):
        to_dataset(read_table(content), "y", ["a", "b"], 1).X[0, 0] = 9
    assert read_dataset(content).X.flags.writeable


def test_levels():
    assert levels(read_table(PETS), "kind") == ["cat", "dog", "fish"]
    assert levels(read_table(b"x,y\n1,10\n2,2.0\n3,2\n"), "y") == ["2", "10"]
    assert levels(read_table(b"x,y\n1,+\n2,-\n3,None\n4,-\n"), "y") == ["+", "-", "None"]


@pytest.mark.parametrize("positive", ["1", 1, 1.0, "1.0", "+1", "1.000000000000000000e+00", True])
def test_a_numeric_class_in_any_spelling(positive):
    assert read_dataset(b"y,x\n-1.0e+00,5\n1.0e+00,3\n1,4\n", "y", ["x"], positive).y.tolist() == [0, 1, 1]


@pytest.mark.parametrize(
    ("label", "features", "positive", "message"),
    [
        ("sort", ["age"], "cat", "no column “sort”"),
        ("kind", [5], "cat", "no column “5”"),
        ("kind", ["age"], "cow", "no class “cow”. Its classes are: cat, dog, fish"),
        ("kind", ["kind"], "cat", "both the label and a feature"),
        ("kind", [], "cat", "no feature"),
    ],
)
def test_bad_choices(label, features, positive, message):
    with pytest.raises(InputError, match=message):
        to_dataset(read_table(PETS), label, features, positive)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("x,y\n1,1\n2,1\n", "only one class"),
        ("x,y\n1,1\n2,1\nNA,0\n", "Only one class"),
        ("x,y\nNA,1\nNA,0\n", "No row is left"),
        ("x,y\n1,1\n2,0\n3,maybe\n4,0\n5,1\n", "row 4 has “maybe”"),
        ("x,y\n" + "".join(f"1,{i}\n" for i in range(30)), "30 different values"),
        (
            "x,y\n" + "".join(f"k{i},{i % 2}\n" for i in range(202)),
            "201 features, more than the limit of 200",
        ),
    ],
    ids=range(6),
)
def test_bad_columns(content, message):
    with pytest.raises(InputError, match=message):
        read_dataset(content.encode(), "y", ["x"], 1)


def test_a_stray_word_matters_only_in_a_chosen_column():
    content = b"a,b,y\n5,1,0\n3,oops,1\n4,2,1\n"
    assert len(read_dataset(content, features=["a"]).y) == 3
    with pytest.raises(InputError, match="“b” holds numbers, but row 3 has “oops”"):
        read_dataset(content)


def test_proposals_leave_out_ids_and_names():
    table = read_table(PETS)
    assert propose(table) == Choice("kind", "fish", ["age", "colour"])
    assert propose(table, "colour").features == ["age", "kind"]
    rows = "".join(f"{i + 1},{i * 7 % 5},9,{i % 2}\n" for i in range(12))
    assert propose(read_table(f"flight,x,same,TD\n{rows}".encode())) == Choice("TD", "1", ["x"])
    assert propose(read_table(b"hours,pass\n1,0\n2,1\n3,0\n4,1\n")).features == ["hours"]


@pytest.mark.parametrize(
    ("yes", "no"), [("Yes", "No"), ("是", "否"), ("admitted", "not admitted"), ("ja", "nein"), ("+", "-")]
)
def test_the_class_that_says_yes_is_proposed(yes, no):
    assert propose(read_table(f"x,y\n4,{yes}\n2,{no}\n7,{yes}\n1,{no}\n".encode())).positive == yes


@pytest.mark.slow
def test_real_files_match_their_references(reference_data):
    for entry in json.loads((reference_data / "files.json").read_text(encoding="utf-8")):
        path = reference_data / "files" / entry["file"]
        data = read_dataset(path, entry["label"], entry["features"], entry["positive"])
        model = fit(data.X, data.y)
        assert (len(data.y), model.status) == (entry["rows_used"], entry["status"]), path.name
        assert model.cost == pytest.approx(entry["mean_cost"], abs=1e-6), path.name
        if entry["coef"]:
            np.testing.assert_allclose(
                [*model.coef, model.intercept], [*entry["coef"], entry["intercept"]], 1e-6
            )
            np.testing.assert_allclose(np.roll(model.std_errors, 1), entry["std_errors"], 1e-6)
        proposed = read_dataset(path)
        assert set(data.feature_names) <= {*proposed.feature_names, proposed.label_name}, path.name
        if path.name != "Salarios.csv":  # three columns of 0 and 1, and nothing to tell them apart
            assert (proposed.label_name, proposed.class_names) == (data.label_name, data.class_names)
