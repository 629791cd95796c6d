"""Checks a learner's work, and names the slip behind a wrong answer by making each slip on purpose."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum, auto
from itertools import combinations
from typing import Any

import numpy as np

from lr_core.arrays import Array
from lr_core.cost import sigmoid
from lr_core.datasets import generate
from lr_core.graph import Graph, backprop


class Slip(StrEnum):
    UNKNOWN = auto()
    SIGN = auto()
    NO_BIAS = auto()
    EXPONENT_SIGN = auto()
    LOG10 = auto()
    OTHER_LABEL = auto()
    LOCAL_ONLY = auto()
    NO_LOCAL = auto()
    SLOPE_TWICE = auto()
    OWN_VALUE = auto()
    SKIPPED_SIGMOID = auto()
    NO_MEAN = auto()
    EXTRA_MEAN = auto()
    ASCENT = auto()
    NO_RATE = auto()
    STEP_ONLY = auto()
    # Only code can make these.
    NO_RETURN = auto()
    SHAPE = auto()
    UNCHANGED = auto()
    NO_SIGMOID = auto()
    FIXED_BIAS = auto()
    STALE = auto()
    ONE_PASS = auto()
    PASS_SHORT = auto()
    LATE_BIAS = auto()
    OTHER_METHOD = auto()


@dataclass(frozen=True)
class Blank:
    """A number to work out, and what each slip would give in its place."""

    answer: float
    slips: dict[Slip, float] = field(default_factory=dict)

    def judge(self, given: float) -> Slip | None:
        """None for an answer that is right to two decimal places.

        >>> blank = blanks(backprop([1, 2], 1, [0.5, -0.25], 0))["dz"]
        >>> blank.judge(-0.5), str(blank.judge(0.5))
        (None, 'sign')
        """
        if _near(given, self.answer):
            return None
        return next((slip for slip, value in self.slips.items() if _near(given, value)), Slip.UNKNOWN)

    @property
    def telling(self) -> bool:
        """Whether the answer and the slips all give clearly different numbers."""
        return not any(_near(u, v, 3) for u, v in combinations([self.answer, *self.slips.values()], 2))


def _near(given: float, value: float, slack: float = 1) -> bool:
    return abs(given - value) <= slack * (0.006 + 0.002 * abs(value))


def blanks(graph: Graph) -> dict[str, Blank]:
    """z, a, L, da, dz, dw1, … and db, in the order in which they are worked out."""
    z, a, L = (graph[name] for name in "zaL")
    slope, other_label = a.local["z"], backprop([1], L.operation == "loss0", [z.value], 0)
    found = {
        "z": Blank(z.value, {Slip.NO_BIAS: z.value - graph["b"].value, Slip.SIGN: -z.value}),
        "a": Blank(a.value, {Slip.EXPONENT_SIGN: 1 - a.value}),
        "L": Blank(
            L.value,
            {Slip.SIGN: -L.value, Slip.LOG10: L.value / np.log(10), Slip.OTHER_LABEL: other_label["L"].value},
        ),
        "da": Blank(a.grad, {Slip.SIGN: -a.grad, Slip.OTHER_LABEL: other_label["a"].grad}),
        "dz": Blank(
            z.grad,
            {
                Slip.SIGN: -z.grad,
                Slip.LOCAL_ONLY: slope,
                Slip.NO_LOCAL: a.grad,
                Slip.SLOPE_TWICE: z.grad * slope,
            },
        ),
    }
    for name in (name for name in graph if name[0] in "wb"):
        own, local = graph[name], z.local[name]
        slips = {
            Slip.SIGN: -own.grad,
            Slip.LOCAL_ONLY: local,
            Slip.OWN_VALUE: own.value * z.grad,
            Slip.SKIPPED_SIGMOID: local * a.grad,
        }
        found[f"d{name}"] = Blank(own.grad, slips | ({Slip.NO_LOCAL: z.grad} if name != "b" else {}))
    return found


@dataclass(frozen=True)
class Puzzle:
    """One sample to take through the graph, and then a step on w₁ with two more samples."""

    x: tuple[float, ...]
    y: int
    w: tuple[float, ...]
    b: float
    others: tuple[float, ...]  # the other samples' dw₁
    rate: float

    def blanks(self, summed: bool = False) -> dict[str, Blank]:
        """The graph's, then "batch" (the gradient of the mean, or of the sum) and "update" (the new w₁)."""
        found = blanks(backprop(self.x, self.y, self.w, self.b))
        total = found["dw1"].answer + sum(self.others)
        mean, w = total / (1 + len(self.others)), self.w[0]
        batch = Blank(total, {Slip.EXTRA_MEAN: mean}) if summed else Blank(mean, {Slip.NO_MEAN: total})
        step = self.rate * batch.answer
        slips = {Slip.ASCENT: w + step, Slip.NO_RATE: w - batch.answer, Slip.STEP_ONLY: -step}
        return found | {"batch": batch, "update": Blank(w - step, slips)}

    @classmethod
    def draw(cls, seed: int) -> "Puzzle":
        """Easy numbers, on which no slip can pass for the answer or for another slip."""
        random = np.random.RandomState(seed)

        def pick(sizes: Any, count: int) -> tuple[float, ...]:
            return tuple((random.choice(sizes, count) * random.choice([-1.0, 1.0], count)).tolist())

        tenths = np.arange(1, 10) / 10
        while True:
            x, w, (b,), others = pick([0.5, 2, 3, 4], 2), pick(tenths, 2), pick(tenths, 1), pick(tenths, 2)
            puzzle = cls(x, int(random.randint(2)), w, b, others, float(random.choice([0.2, 0.5, 2])))
            every = (blank for summed in (False, True) for blank in puzzle.blanks(summed).values())
            if abs(np.dot(x, w) + b) < 2 and all(blank.telling for blank in every):
                return puzzle


