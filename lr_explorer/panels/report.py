"""The Data page's account of the fitted model, as rows of text and sentences."""

from dataclasses import dataclass, replace

import numpy as np

from lr_core import Status
from lr_explorer.data.dataset import Dataset
from lr_explorer.experiment import Experiment
from lr_explorer.experiment.fitted import model_of, standardized
from lr_explorer.panels.wording import class_name, feature_names, translator
from lr_explorer.text.formatting import brief, shorten


@dataclass(frozen=True)
class Line:
    """A row of the table of coefficients: its numbers, or else the reason why it has none."""

    name: str
    cells: list[str]
    reason: str = ""


def named_data(e: Experiment) -> Dataset:
    """The fitted rows, with their classes' names as shown and their source rows: 0 for an added point."""
    source, problem = e.source, e.problem
    rows = np.arange(1, len(source.y) + 1) if source.rows is None else source.rows
    rows = np.append(rows, np.zeros(len(e.settings.edits), np.intp))[problem.ids]
    return replace(problem.data, rows=rows, class_names=(class_name(e, 0), class_name(e, 1)))


def _positive(value: float, digits: int) -> str:
    """A quantity that is never truly 0 or infinite, though float64 may round it so."""
    return "< 1e−300" if value < 1e-300 else "> 1e300" if value > 1e300 else brief(value, digits)


def headings(e: Experiment) -> list[str]:
    t = translator(e)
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
    t, model = translator(e), model_of(e)
    names = [*feature_names(e), t("(intercept)")]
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
    t, model, said = translator(e), model_of(e), []
    if model.status == Status.SEPARATED:
        names = ", ".join(shorten(feature_names(e)[j], 40) for j in model.separating)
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
    t, s, model = translator(e), e.settings, model_of(e)
    used, offered = e.problem.data.X.shape[1], e.source.X.shape[1]
    cost = brief(model.cost, 6)
    return t.join(
        t(
            "The model gives the probability of class “{positive}”. "
            "It is fitted to all {rows} rows, in the data's own units.",
            positive=shorten(class_name(e, 1), 40),
            rows=f"{model.m:,}",
        ),
        t("It uses {used} of the {count} features.", used=used, count=offered) if used < offered else "",
        t("Your edits to the points are included.") if s.edits else "",
        t("The mean cost approaches {cost}.", cost=cost)
        if model.status == Status.SEPARATED
        else t("The mean cost is {cost}.", cost=cost),
    )


def differences(e: Experiment) -> str:
    """How these numbers stand to the run on the other pages."""
    t, s = translator(e), e.settings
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
    elif s.standardize:
        scaling = t(
            "The other pages show the weights of standardised features. "
            "With no penalty, that is the same model."
        )
    else:
        scaling = ""
    return t.join(
        scaling,
        t("A penalty shrinks the coefficients, so the intervals and p-values are only a guide.")
        if s.l2 > 0
        else "",
        t("The run keeps some rows for testing; this fit uses them too.")
        if not e.problem.train.all()
        else "",
        t("The run uses polynomial terms; this fit does not.") if s.degree > 1 else "",
        t("The run has no bias; this fit has an intercept.") if not s.bias else "",
        t("The run repeats a column; this fit does not.") if s.repeat else "",
    )
