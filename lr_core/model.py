"""8. `fit`: the best weights with nothing to tune, and how sure we can be of them."""

import math
from dataclasses import dataclass
from statistics import NormalDist
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lr_core.logistic import sigmoid
from lr_core.loop import Status
from lr_core.solver.optimum import Optimum
from lr_core.solver.search import find_optimum
from lr_core.support import checks
from lr_core.support.aliases import Array, Mask, Progress


def fit(X: Any, y: Any, l2: float = 0.0, bias: bool = True, progress: Progress | None = None) -> "Model":
    """The θ at which LogisticCost(X, y, l2) is least. Of any two labels, the later in sort order is class 1.

    `minimize` with Newton's method reaches the same θ. `fit` asks the solver, which keeps no record of the
    way and is much quicker.

    >>> model = fit([[1], [2], [3], [4]], ["no", "yes", "no", "yes"])
    >>> str(model.status), model.coef.round(4).tolist(), model.predict([[5]]).tolist()
    ('converged', [0.9082], ['yes'])
    >>> str(fit([[1], [2], [3], [4]], [0, 0, 1, 1]).status)
    'separated'
    """
    checks.not_negative(l2, "l2")
    l2, bias = float(l2), bool(bias)
    table, labels, classes = checks.samples(X, y, bias)
    optimum = find_optimum(table, labels, l2, bias, fewest_features=True, progress=progress)
    return Model(classes, len(table), l2, bias, optimum, tuple(getattr(X, "columns", ())))


@dataclass(frozen=True, eq=False, repr=False)
class Model:
    """A fitted model. Arrays with one entry for each parameter are in θ's order, (w₁, …, w_d, b).

    A repeated column, or a plane that parts the classes, leaves some parameters with no one best value.
    Those are NaN in `coef`, `intercept` and every statistic. `theta` is always finite, and gives the right
    probabilities.
    """

    classes: NDArray[Any]
    m: int
    l2: float
    bias: bool
    optimum: Optimum
    columns: tuple[Any, ...] = ()  # the features' names, if X was a data frame

    def __repr__(self) -> str:
        return f"Model(status={self.status}, coef={self.coef}, intercept={self.intercept}, cost={self.cost})"

    # Predictions.

    @np.errstate(all="ignore")
    def scores(self, X: Any) -> Array:
        """z = wᵀx + b for each row. A flat X is one row, unless the model has one feature."""
        return self.optimum.scores(checks.new_rows(X, len(self.optimum.centre), self.columns))

    def predict_proba(self, X: Any) -> Array:
        """a = σ(z): the probability of class 1, for each row."""
        return sigmoid(self.scores(X))

    def predict(self, X: Any) -> NDArray[Any]:
        """Class 1 wherever a ≥ ½, that is, wherever z ≥ 0. So the decision boundary is wᵀx + b = 0."""
        return self.classes[np.where(self.scores(X) >= 0, 1, 0)]

    # What was found.

    @property
    def status(self) -> Status:
        return self.optimum.status

    @property
    def cost(self) -> float:
        """The mean cost, penalty included. On separated data, the value that it approaches."""
        return self.optimum.value

    @property
    def theta(self) -> Array:
        return self.optimum.theta

    @property
    def estimates(self) -> Array:
        """θ, with NaN for each parameter that has no one finite value."""
        return np.where(self.optimum.unknown, np.nan, self.theta)

    @property
    def coef(self) -> Array:
        return self.estimates[:-1] if self.bias else self.estimates

    @property
    def intercept(self) -> float:
        return float(self.estimates[-1]) if self.bias else 0.0

    @property
    def undetermined(self) -> Mask:
        """The parameters that repeated or constant columns leave open."""
        return self.optimum.undetermined.copy()

    @property
    def separating(self) -> tuple[int, ...]:
        """A few features that, with the bias, are enough to part the classes."""
        return self.optimum.separating

    # How sure we can be. The more sharply the cost curves at its minimum, the better θ is pinned down.
    # The rest of this file is statistics, which a first reading can skip.

    @property
    @np.errstate(all="ignore")
    def std_errors(self) -> Array:
        """How far each estimate would typically move if the samples were drawn again.

        It is √(H⁻¹ⱼⱼ/m), where H is the mean cost's Hessian at the minimum, penalty included.
        """
        errors = self.optimum.root_of_inverse_hessian_diagonal() / math.sqrt(self.m)
        return np.where(self.optimum.unknown, np.nan, errors)

    @property
    @np.errstate(all="ignore")
    def z_values(self) -> Array:
        """How many standard errors each estimate is from 0."""
        return self.estimates / self.std_errors

    @property
    def p_values(self) -> Array:
        """The chance of an estimate at least so far from 0, if the true value were 0."""
        return np.array([math.erfc(abs(z) / math.sqrt(2)) for z in self.z_values])

    @np.errstate(all="ignore")
    def intervals(self, level: float = 0.95) -> Array:
        """Each estimate less and plus so many standard errors: 1.96 of them at the level 0.95."""
        checks.above_zero(level, "level")
        checks.fraction(level, "level")
        margin = -NormalDist().inv_cdf((1 - level) / 2) * self.std_errors
        return np.column_stack([self.estimates - margin, self.estimates + margin])

    @property
    @np.errstate(all="ignore")
    def odds_ratios(self) -> Array:
        """exp(θ): the factor by which one more unit of a feature multiplies the odds a/(1 − a)."""
        return np.exp(self.estimates)
