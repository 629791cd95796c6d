"""The optimisers. Each one only proposes a step; `minimize` takes it, records it and stops."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from types import SimpleNamespace as Memory
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lr_core import checks
from lr_core.arrays import Array
from lr_core.errors import InputError
from lr_core.linear import solve, solve_downhill, way_back
from lr_core.objective import Point


class Method:
    """Settings that never change. What a run must remember lives in its own `memory`."""

    line_search = False  # whether a step that does not lower the value enough is shortened
    uses_hessian = False

    def begin(self, objective: Any) -> Memory:
        """The memory with which a run starts."""
        return Memory()

    def step(self, here: Point, memory: Memory) -> Array:
        """The change to θ."""
        raise NotImplementedError


@dataclass(frozen=True)
class GradientDescent(Method):
    """θ := θ − α ∇J

    >>> from lr_core import LogisticCost, minimize
    >>> cost = LogisticCost([[1], [2], [3], [4]], [0, 1, 0, 1])
    >>> minimize(cost, GradientDescent(rate=0.5), steps=1).thetas[1].tolist()
    [0.125, 0.0]
    """

    rate: float

    def __post_init__(self) -> None:
        checks.above_zero(self.rate, "rate")

    def step(self, here: Point, memory: Memory) -> Array:
        return -self.rate * here.gradient


@dataclass(frozen=True)
class Newton(Method):
    """θ := θ − H⁻¹ ∇J

    With `line_search`, the step always points downhill, and is halved until the cost falls enough.

    >>> from lr_core import LogisticCost, minimize
    >>> cost = LogisticCost([[1], [2], [3], [4]], [0, 1, 0, 1])
    >>> minimize(cost, Newton()).thetas[-1].round(4).tolist()
    [0.9082, -2.2705]
    """

    line_search: bool = True
    uses_hessian = True

    def begin(self, objective: Any) -> Memory:
        return Memory(absurd=getattr(objective, "absurd_fall", np.inf))

    def step(self, here: Point, memory: Memory) -> Array:
        if not self.line_search:
            return -solve(here.hessian, here.gradient)
        step = -solve_downhill(here)
        # Very far out H is all but 0, and the parabola promises an absurd fall.
        promised = -(here.gradient @ step)
        return step if 0 <= promised < memory.absurd else way_back(here)


def shuffled_batches(m: int, size: int, seed: int) -> Iterator[NDArray[np.int32]]:
    """Epoch after epoch: shuffle the m rows and deal them out. Rows left over wait for a later epoch."""
    random = np.random.RandomState(seed)
    size = min(size, m)
    while True:
        yield from random.permutation(m)[: m - m % size].astype(np.int32).reshape(-1, size)


@dataclass(frozen=True)
class SGD(Method):
    """θ := θ − α ∇J_B, where the batch B is a few samples, different at each step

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

    def begin(self, objective: Any) -> Memory:
        if not hasattr(objective, "batch_gradient"):
            raise InputError("SGD needs a cost that is made of samples.")
        return Memory(cost=objective, batches=shuffled_batches(objective.m, self.batch_size, self.seed))

    def step(self, here: Point, memory: Memory) -> Array:
        memory.rows = next(memory.batches)
        return -self.rate * memory.cost.batch_gradient(here.theta, memory.rows)


@dataclass(frozen=True)
class Momentum(Method):
    """v := β v + ∇J;  θ := θ − α v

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

    def begin(self, objective: Any) -> Memory:
        return Memory(velocity=0.0)

    def step(self, here: Point, memory: Memory) -> Array:
        memory.velocity = self.beta * memory.velocity + here.gradient
        return -self.rate * memory.velocity


@dataclass(frozen=True)
class Adam(Method):
    """θ := θ − α m̂ / (√v̂ + ε), where m̂ and v̂ are running means of ∇J and of its square

    >>> from lr_core import LogisticCost, minimize
    >>> cost = LogisticCost([[1], [2], [3], [4]], [0, 1, 0, 1])
    >>> minimize(cost, Adam(rate=0.1), steps=1).thetas[1].round(6).tolist()
    [0.1, 0.0]
    """

    rate: float
    beta1 = 0.9
    beta2 = 0.999
    epsilon = 1e-8

    def __post_init__(self) -> None:
        checks.above_zero(self.rate, "rate")

    def begin(self, objective: Any) -> Memory:
        return Memory(t=0, m=0.0, v=0.0)

    def step(self, here: Point, memory: Memory) -> Array:
        memory.t += 1
        memory.m = self.beta1 * memory.m + (1 - self.beta1) * here.gradient
        memory.v = self.beta2 * memory.v + (1 - self.beta2) * here.gradient**2
        m_hat = memory.m / (1 - self.beta1**memory.t)
        v_hat = memory.v / (1 - self.beta2**memory.t)
        return -self.rate * m_hat / (np.sqrt(v_hat) + self.epsilon)


@dataclass(frozen=True)
class LBFGS(Method):
    """θ := θ − B ∇J, where B imitates H⁻¹ from the last few changes s in θ and y in ∇J

    >>> from lr_core import LogisticCost, minimize
    >>> cost = LogisticCost([[1], [2], [3], [4]], [0, 1, 0, 1])
    >>> minimize(cost, LBFGS()).thetas[-1].round(4).tolist()
    [0.9082, -2.2705]
    """

    line_search = True
    history = 10

    def begin(self, objective: Any) -> Memory:
        return Memory(last=None, pairs=deque(maxlen=self.history))

    def step(self, here: Point, memory: Memory) -> Array:
        if memory.last is not None:
            s, y = here.theta - memory.last.theta, here.gradient - memory.last.gradient
            if s @ y > 1e-9 * abs(s @ here.gradient):
                memory.pairs.append((s, y, 1 / (s @ y)))
            else:  # the function did not curve upward, so what was learnt no longer holds
                memory.pairs.clear()
        memory.last = here

        q = here.gradient
        if not memory.pairs:
            return -q * np.maximum(1, np.linalg.norm(here.theta)) / np.linalg.norm(q)
        alphas = []
        for s, y, rho in reversed(memory.pairs):
            alphas.append(rho * (s @ q))
            q = q - alphas[-1] * y
        s, y, rho = memory.pairs[-1]
        q = q / (rho * (y @ y))
        for s, y, rho in memory.pairs:
            q = q + (alphas.pop() - rho * (y @ q)) * s
        return -q
