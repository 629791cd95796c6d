"""A labelled table, ready to train on."""

from dataclasses import dataclass

from lr_core.support.aliases import Array, Indices


@dataclass(frozen=True, eq=False)
class Dataset:
    """`X` is m × d and finite; `y` holds 0.0 and 1.0, named by `class_names` in that order."""

    X: Array
    y: Array
    feature_names: list[str]
    class_names: tuple[str, str] = ("0", "1")
    label_name: str = "y"
    rows: Indices | None = None  # each sample's row in the user's file, counted from 1
    dropped: int = 0  # rows of that file left out for a missing value
