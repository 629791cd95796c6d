"""The model that the Data page reports: fitted to every row, with a straight boundary and an intercept."""

from dataclasses import replace

from lr_core import Model, fit
from lr_core.datasets.features import Scaling
from lr_explorer.experiment.experiment import Experiment
from lr_explorer.experiment.problem import DATA_KEYS
from lr_explorer.settings import Settings


def standardized(s: Settings) -> bool:
    """Whether standardising changes the model, which it does only under a penalty."""
    return s.standardize and s.l2 > 0


def model_of(e: Experiment) -> Model:
    """In the data's own units. The penalty acts on the same weights as in the runs."""
    s, data = e.settings, e.problem.data

    def compute() -> Model:
        if not standardized(s):
            model = fit(data.X, data.y, s.l2, progress=e.progress)
            model.optimum.centred_axes.get()  # now, or the cache would hold a copy of the table unweighed
            return model
        scaling = Scaling.standardizing(data.X)
        model = fit(scaling(data.X), data.y, s.l2, progress=e.progress)
        return replace(model, optimum=model.optimum.unscaled(scaling.mean, scaling.scale))

    return e.cache.get(("model", s.pick(DATA_KEYS), s.l2, standardized(s)), compute)
