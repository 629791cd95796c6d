import csv
import io

import numpy as np
import pytest

from lr_explorer.data.dataset import Dataset
from lr_explorer.data.tables import read_dataset
from lr_explorer.export.downloads import dataset_csv, iterates_csv, predictions_csv

X = np.array([[-1 / 3, 1e-300], [2.5e17, 0.1], [7.0, -2.0]])
Y = np.array([1.0, 0.0, 1.0])


def rows(content, delimiter=","):
    assert content.startswith(b"\xef\xbb\xbf")
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"), newline=""), delimiter=delimiter))


def test_a_dataset_reads_back_exactly():
    back = read_dataset(dataset_csv(Dataset(X, Y, ["密度", 'a,"b"'], label_name="好瓜")))
    assert (back.feature_names, back.label_name) == (["密度", 'a,"b"'], "好瓜")
    assert (back.X.tolist(), back.y.tolist()) == (X.tolist(), Y.tolist())


def test_predictions_name_the_rows_of_the_users_file():
    data = Dataset(X, Y, ["a", "b"], ("-1", "1"), rows=np.array([2, 5, 6]))
    assert rows(predictions_csv(data, np.array([0.25, 0.3, 0.9]), 0.3)) == [
        ["row", "y", "P(1)", "predicted"],
        ["2", "1", "0.25", "-1"],
        ["5", "-1", "0.3", "1"],
        ["6", "1", "0.9", "1"],
    ]


def test_iterates():
    content = iterates_csv(["w", "b"], np.array([[0.0, 0.0], [-0.5, 1.0]]), np.array([0.7, 0.6]))
    assert rows(content) == [
        ["step", "w", "b", "cost"],
        ["0", "0.0", "0.0", "0.7"],
        ["1", "-0.5", "1.0", "0.6"],
    ]


@pytest.mark.parametrize(
    "name", ["=1+1", "+A1", "-1+A1", "@SUM(A1)", "\t=A1", " =A1", "a;=A1", "a\n=A1", "＝A1"]
)
@pytest.mark.parametrize("delimiter", ",;\t")
def test_no_name_becomes_a_formula(name, delimiter):
    data = Dataset(X, Y, [name, "b"], (name, name), name)
    for content in (dataset_csv(data), predictions_csv(data, Y, 0.5), iterates_csv([name, "b"], X**2, Y)):
        found = [
            cell.strip() for row in rows(content, delimiter) for cell in row if "A1" in cell or "1+1" in cell
        ]
        assert found
        assert not any(cell.startswith(tuple("=+-@＝")) for cell in found)
