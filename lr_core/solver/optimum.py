"""The best that the logistic cost can do on a data set."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from lr_core.loop import Status
from lr_core.support.aliases import Array, Mask
from lr_core.support.blocks import blocks

FAR = 30.0  # a separated row is left at a margin of this or more, where its loss is below 1e-13

Tick = Callable[..., object]  # called now and then during long work


def shift(theta: Array, by: Array) -> Array:
    """The parameters that give the same scores once `by` is taken from the features."""
    theta = theta.copy()
    theta[len(by) :] += by @ theta[: len(by)]
    return theta


@dataclass(eq=False)
class Deferred:
    """An array that is worked out when it is first wanted. What that needs is held until then, and no longer."""

    _source: Array | Callable[[], Array]

    @np.errstate(all="ignore")
    def get(self) -> Array:
        source = self._source
        if not isinstance(source, np.ndarray):
            source = self._source = source()
        return source

    def __reduce__(self) -> tuple[Any, ...]:
        """A pickle or a copy holds the array, and never the table behind it."""
        return Deferred, (self.get(),)


@dataclass(frozen=True, eq=False)
class Optimum:
    """The minimum. On separated data `value` is the infimum, and θ a finite point far along `direction`."""

    value: float
    centre: Array
    centred: Array  # θ for the features less `centre`, which keeps its digits under a large offset
    centred_axes: Deferred
    undetermined: Mask  # the parameters that repeated or constant columns leave open
    unbounded: Mask  # the parameters that a separation leaves open
    direction: Array | None = None
    separating: tuple[int, ...] = ()
    status: Status = Status.CONVERGED

    @classmethod
    def unique(cls, value: float, centre: Array, centred: Array, centred_axes: Deferred) -> "Optimum":
        """A minimum at which the data determines every parameter."""
        none = np.zeros(len(centred), dtype=bool)
        return cls(value, centre, centred, centred_axes, undetermined=none, unbounded=none)

    @property
    def separated(self) -> bool:
        return self.status == Status.SEPARATED

    @property
    def unknown(self) -> Mask:
        return self.undetermined | self.unbounded

    @property
    def theta(self) -> Array:
        return shift(self.centred, -self.centre)

    @property
    def axes(self) -> Array:
        """A with A Aᵀ = H⁻¹, for the mean cost."""
        return shift(self.centred_axes.get(), -self.centre)

    def root_of_inverse_hessian_diagonal(self) -> Array:
        """√diag(H⁻¹) is the length of each row of A. Summed by hypot, no square overflows."""
        return np.hypot.reduce(self.axes, axis=1, initial=0.0)

    def scores(self, X: Array) -> Array:
        """wᵀx + b for each row, from the centred features, so that a large offset costs no digits."""
        w, b = self.centred[: len(self.centre)], self.centred[len(self.centre) :].sum()
        z = np.empty(len(X))
        for rows in blocks(len(X)):
            z[rows] = (X[rows] - self.centre) @ w + b
        return z

    def unscaled(self, mean: Array, scale: Array) -> "Optimum":
        """The optimum for X, if this is the one for (X − mean)/scale, with a bias."""
        units = np.append(scale, 1.0)
        return replace(
            self,
            centre=mean + self.centre * scale,
            centred=self.centred / units,
            centred_axes=Deferred(self.centred_axes.get() / units[:, None]),
        )
