"""The optimisers on offer. To add one, write its class in lr_core and give it an entry here."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from lr_core import LBFGS, SGD, Adam, GradientDescent, Method, Momentum, Newton
from lr_explorer.text.translation import N_


class MethodOptions(NamedTuple):
    rate: float
    batch: int
    seed: int
    line_search: bool


@dataclass(frozen=True)
class MethodEntry:
    title: str
    make: Callable[[MethodOptions], Method]
    shape: str  # colour never tells two methods apart alone
    colors: tuple[str, str]  # in the light theme and in the dark
    direction: str = ""  # the letter for its direction in the update rule; none if that is the gradient
    remark: str = ""  # what the direction is
    strength: str = ""  # why it wins a race, after "because"
    caution: float = 40  # a good rate is descent's safe rate over this: noise and inertia need shorter steps
    grows_with_cost: bool = True  # whether its step is m times longer on the summed cost, so that η = α/m


_FROM_A_BATCH = N_("The gradient is estimated from the highlighted samples alone.")

METHODS = {
    "gd": MethodEntry(
        N_("Gradient descent"),
        lambda options: GradientDescent(options.rate),
        shape="circle",
        colors=("rgb(176, 36, 118)", "rgb(244, 126, 196)"),
        caution=1,
    ),
    "newton": MethodEntry(
        N_("Newton"),
        lambda options: Newton(options.line_search),
        shape="diamond",
        colors=("rgb(0, 122, 94)", "rgb(60, 208, 164)"),
        direction="s",
        remark=N_("s solves H·s = g, and t is the share of it taken."),
        strength=N_("it knows the curvature as well as the slope"),
    ),
    "sgd": MethodEntry(
        N_("Stochastic descent"),
        lambda options: SGD(options.rate, 1, options.seed),
        shape="square",
        colors=("rgb(104, 70, 214)", "rgb(178, 156, 255)"),
        remark=_FROM_A_BATCH,
    ),
    "minibatch": MethodEntry(
        N_("Mini-batch descent"),
        lambda options: SGD(options.rate, options.batch, options.seed),
        shape="pentagon",
        colors=("rgb(184, 32, 44)", "rgb(255, 124, 124)"),
        remark=_FROM_A_BATCH,
        caution=8,
    ),
    "momentum": MethodEntry(
        N_("Momentum"),
        lambda options: Momentum(options.rate),
        shape="nabla",
        colors=("rgb(138, 84, 34)", "rgb(212, 166, 120)"),
        direction="v",
        remark=N_("v := 0.9·v + g keeps most of the last step."),
        strength=N_("it gathers speed along the valley"),
    ),
    "adam": MethodEntry(
        N_("Adam"),
        lambda options: Adam(options.rate),
        shape="hexagon",
        colors=("rgb(104, 116, 0)", "rgb(200, 212, 90)"),
        direction="u",
        remark=N_("u is the gradient's running mean over its running size."),
        strength=N_("it sizes the step for each parameter"),
        grows_with_cost=False,
    ),
    "lbfgs": MethodEntry(
        N_("L-BFGS"),
        lambda options: LBFGS(),
        shape="triangle",
        colors=("rgb(52, 66, 88)", "rgb(200, 212, 228)"),
        direction="s",
        remark=N_("s estimates H⁻¹g from recent steps, and t is the share of it taken."),
        strength=N_("it learns the curvature as it goes"),
    ),
}