Descent = Callable[[Array, Array, Array, float, float, int], Any]


def descend(
    X: Array, y: Array, w: Array, b: float, rate: float, passes: int, batch: bool, slip: Slip | None = None
) -> Array:
    """θ after some passes over the samples, all at once or one by one in order, with a slip if asked."""
    m, start = len(y), (w, b)
    batch = batch != (slip == Slip.OTHER_METHOD)
    passes = {Slip.UNCHANGED: 0, Slip.ONE_PASS: 1, Slip.PASS_SHORT: passes - 1}.get(slip, passes)  # type: ignore[arg-type]
    factors = {
        Slip.ASCENT: -1,
        Slip.NO_RATE: 1 / rate,
        Slip.NO_MEAN: m if batch else 1,
        Slip.EXTRA_MEAN: 1 / m,
    }
    rate *= factors.get(slip, 1)  # type: ignore[arg-type]

    def errors(rows: Array, labels: Array, w: Array, b: float) -> Array:
        w, b = start if slip == Slip.STALE else (w, b)
        z = rows @ w + b * (slip != Slip.NO_BIAS)
        a = z if slip == Slip.NO_SIGMOID else sigmoid(-z if slip == Slip.EXPONENT_SIGN else z)
        return (a - labels) * (a * (1 - a) if slip == Slip.SLOPE_TWICE else 1)

    for rows, labels in ([(X, y)] if batch else list(zip(X[:, None], y[:, None], strict=True))) * passes:
        dz = errors(rows, labels, w, b)
        w = w - rate * dz @ rows / len(rows)
        dz = errors(rows, labels, w, b) if slip == Slip.LATE_BIAS else dz
        b = b - rate * dz.mean() * (slip != Slip.FIXED_BIAS)
    return np.append(w, b)


def check_descent(function: Descent, batch: bool) -> Slip | None:
    """Calls `function(X, y, w, b, rate, passes)` on two problems. None if its w and b are right."""
    for samples, features, rate, passes in ((7, 2, 0.3, 4), (12, 3, 0.1, 3)):
        X, y = generate("overlapping", samples, samples)
        X, w, b = np.column_stack([X, X[:, 0] * X[:, 1]])[:, :features], np.linspace(-0.4, 0.7, features), 0.2
        result = function(X.copy(), y.copy(), w.copy(), b, rate, passes)
        if result is None:
            return Slip.NO_RETURN
        try:
            new_w, new_b = (np.asarray(part, float) for part in result)
        except (TypeError, ValueError):
            return Slip.SHAPE
        if new_w.shape != w.shape or new_b.size != 1:
            return Slip.SHAPE
        for slip in (None, *Slip):
            if np.allclose(
                np.append(new_w, new_b), descend(X, y, w, b, rate, passes, batch, slip), 1e-6, 1e-8
            ):
                break
        else:
            return Slip.UNKNOWN
        if slip:
            return slip
    return None
