"""Pictures, tables and lessons built on lr_core."""

from typing import Any

from lr_explorer.data.dataset import Dataset
from lr_explorer.export.notebook import Exploration, explore

__all__ = ["Dataset", "Exploration", "explore", "read_dataset"]


def __getattr__(name: str) -> Any:
    """The table reader brings pandas, which takes half a second to import, so it waits until it is wanted."""
    if name != "read_dataset":
        raise AttributeError(name)
    from lr_explorer.data.tables import read_dataset

    return read_dataset
