"""4. Gradient descent and its relatives.

Every method takes steps of one form, θ := θ − α·direction, and they differ only in the direction.
A method proposes a step. The loop, in loop.py, takes it.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from types import SimpleNamespace as Memory
from typing import Any, NamedTuple

import numpy as np

from lr_core.support import checks
from lr_core.support.aliases import Array, Indices
from lr_core.support.objective import Point


class Step(NamedTuple):
    """θ := θ − rate · direction"""

    rate: float
    direction: Array
    batch: Indices | None = None  # the samples that gave the direction, if not all of them did

    def taken_from(self, theta: Array) -> Array:
        return theta - self.rate * self.direction


class Method:
    """A method's settings never change. What it must remember between steps goes in its run's `memory`."""

    line_search = False  # whether the loop may shorten a step that does not lower the cost enough
    uses_hessian = False

    def begin(self, cost: Any) -> Memory:
        """The memory with which a run starts."""
        return Memory()

    def step(self, cost: Any, here: Point, memory: Memory) -> Step:
        """The step to take from `here`, which holds θ, and the cost's value and gradient there."""
        raise NotImplementedError

    def extra_work(self, steps_done: int) -> int:
        """The multiplications for each parameter that a step needs beyond plain descent's, for `trace.work`."""
        return 0


@dataclass(frozen=True)
class GradientDescent(Method):
    """θ := θ − α ∇J, that is, w := w − α·dw and b := b − α·db

    On the summed cost this reads θ := θ + η Σ (y − π(x)) x, and η = α/m takes the same steps.

    At the minimum the cost curves most sharply in one direction and most gently in another. Those curvatures
    are the Hessian's eigenvalues λmax and λmin (no relation of the penalty's λ). Descent can settle only if
    α < 2/λmax, and it is slow where λmax/λmin is large, as it is when the features have unlike scales.

    >>> from lr_core import LogisticCost, minimize
    >>> cost = LogisticCost([[1], [2], [3], [4]], [0, 1, 0, 1])
    >>> minimize(cost, GradientDescent(rate=0.5), steps=1).thetas[1].tolist()
    [0.125, 0.0]
    """

    rate: float

    def __post_init__(self) -> None:
        checks.above_zero(self.rate, "rate")

    def step(self, cost: Any, here: Point, memory: Memory) -> Step:
        return Step(self.rate, direction=here.gradient)


@dataclass(frozen=True)
class SGD(Method):
    """θ := θ − α ∇J_B, where B is one sample (stochastic descent) or a few (mini-batch), new at each step

    >>> from lr_core import LogisticCost, minimize
    >>> cost = LogisticCost([[1], [2], [3], [4]], [0, 1, 0, 1])
    >>> minimize(cost, SGD(rate=0.1, batch_size=2), steps=2).batches.tolist()
    [[2, 3], [1, 0]]
    """

    rate: float
    batch_size: int = 1
    seed: int = 0

    def __post_init__(self) -> None:
        checks.above_zero(self.rate, "rate")
        checks.whole(self.batch_size, "batch_size", least=1)
        checks.whole(self.seed, "seed", least=0)

    def begin(self, cost: Any) -> Memory:
        checks.made_of_samples(cost)
        return Memory(batches=shuffled_batches(len(cost.y), self.batch_size, self.seed))

    def step(self, cost: Any, here: Point, memory: Memory) -> Step:
        rows = next(memory.batches)
        return Step(self.rate, direction=cost.batch(rows).gradient(here.theta), batch=rows)


def shuffled_batches(m: int, size: int, seed: int) -> Iterator[Indices]:
    """Epoch after epoch: shuffle the m rows and deal them out. Rows left over sit that epoch out."""
    random = np.random.RandomState(seed)
    size = min(size, m)
    while True:
        rows = random.permutation(m)
        for first in range(0, m - size + 1, size):
            yield rows[first : first + size]


@dataclass(frozen=True)
class Momentum(Method):
    """v := βv + ∇J, and θ := θ − αv: like a rolling ball, it gathers speed along a valley

    >>> from lr_core import LogisticCost, minimize
    >>> cost = LogisticCost([[1], [2], [3], [4]], [0, 1, 0, 1])
    >>> str(minimize(cost, Momentum(rate=0.5), steps=1000).status)
    'converged'
    """

    rate: float
    beta: float = 0.9

    def __post_init__(self) -> None:
        checks.above_zero(self.rate, "rate")
        checks.fraction(self.beta, "beta")

    def begin(self, cost: Any) -> Memory:
        return Memory(v=0.0)

    def step(self, cost: Any, here: Point, memory: Memory) -> Step:
        memory.v = self.beta * memory.v + here.gradient
        return Step(self.rate, direction=memory.v)

    def extra_work(self, steps_done: int) -> int:
        return 1  # βv


@dataclass(frozen=True)
class Adam(Method):
    """θ := θ − α·mean/(√square + ε), from running means of ∇J and of its square

    Dividing by the gradient's own size gives every parameter a step of its own. A first reading can skip this.

    >>> from lr_core import LogisticCost, minimize
    >>> cost = LogisticCost([[1], [2], [3], [4]], [0, 1, 0, 1])
    >>> minimize(cost, Adam(rate=0.1), steps=1).thetas[1].round(6).tolist()
    [0.1, 0.0]
    """

    rate: float
    beta1 = 0.9  # these three are fixed, at their usual values
    beta2 = 0.999
    epsilon = 1e-8  # so that a gradient of 0 is never divided by 0

    def __post_init__(self) -> None:
        checks.above_zero(self.rate, "rate")

    def begin(self, cost: Any) -> Memory:
        return Memory(t=0, mean=0.0, square=0.0)

    def step(self, cost: Any, here: Point, memory: Memory) -> Step:
        memory.t += 1
        memory.mean = self.beta1 * memory.mean + (1 - self.beta1) * here.gradient
        memory.square = self.beta2 * memory.square + (1 - self.beta2) * here.gradient**2
        # Both began at 0, which makes them too small at first. These divisions make up for that.
        mean = memory.mean / (1 - self.beta1**memory.t)
        square = memory.square / (1 - self.beta2**memory.t)
        return Step(self.rate, direction=mean / (np.sqrt(square) + self.epsilon))

    def extra_work(self, steps_done: int) -> int:
        return 6  # for the two running means, and the quotient
