"""The best that the logistic cost can do on a data set."""

from dataclasses import dataclass

from lr_core.arrays import Array, Mask
from lr_core.loop import Status

FAR = 30.0  # a separated row is left at least this far on its own side: its loss is below 1e-13


def shift(theta: Array, by: Array) -> Array:
    """The parameters that give the same scores once `by` is taken from the features."""
    theta = theta.copy()
    theta[len(by) :] += by @ theta[: len(by)]
    return theta


@dataclass(frozen=True, eq=False)
class Optimum:
    """The minimum. On separated data `value` is the infimum, and θ a finite point far along `direction`."""

    value: float
    centre: Array
    centred: Array  # θ for the features less `centre`, which keeps its digits under a large offset
    centred_axes: Array
    undetermined: Mask  # the parameters that repeated or constant columns leave open
    unbounded: Mask  # the parameters that a separation leaves open
    direction: Array | None = None
    separating: tuple[int, ...] = ()
    status: Status = Status.CONVERGED

    @property
    def separated(self) -> bool:
        return self.status == Status.SEPARATED

    @property
    def theta(self) -> Array:
        return shift(self.centred, -self.centre)

    @property
    def axes(self) -> Array:
        """A with A Aᵀ = H⁻¹, for the mean cost."""
        return shift(self.centred_axes, -self.centre)
