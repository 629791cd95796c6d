"""What a task can ask for, and what a lesson's text can quote. Every number is computed from the scene."""

import re
from collections.abc import Callable

import numpy as np

from lr_core import Status, fit
from lr_core.analysis.boundary import logit
from lr_core.analysis.diagnosis import Trouble, first_within, gaps
from lr_core.analysis.metrics import mistakes
from lr_core.analysis.quadratic import Shape
from lr_core.exercises.by_hand import Blank, blanks
from lr_core.support.aliases import Array
from lr_explorer.experiment import Experiment
from lr_explorer.lessons.lesson import VIEWER_KEYS, Part, Words, said
from lr_explorer.panels.graph_steps import sample_of
from lr_explorer.panels.wording import cost_scale, notation_of
from lr_explorer.scenes.page_catalogue import build_scene
from lr_explorer.settings import KINDS, Settings
from lr_explorer.text.formatting import brief

NEAR = 0.1  # per cent above the minimum
OUTCOMES = (*Status, *Trouble, *Shape, "cycle")
PLACEHOLDER = re.compile(r"\{(\w+)\}")
SYMBOLS = {"w": "weight", "b": "bias", "a": "prediction", "L": "loss", "J": "cost", "α": "rate", "m": "count"}
VIEW_KEYS = (*VIEWER_KEYS, "conceal", "step", "view", "axes", "shown", "sample", "iteration")


def _wrong(e: Experiment, step: int, labels: tuple[int, ...] = (0, 1)) -> float:
    wrong = mistakes(e.cost.scores(e.run.trace.thetas[step]), e.cost.y, logit(e.settings.threshold))
    return float(wrong[np.isin(e.cost.y, labels)].sum())


def _excess(e: Experiment) -> Array:
    """How far each iterate's cost is above the minimum, in per cent, which is the same in both notations."""
    with np.errstate(all="ignore"):
        return 100 * gaps(e.cost, e.run.trace) / e.optimum.value


def _steps_needed(e: Experiment) -> float:
    step = first_within(_excess(e), NEAR)
    return np.inf if step is None else step


def _off_scikit_learn(e: Experiment) -> float:
    """scikit-learn's default is C = 1, and λ = 1/(m·C)."""
    theirs = fit(e.cost.X, e.cost.y, l2=1 / e.cost.m).coef
    ours, _ = e.problem.split(e.run.trace.thetas[-1])
    return float(100 * np.linalg.norm(ours - theirs) / np.linalg.norm(theirs))


MEASURES: dict[str, Callable[[Experiment], float]] = {
    "start_mistakes": lambda e: _wrong(e, 0),
    "mistakes": lambda e: _wrong(e, -1),
    "missed": lambda e: _wrong(e, -1, (1,)),
    "false_alarms": lambda e: _wrong(e, -1, (0,)),
    "start_excess": lambda e: _excess(e)[0],
    "end_excess": lambda e: _excess(e)[-1],
    "steps_needed": _steps_needed,
    "off_scikit_learn": _off_scikit_learn,
    "rate": lambda e: e.settings.rate / cost_scale(e),
    "mean_rate": lambda e: e.settings.rate,
    "limit": lambda e: e.conditioning.stable_rate / cost_scale(e),
    "condition": lambda e: e.conditioning.condition,
    "samples": lambda e: e.cost.m,
    "batch": lambda e: e.settings.batch,
}


def worded(words: Words, e: Experiment) -> str:
    """The text in the viewer's language, with the notation's symbols and the scene's numbers put in."""

    def value(match: re.Match[str]) -> str:
        if match[1] in SYMBOLS:
            return getattr(notation_of(e), SYMBOLS[match[1]])
        return brief(MEASURES[match[1]](e)).replace("inf", "∞")

    return PLACEHOLDER.sub(value, said(words, e.settings.lang))


def changed_what_is_fixed(part: Part, opening: Settings, settings: Settings) -> bool:
    """Whether something has changed that the part does not offer, such as the data under a task."""
    fixed = tuple(key for key in KINDS if key not in VIEW_KEYS + part.controls)
    return opening.pick(fixed) != settings.pick(fixed)


def met(part: Part, e: Experiment) -> bool:
    verdict = build_scene(part.page, e).verdict if part.outcome else None
    return (
        (verdict or {}).get("outcome", "") == part.outcome
        and all(MEASURES[name](e) <= most for name, most in part.at_most.items())
        and all(MEASURES[name](e) >= least for name, least in part.at_least.items())
    )


def blanks_of(e: Experiment) -> dict[str, Blank]:
    sample = sample_of(e)
    return blanks(sample.graph(), sample.y)
