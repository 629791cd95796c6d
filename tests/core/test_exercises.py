import math

import numpy as np
import pytest

from lr_core import GradientDescent, LogisticCost, backprop, minimize
from lr_core.datasets import generate
from lr_core.exercises.by_hand import Puzzle
from lr_core.exercises.in_code import check_descent, descend
from lr_core.exercises.slips import Slip


def by_hand(p, summed):
    """Each blank's answer, and some slips, as a learner would work them on paper."""
    z = p.x[0] * p.w[0] + p.x[1] * p.w[1] + p.b
    a = 1 / (1 + math.exp(-z))
    own = a if p.y else 1 - a
    da, dz = -p.y / a + (1 - p.y) / (1 - a), a - p.y
    total = p.x[0] * dz + sum(p.others)
    g = total if summed else total / 3
    return {
        "z": {None: z, Slip.NO_BIAS: z - p.b},
        "a": {None: a, Slip.EXPONENT_SIGN: 1 / (1 + math.exp(z))},
        "L": {None: -math.log(own), Slip.LOG10: -math.log10(own), Slip.OTHER_LABEL: -math.log(1 - own)},
        "da": {None: da, Slip.SIGN: -da},
        "dz": {
            None: dz,
            Slip.SIGN: p.y - a,
            Slip.LOCAL_ONLY: a * (1 - a),
            Slip.SLOPE_TWICE: dz * a * (1 - a),
        },
        "dw1": {None: p.x[0] * dz, Slip.OWN_VALUE: p.w[0] * dz, Slip.NO_LOCAL: dz},
        "dw2": {None: p.x[1] * dz, Slip.SKIPPED_SIGMOID: p.x[1] * da},
        "db": {None: dz, Slip.LOCAL_ONLY: 1, Slip.OWN_VALUE: p.b * dz},
        "batch": {None: g} | ({Slip.EXTRA_MEAN: total / 3} if summed else {Slip.NO_MEAN: total}),
        "update": {None: p.w[0] - p.rate * g, Slip.ASCENT: p.w[0] + p.rate * g, Slip.NO_RATE: p.w[0] - g},
    }


@pytest.mark.parametrize("summed", [False, True])
def test_answers_to_two_places_pass_and_each_slip_is_named(summed):
    for seed in range(200):
        puzzle = Puzzle.draw(seed)
        blanks, worked = puzzle.blanks(summed), by_hand(puzzle, summed)
        assert list(blanks) == list(worked)
        for name, results in worked.items():
            assert {blanks[name].judge(round(value, 2)): value for value in results.values()} == results
            assert blanks[name].judge(results[None] + 0.03) is not None
            assert blanks[name].judge(99) == Slip.UNKNOWN


def test_puzzles_are_fresh_and_repeatable():
    assert len({Puzzle.draw(seed) for seed in range(50)}) == 50
    assert Puzzle.draw(7) == Puzzle.draw(7)


def test_the_reference_descents_are_those_of_minimize_and_the_graph():
    (X, y), w, b = generate("overlapping", 9), np.array([0.3, -0.2]), 0.1
    trace = minimize(LogisticCost(X, y), GradientDescent(0.4), [*w, b], 5)
    assert descend(X, y, w, b, 0.4, 5, batch=True) == pytest.approx(trace.thetas[-1])
    theta = np.append(w, b)
    for x, label in list(zip(X, y, strict=True)) * 2:
        graph = backprop(x, label, theta[:2], theta[2])
        theta = theta - 0.4 * np.array([graph[name].grad for name in ("w1", "w2", "b")])
    assert descend(X, y, w, b, 0.4, 2, batch=False) == pytest.approx(theta)


RIGHT = """
def descent(X, y, w, b, rate, passes):
    m = len(y)
    for _ in range(passes):
        a = 1 / (1 + np.exp(-(X @ w + b)))
        dz = a - y
        w -= rate * (X.T @ dz) / m
        b -= rate * dz.sum() / m
    return w, b
"""


@pytest.mark.parametrize(
    ("old", "new", "slip"),
    [
        ("", "", None),
        (" / m", "", Slip.NO_MEAN),
        (" / m", " / m / m", Slip.EXTRA_MEAN),
        ("a - y", "y - a", Slip.ASCENT),
        ("rate * ", "", Slip.NO_RATE),
        ("@ w + b", "@ w", Slip.NO_BIAS),
        ("exp(-", "exp(", Slip.EXPONENT_SIGN),
        ("a - y", "X @ w + b - y", Slip.NO_SIGMOID),
        ("a - y", "(a - y) * a * (1 - a)", Slip.SLOPE_TWICE),
        ("b -= ", "_ = ", Slip.FIXED_BIAS),
        ("dz.sum()", "(1 / (1 + np.exp(-(X @ w + b))) - y).sum()", Slip.LATE_BIAS),
        (
            "for _ in range(passes):\n        a = ",
            "z = X @ w + b\n    for _ in range(passes):\n        a = 1 / (1 + np.exp(-z))  # ",
            Slip.STALE,
        ),
        ("    return", "        return", Slip.ONE_PASS),
        ("range(passes)", "range(1, passes)", Slip.PASS_SHORT),
        ("range(passes)", "[]", Slip.UNCHANGED),
        ("return w, b", "pass", Slip.NO_RETURN),
        ("return w, b", "return b, w", Slip.SHAPE),
        ("return w, b", "return w[:, None], b", Slip.SHAPE),
        ("return w, b", "return 'w, b'", Slip.SHAPE),
        ("return w, b", "return w * np.nan, b", Slip.UNKNOWN),
        ("len(y)", "7", Slip.UNKNOWN),
    ],
)
def test_a_slip_in_code_is_named(old, new, slip):
    scope = {"np": np}
    exec(RIGHT.replace(old, new), scope)
    assert check_descent(scope["descent"], batch=True) == slip
    if not slip:
        assert check_descent(scope["descent"], batch=False) == Slip.OTHER_METHOD
