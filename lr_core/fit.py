"""Fit a model, with nothing to tune."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lr_core import checks
from lr_core.arrays import Array, Mask
from lr_core.errors import InputError
from lr_core.formulas import blocks, flips, sigmoid
from lr_core.inference import standard_errors, two_sided, wald_intervals
from lr_core.loop import Status
from lr_core.objective import Progress
from lr_core.optimum import Optimum
from lr_core.solver import find_optimum


@dataclass(frozen=True, eq=False, repr=False)
class Model:
    """A fitted model. Arrays with one entry for each parameter are in θ's order, (w₁, …, w_d, b).

    A parameter that the data does not determine is NaN in `coef`, `intercept` and every statistic.
    `theta` is always finite, and gives the right probabilities.
    """

    classes: NDArray[Any]
    m: int
    l2: float
    bias: bool
    optimum: Optimum
    columns: tuple[Any, ...] = ()  # the names, if X was a data frame

    def __repr__(self) -> str:
        return f"Model(status={self.status}, coef={self.coef}, intercept={self.intercept}, cost={self.cost})"

    @property
    def status(self) -> Status:
        return self.optimum.status

    @property
    def cost(self) -> float:
        """The mean cost, penalty included; on separated data, its infimum."""
        return self.optimum.value

    @property
    def theta(self) -> Array:
        return self.optimum.theta

    @property
    def undetermined(self) -> Mask:
        """The parameters that repeated or constant columns leave open."""
        return self.optimum.undetermined.copy()

    @property
    def separating(self) -> tuple[int, ...]:
        """A few features that, with the bias, are enough for the whole separation."""
        return self.optimum.separating

    def _known(self, values: Array) -> Array:
        return np.where(self.optimum.undetermined | self.optimum.unbounded, np.nan, values)

    @property
    def estimates(self) -> Array:
        """θ, with NaN for each parameter that has no one finite value."""
        return self._known(self.theta)

    @property
    def coef(self) -> Array:
        return self.estimates[: len(self.optimum.centre)]

    @property
    def intercept(self) -> float:
        return float(self.estimates[-1]) if self.bias else 0.0

    @property
    @np.errstate(all="ignore")
    def std_errors(self) -> Array:
        """From the curvature at the minimum. With l2 > 0 that includes the penalty's."""
        return self._known(standard_errors(self.optimum.axes, self.m))

    @property
    @np.errstate(all="ignore")
    def z_values(self) -> Array:
        return self.estimates / self.std_errors

    @property
    def p_values(self) -> Array:
        return two_sided(self.z_values)

    @property
    @np.errstate(all="ignore")
    def odds_ratios(self) -> Array:
        """exp(θ): the factor by which one more unit of a feature multiplies the odds."""
        return np.exp(self.estimates)

    @np.errstate(all="ignore")
    def intervals(self, level: float = 0.95) -> Array:
        """The lower and upper end for each parameter."""
        return wald_intervals(self.estimates, self.std_errors, level)

    @np.errstate(all="ignore")
    def scores(self, X: Any) -> Array:
        """z = wᵀx + b for each row. A flat X is one row, unless the model has one feature."""
        centre, theta = self.optimum.centre, self.optimum.centred
        table, d = checks.features(X), len(centre)
        if d > 1 and table.shape == (d, 1) and np.ndim(X) == 1:
            table = table.T
        if table.shape[1] != d:
            raise InputError(
                "The model has {d} features, but X has {columns} columns.", d=d, columns=table.shape[1]
            )
        if self.columns and (given := tuple(getattr(X, "columns", self.columns))) != self.columns:
            raise InputError(
                "The model's columns are {fitted}, but X has {given}.", fitted=self.columns, given=given
            )
        z = np.empty(len(table))
        for rows in blocks(len(table)):
            z[rows] = (table[rows] - centre) @ theta[:d] + theta[d:].sum()
        return z

    @np.errstate(all="ignore")
    def predict_proba(self, X: Any) -> Array:
        """P(class 1) for each row."""
        return sigmoid(self.scores(X))

    def predict(self, X: Any) -> NDArray[Any]:
        """The likelier label for each row; class 1 at exactly one half."""
        return self.classes[(self.scores(X) >= 0).astype(np.intp)]


def fit(X: Any, y: Any, l2: float = 0.0, bias: bool = True, progress: Progress | None = None) -> Model:
    """Minimise the mean loss + (l2/2)‖w‖². Of any two labels, the later in sort order is class 1.

    >>> model = fit([[1], [2], [3], [4]], ["no", "yes", "no", "yes"])
    >>> str(model.status), model.coef.round(4).tolist(), model.predict([[5]]).tolist()
    ('converged', [0.9082], ['yes'])
    >>> str(fit([[1], [2], [3], [4]], [0, 0, 1, 1]).status)
    'separated'
    """
    checks.not_negative(l2, "l2")
    l2, bias = float(l2), bool(bias)
    table, positive, classes = checks.samples(X, y, bias)
    optimum = find_optimum(table, flips(positive), l2, bias, explain=True, progress=progress)
    return Model(classes, len(table), l2, bias, optimum, tuple(getattr(X, "columns", ())))
