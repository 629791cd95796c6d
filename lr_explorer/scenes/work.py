"""Why Newton is not always used: the work to converge, against the number of features."""

import numpy as np

from lr_core import LBFGS, GradientDescent, LogisticCost, Newton
from lr_core.analysis.diagnosis import safe_rate
from lr_core.analysis.operations import count_operations
from lr_core.datasets import correlated
from lr_core.loop import iterate
from lr_core.solver.kernel import Kernel
from lr_core.solver.search import optimum_of
from lr_core.support.aliases import Array
from lr_explorer.drawing import figures, marks
from lr_explorer.drawing.scene import Scene, layout
from lr_explorer.drawing.sheets import number, scrolling, sheet
from lr_explorer.experiment import Experiment
from lr_explorer.panels.assembly import make_scene
from lr_explorer.panels.curves import FINISH
from lr_explorer.panels.verdict import status_line
from lr_explorer.panels.wording import translator
from lr_explorer.settings.method_catalogue import METHODS

FEATURES = (2, 5, 10, 20, 50, 100, 200)
SAMPLES, L2 = 1000, 0.01
RACERS = ("gd", "newton", "lbfgs")


def measure(features: int, seed: int) -> Array:
    """For each racer, the steps and the multiplications that bring a real run within FINISH of the minimum."""
    cost = LogisticCost(*correlated(SAMPLES, features, seed), L2)
    origin, goal, rows = np.zeros(cost.size), optimum_of(cost).value + FINISH, []
    for method in (GradientDescent(safe_rate(cost.hessian(origin))), Newton(), LBFGS()):
        kernel = Kernel.of(cost)  # the same cost, in a form that makes these 21 runs quick enough to wait for
        kernel.with_hessian = method.uses_hessian
        run = iterate(kernel, method, kernel.at(origin), 150, lambda here, _: here.value <= goal)
        rows.append((len(run.steps), count_operations(method, run, cost.m)[-1]))
    return np.array(rows)


def work(e: Experiment) -> Scene:
    t, seed = translator(e), e.settings.seed
    results = e.cache.get(
        ("work", seed), lambda: np.array([measure(features, seed) for features in FEATURES])
    )
    x = figures.axis(t("features"), np.log10([1.6, 260]), type="log", tickvals=FEATURES)
    names = [t(METHODS[racer].title) for racer in RACERS]
    panels = []
    for k, (name, title) in enumerate(
        (("steps", t("Steps to converge")), ("work", t("Multiplications to converge")))
    ):
        drawn = [
            marks.path(
                marks.pairs(FEATURES, results[:, i, k]),
                racer,
                METHODS[racer].shape,
                dots=True,
                label="" if k else names[i],
            )
            for i, racer in enumerate(RACERS)
        ]
        y = figures.log_axis("", results[..., k].min(), results[..., k].max())
        panels.append(figures.plot(name, title, figures.plane(x, y), drawn))
    head = [
        t("features"),
        *(text for name in names for text in (t("{name}: steps", name=name), t("multiplications"))),
    ]
    columns = [number(FEATURES, "features", 0)]
    columns += [
        number(results[:, i, k], f"{racer}-{what}", 0)
        for i, racer in enumerate(RACERS)
        for k, what in enumerate(("steps", "work"))
    ]
    note = t(
        "Real runs on {m} generated samples with λ = {l2}, to within 10⁻⁶ of the minimum.", m=SAMPLES, l2=L2
    )
    times = results[-1, 1, 1] / results[-1, [0, 2], 1].min()
    text = t(
        "Newton needs the fewest steps, but each one builds and solves a d × d system: at {features} features it does "
        "{times:.1f} times the arithmetic of the cheaper of the others.",
        features=FEATURES[-1],
        times=times,
    )
    return make_scene(
        e,
        t("GD vs Newton"),
        ("work", seed),
        len(FEATURES) - 1,
        layout=layout("steps work / table table", "1 1", "1 auto"),
        panels=[*panels, sheet("table", scrolling(head, columns), note=note)],
        clock="features",
        pace=(1, 0),
        verdict=status_line("work", text),
    )
