"""The fitted model that the Data page reports: every row, a straight boundary and an intercept."""

from dataclasses import dataclass, replace

import numpy as np

from lr_core import Model, Status, fit
from lr_core.datasets.features import Scaling
from lr_explorer.dataset import Dataset
from lr_explorer.experiment import Experiment
from lr_explorer.notation import brief, shorten
from lr_explorer.problem import DATA_KEYS
from lr_explorer.scripts import numpy_script, sklearn_script
from lr_explorer.settings import Settings


@dataclass(frozen=True)
class Line:
    """A row of the table of coefficients: its numbers, or else the reason why it has none."""

    name: str
    cells: list[str]
    reason: str = ""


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

    return e.memo.get(("model", s.pick(DATA_KEYS), s.l2, standardized(s)), compute)


def named_data(e: Experiment) -> Dataset:
    """The fitted rows, with their classes' names as shown and their source rows: 0 for an added point."""
    source, problem = e.source, e.problem
    rows = np.arange(1, len(source.y) + 1) if source.rows is None else source.rows
    rows = np.append(rows, np.zeros(len(e.settings.edits), np.intp))[problem.ids]
    return replace(problem.data, rows=rows, class_names=(e.class_name(0), e.class_name(1)))


def _positive(value: float, digits: int) -> str:
    """A quantity that is never truly 0 or infinite, though float64 may round it so."""
    return "< 1e−300" if value < 1e-300 else "> 1e300" if value > 1e300 else brief(value, digits)


def headings(e: Experiment) -> list[str]:
    t = e.t
    return [
        t("Term"),
        t("Coefficient"),
        t("Standard error"),
        t("95% interval"),
        t("p-value"),
        t("Odds ratio"),
    ]


def lines(e: Experiment) -> list[Line]:
    """The intercept first, as statistics programs print it."""
    t, model = e.t, model_of(e)
    names = [*e.feature_names, t("(intercept)")]
    columns = (model.estimates, model.std_errors, model.intervals(), model.p_values, model.odds_ratios)
    found = []
    for name, repeated, value, error, (low, high), p, odds in zip(
        names, model.undetermined, *columns, strict=True
    ):
        if repeated:
            found.append(Line(name, [], t("Not determined: a repeated or constant column")))
        elif np.isnan(value):
            found.append(Line(name, [], t("Not determined: the classes are separated")))
        elif not np.isfinite(p):
            found.append(Line(name, [brief(value, 6)], t("Its uncertainty is not determined")))
        else:
            interval = f"[{brief(low, 4)}, {brief(high, 4)}]"
            found.append(
                Line(name, [brief(value, 6), brief(error, 6), interval, _positive(p, 3), _positive(odds, 6)])
            )
    return [found[-1], *found[:-1]]


def warnings(e: Experiment) -> list[str]:
    t, model, said = e.t, model_of(e), []
    if model.status == Status.SEPARATED:
        names = ", ".join(shorten(e.feature_names[j], 40) for j in model.separating)
        said.append(
            t(
                "The classes are separated, wholly or in part, by these features: {names}. "
                "The cost falls for ever as the weights grow, so it has no minimum. "
                "An L2 penalty gives it one.",
                names=names,
            )
        )
    elif model.status != Status.CONVERGED:
        said.append(t("The fit stopped before it converged, so these numbers may be inexact."))
    if model.undetermined.any():
        said.append(
            t(
                "Some columns are constant or are combinations of others. "
                "The data determines the probabilities, but not those columns' coefficients."
            )
        )
    return said


def description(e: Experiment) -> str:
    """What was fitted."""
    t, s, model = e.t, e.settings, model_of(e)
    used, offered = e.problem.data.X.shape[1], e.source.X.shape[1]
    cost = brief(model.cost, 6)
    return t.join(
        t(
            "The model gives the probability of class “{positive}”. "
            "It is fitted to all {rows} rows, in the data's own units.",
            positive=shorten(e.class_name(1), 40),
            rows=f"{model.m:,}",
        ),
        t("It uses {used} of the {count} features.", used=used, count=offered) * (used < offered),
        t("Your edits to the points are included.") * bool(s.edits),
        t("The mean cost approaches {cost}.", cost=cost)
        if model.status == Status.SEPARATED
        else t("The mean cost is {cost}.", cost=cost),
    )


def differences(e: Experiment) -> str:
    """How these numbers stand to the run on the other pages."""
    t, s = e.t, e.settings
    if standardized(s):
        scaling = t(
            "The penalty λ = {l2} acts on the standardised weights, as in the run, "
            "so switching standardising off gives another model.",
            l2=brief(s.l2, 6),
        )
    elif s.l2:
        scaling = t(
            "The penalty λ = {l2} acts on the weights in the data's own units, as in the run, "
            "so standardising gives another model.",
            l2=brief(s.l2, 6),
        )
    else:
        scaling = s.standardize * t(
            "The other pages show the weights of standardised features. "
            "With no penalty, that is the same model."
        )
    return t.join(
        scaling,
        t("A penalty shrinks the coefficients, so the intervals and p-values are only a guide.") * (s.l2 > 0),
        t("The run keeps some rows for testing; this fit uses them too.") * (not e.problem.train.all()),
        t("The run uses polynomial terms; this fit does not.") * (s.degree > 1),
        t("The run has no bias; this fit has an intercept.") * (not s.bias),
        t("The run repeats a column; this fit does not.") * s.repeat,
    )


def scripts(e: Experiment) -> tuple[str, str]:
    """The NumPy script and the scikit-learn one."""
    s, data = e.settings, e.problem.data
    return (
        numpy_script(data.feature_names, s.l2, standardize=standardized(s)),
        sklearn_script(data.feature_names, s.l2, len(data.y), standardize=standardized(s)),
    )
