"""5. Newton's method: use the curvature as well as the slope.

Near θ a function is close to its Taylor parabola, f(θ + s) ≈ f + f′s + ½f″s². The parabola's slope,
f′ + f″s, is zero at s = −f′/f″, so Newton jumps to that vertex:

    θ := θ − f′(θ)/f″(θ)

With several parameters f′ is the gradient and f″ the Hessian H. Then Hs = −∇f, and

    θ := θ − H⁻¹∇f

For logistic regression, cost.py has ∇J and H. Newton needs far fewer steps than descent, each one dearer.
Its path is the same for the summed cost as for the mean, since m cancels in H⁻¹∇J. Without a penalty it is
also the same whatever the features' scales.
"""

from collections import deque
from dataclasses import dataclass
from typing import Any

import numpy as np

from lr_core.methods import Memory, Method, Step
from lr_core.support.aliases import Array
from lr_core.support.linear import downhill_direction, solve
from lr_core.support.objective import Point, hessian_at


@dataclass(frozen=True)
class Newton(Method):
    """θ := θ − H⁻¹∇J

    The textbook's step (`line_search=False`) seeks a zero slope, not a low value: it can find a maximum or
    a saddle, cycle, or run away from a far start. With a line search every step goes down.

    >>> from lr_core import LogisticCost, minimize
    >>> cost = LogisticCost([[1], [2], [3], [4]], [0, 1, 0, 1])
    >>> minimize(cost, Newton()).thetas[-1].round(4).tolist()
    [0.9082, -2.2705]
    """

    line_search: bool = True
    uses_hessian = True

    def step(self, cost: Any, here: Point, memory: Memory) -> Step:
        H = hessian_at(cost, here.theta)
        if self.line_search:
            direction = downhill_direction(cost, here, H)  # H⁻¹∇J too, mended where that would not go down
        else:
            direction = solve(H, here.gradient)  # H⁻¹∇J
        return Step(rate=1.0, direction=direction)


@dataclass(frozen=True)
class LBFGS(Method):
    """θ := θ − B∇J, where B imitates H⁻¹ without ever building H. A first reading can skip this.

    A step s that changes the gradient by c says that Hs ≈ c. B is made from the last ten such pairs.

    >>> from lr_core import LogisticCost, minimize
    >>> cost = LogisticCost([[1], [2], [3], [4]], [0, 1, 0, 1])
    >>> minimize(cost, LBFGS()).thetas[-1].round(4).tolist()
    [0.9082, -2.2705]
    """

    line_search = True
    history = 10
    least_curvature = 1e-9  # a slope that changes by a smaller share of itself has shown no upward curve

    def begin(self, cost: Any) -> Memory:
        return Memory(before=None, pairs=deque(maxlen=self.history))

    def step(self, cost: Any, here: Point, memory: Memory) -> Step:
        if memory.before is not None:
            s, c = here.theta - memory.before.theta, here.gradient - memory.before.gradient
            if s @ c > self.least_curvature * abs(s @ here.gradient):
                memory.pairs.append((s, c, 1 / (s @ c)))
            else:
                memory.pairs.clear()
        memory.before = here
        if memory.pairs:
            return Step(rate=1.0, direction=self.times_B(here.gradient, memory.pairs))
        reach = np.maximum(1, np.linalg.norm(here.theta))  # no curvature is known yet: try a step this long
        return Step(rate=1.0, direction=here.gradient * reach / np.linalg.norm(here.gradient))

    def times_B(self, q: Array, pairs: deque[tuple[Array, Array, float]]) -> Array:
        """Bq, by Nocedal's two loops: back through the pairs, a guess at the scale, and forward again."""
        shares = []
        for s, c, rho in reversed(pairs):
            shares.append(rho * (s @ q))
            q = q - shares[-1] * c
        s, c, rho = pairs[-1]
        q = q / (rho * (c @ c))
        for s, c, rho in pairs:
            q = q + (shares.pop() - rho * (c @ q)) * s
        return q

    def extra_work(self, steps_done: int) -> int:
        return 4 * min(steps_done, self.history) + 3
