import numpy as np
import pytest

from lr_core import fit
from lr_explorer.data.dataset import Dataset
from lr_explorer.export.downloads import dataset_csv
from lr_explorer.export.scripts import numpy_script, sklearn_script

pytestmark = pytest.mark.filterwarnings("error")


def sample(scale=(1.0, 1.0, 1.0), offset=(0.0, 0.0, 0.0)):
    rng = np.random.default_rng(0)
    Z = rng.normal(size=(200, 3))
    y = (rng.logistic(size=200) < Z @ [1.0, -2.0, 0.5] + 0.3).astype(float)
    return Z * scale + offset, y


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Run a script beside its data, and return the lines that it prints."""
    monkeypatch.chdir(tmp_path)

    def run(script, X, y, names):
        (tmp_path / "data.csv").write_bytes(dataset_csv(Dataset(X, y, names)))
        exec(script, {})
        return capsys.readouterr().out.splitlines()

    return run


def scripts(names, l2, standardize=False):
    yield numpy_script(names, l2, standardize=standardize)
    yield sklearn_script(names, l2, 200, standardize=standardize)


def numbers(lines):
    return [float(line.rpartition(" ")[2]) for line in lines]


@pytest.mark.parametrize("l2", [0.0, 0.05])
@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize(
    "shape", [{}, {"scale": (1e-6, 1e6, 1.0), "offset": (0.0, 0.0, 1e6)}], ids=["good", "bad"]
)
def test_both_scripts_print_the_fit(run, l2, standardize, shape):
    X, y = sample(**shape)
    centre, scale = (X.mean(axis=0), X.std(axis=0)) if standardize else (np.zeros(3), 1.0)
    model = fit((X - centre) / scale, y, l2)
    coef = model.coef / scale
    for script in scripts(list("abc"), l2, standardize):
        printed = numbers(run(script, X, y, list("abc")))
        np.testing.assert_allclose(printed, [*coef, model.intercept - coef @ centre], rtol=1e-6)


def test_a_constant_column_gets_no_weight(run):
    X, y = sample(scale=(1.0, 1.0, 0.0), offset=(0.0, 0.0, 0.1))
    for script in scripts(list("abc"), 0.05, standardize=True):
        assert numbers(run(script, X, y, list("abc")))[2] == pytest.approx(0, abs=1e-12)


def test_names_stay_text(run):
    names = ['"""\nraise SystemExit #', "'); 1/0 #{l2}\\", "密度"]
    for script in scripts(names, 0.0):
        printed = "\n".join(run(script, *sample(), names))
        assert all(name in printed for name in names)


@pytest.mark.parametrize("x", [[1, 2, 3, 4, 5, 6], [1, 2, 3, 3, 5, 6]], ids=["complete", "quasi"])
def test_separated_data_is_not_passed_off_as_a_fit(run, x):
    lines = run(numpy_script(["x"], 0.0), np.array(x, float)[:, None], np.repeat([0.0, 1.0], 3), ["x"])
    assert "separated" in lines[0]
