"""Settings → data → cost → runs. Nothing here knows a language, a notation or a picture."""

from lr_explorer.experiment.experiment import Experiment
from lr_explorer.experiment.runs import Run

__all__ = ["Experiment", "Run"]
