"""The optimisers on offer: each one's name and look, and how settings make one."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from lr_core import LBFGS, SGD, Adam, GradientDescent, Momentum, Newton
from lr_explorer.i18n import N_

if TYPE_CHECKING:
    from lr_explorer.settings import Settings


@dataclass(frozen=True)
class Offer:
    title: str
    shape: str  # colour never tells two methods apart alone
    make: Callable[["Settings", float], Any]


METHODS = {
    "gd": Offer(N_("Gradient descent"), "circle", lambda s, rate: GradientDescent(rate)),
    "newton": Offer(N_("Newton"), "diamond", lambda s, _: Newton(s.line_search)),
    "sgd": Offer(N_("Stochastic descent"), "square", lambda s, rate: SGD(rate, 1, s.seed)),
    "minibatch": Offer(N_("Mini-batch descent"), "pentagon", lambda s, rate: SGD(rate, s.batch, s.seed)),
    "momentum": Offer(N_("Momentum"), "nabla", lambda s, rate: Momentum(rate)),
    "adam": Offer(N_("Adam"), "hexagon", lambda s, rate: Adam(rate)),
    "lbfgs": Offer(N_("L-BFGS"), "triangle", lambda s, _: LBFGS()),
}
