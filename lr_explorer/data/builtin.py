"""The built-in data sets."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from lr_core.datasets import GENERATORS, generate
from lr_explorer.data.dataset import Dataset
from lr_explorer.text.translation import N_

UPLOAD = "upload"


@dataclass(frozen=True)
class DataEntry:
    title: str
    start: tuple[float, ...]  # starting weights, for standardised features, that make a run worth watching
    features: tuple[int, ...] = ()  # the columns used unless the viewer chooses others
    classes: tuple[str, str] = ("y = 0", "y = 1")
    credit: str = ""


CATALOGUE = {
    "overlapping": DataEntry(N_("Overlapping clouds"), (-0.5, -1)),
    "separable": DataEntry(N_("Separable clouds"), (-1, 1)),
    "stretched": DataEntry(N_("Stretched: one feature 12 times the other"), (-0.5, -1)),
    "unbalanced": DataEntry(N_("Unbalanced: 1 in 10"), (-0.5, -1)),
    "single": DataEntry(N_("One feature"), (-1,)),
    "ring": DataEntry(N_("Ring"), (-1, 0.5)),
    "moons": DataEntry(N_("Moons"), (1, 1)),
    "penguins": DataEntry(
        N_("Palmer penguins"),
        (-0.5, -1),
        (0, 2),
        (N_("Adélie"), N_("Chinstrap")),
        N_("Horst, Hill and Gorman (2020), CC0. Two species; one bird with no measurements is left out."),
    ),
    "iris": DataEntry(
        N_("Iris flowers"),
        (-1, 1),
        (2, 3),
        (N_("versicolor"), N_("virginica")),
        N_("Fisher (1936), CC BY 4.0. Two of the three species."),
    ),
    "cancer": DataEntry(
        N_("Breast cancer"),
        (-0.5, -1),
        (0, 1),
        (N_("benign"), N_("malignant")),
        N_("Wolberg et al. (1993), Wisconsin diagnostic data, CC BY 4.0."),
    ),
    "challenger": DataEntry(
        N_("Challenger O-rings"),
        (1,),
        (),
        (N_("no damage"), N_("damage")),
        N_("Dalal, Fowlkes and Hoadley (1989): 23 shuttle launches."),
    ),
}


def load(name: str, samples: int, seed: int) -> Dataset:
    """`samples` and `seed` matter only to the generated sets."""
    if name not in GENERATORS:
        return _real(name)
    X, y = generate(name, samples, seed)
    return Dataset(X, y, ["x₁", "x₂"][: X.shape[1]], CATALOGUE[name].classes)


@cache
def _real(name: str) -> Dataset:
    header, *lines = (Path(__file__).parent / "csv" / f"{name}.csv").read_text("utf-8").splitlines()
    *names, label = header.split(",")
    table = np.loadtxt(lines, delimiter=",")
    return Dataset(table[:, :-1], table[:, -1], names, CATALOGUE[name].classes, label)
