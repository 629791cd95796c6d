"""Numbers that a learner works out on paper."""

from dataclasses import dataclass, field
from itertools import combinations
from typing import Any

import numpy as np

from lr_core.exercises.slips import Slip
from lr_core.graph import Graph, backprop

# An answer may be off by a little more than rounding to two places, and by this share of itself besides.
TWO_PLACES, SHARE = 0.006, 0.002


@dataclass(frozen=True)
class Blank:
    """A number to work out, and what each slip would give in its place."""

    answer: float
    slips: dict[Slip, float] = field(default_factory=dict)

    def judge(self, given: float) -> Slip | None:
        """None for an answer that is right to two decimal places.

        >>> blank = blanks(backprop([1, 2], 1, [0.5, -0.25], 0), y=1)["dz"]
        >>> blank.judge(-0.5), str(blank.judge(0.5))
        (None, 'sign')
        """
        if _near(given, self.answer):
            return None
        return next((slip for slip, value in self.slips.items() if _near(given, value)), Slip.UNKNOWN)

    @property
    def unambiguous(self) -> bool:
        """Whether the answer and the slips all give clearly different numbers."""
        return not any(_near(u, v, slack=3) for u, v in combinations([self.answer, *self.slips.values()], 2))


def _near(given: float, value: float, slack: float = 1) -> bool:
    return abs(given - value) <= slack * (TWO_PLACES + SHARE * abs(value))


def blanks(graph: Graph, y: int) -> dict[str, Blank]:
    """z, a, L, da, dz, dw1, … and db, in the order in which they are worked out."""
    z, a, L = (graph[name] for name in "zaL")
    slope, other_label = a.local["z"], backprop([1], 1 - y, [z.value], 0)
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
        found = blanks(backprop(self.x, self.y, self.w, self.b), self.y)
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
            if abs(np.dot(x, w) + b) < 2 and all(blank.unambiguous for blank in every):
                return puzzle
