"""The notebook in which a learner writes descent. It runs on the learner's machine, never on the server."""

import json
from typing import Any

from lr_core.exercises.in_code import Descent, check_descent
from lr_explorer.lessons.replies import IN_CODE
from lr_explorer.text.translation import Translator


def check(function: Descent, batch: bool, lang: str = "en") -> None:
    """Prints that the function is right, or which slip it makes."""
    t, slip = Translator(lang), check_descent(function, batch)
    print(t.join(t("Not yet."), t(IN_CODE[slip])) if slip else t("Right: your function agrees with lr_core."))


def _stub(name: str, loop: str, comment: str, batch: bool, lang: str) -> str:
    return (
        f"def {name}(X, y, w, b, rate, passes):\n    m = len(y)\n    for _ in range(passes):\n"
        f"{loop}...  # {comment}\n    return w, b\n\n\ncheck({name}, batch={batch}, lang={lang!r})"
    )


SETUP = """import numpy as np

from lr_core import LogisticCost, fit
from lr_core.datasets import generate
from lr_explorer.lessons.homework import check


def sigmoid(z):
    return (1 + np.tanh(z / 2)) / 2  # 1 / (1 + exp(-z))"""

COMPARISON = """X, y = generate("overlapping")
cost = LogisticCost(X, y)
for descent in (single_sample_descent, batch_descent):
    for passes in (1, 10, 1000):
        w, b = descent(X, y, np.zeros(2), 0.0, 0.2, passes)
        print(f"{descent.__name__:22} {passes:5}  J = {cost.value(np.append(w, b)):.4f}")
print(f"{'min':28}  J = {fit(X, y).cost:.4f}")"""


def notebook(t: Translator) -> bytes:
    here, lang = t("your code here"), t.language
    cells: list[str | tuple[str, ...]] = [
        (
            "# " + t("Write gradient descent yourself"),
            t(
                "Run this notebook in a Python that has LR Explorer: in its folder, `pip install . notebook`."
                " Each check runs your function on small problems, and names the slip if it knows it."
            ),
            t(
                "`X` has one row for each of the m samples, `y` holds their labels (0 or 1), `w` has one "
                "weight for each column, `b` is a number, and `rate` is α. In the likelihood notation, θ is "
                "w and b together."
            ),
        ),
        SETUP,
        (
            "## 1. " + t("One sample at a time"),
            t("In each pass, take the samples in their order, and update w and b after every one."),
            r"$$a = \sigma(w^\top x + b) \qquad dz = a - y \qquad "
            r"w := w - \alpha\,x\,dz \qquad b := b - \alpha\,dz$$",
        ),
        _stub("single_sample_descent", "        for i in range(m):\n" + " " * 12, here, False, lang),
        (
            "## 2. " + t("All the samples at once"),
            t(
                "In each pass, average the gradients of all the samples, and update once. Write it with a "
                "loop first, then with none: `X @ w` gives every score, and `X.T @ dz` every sum."
            ),
            r"$$dw = \frac1m \sum_i x^{(i)} (a^{(i)} - y^{(i)}) \qquad "
            r"db = \frac1m \sum_i (a^{(i)} - y^{(i)})$$",
        ),
        _stub("batch_descent", " " * 8, here, True, lang),
        (
            "## 3. " + t("Compare them"),
            t("Predict before you run this: which is ahead after one pass, and which after a thousand?"),
        ),
        COMPARISON,
    ]

    def cell(number: int, content: str | tuple[str, ...]) -> dict[str, Any]:
        common = {"id": f"cell-{number}", "metadata": {}}
        if isinstance(content, tuple):
            return common | {"cell_type": "markdown", "source": "\n\n".join(content)}
        return common | {"cell_type": "code", "source": content, "outputs": [], "execution_count": None}

    book = {
        "nbformat": 4,
        "nbformat_minor": 5,
        "metadata": {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}},
        "cells": [cell(number, content) for number, content in enumerate(cells)],
    }
    return json.dumps(book, ensure_ascii=False, indent=1).encode()
