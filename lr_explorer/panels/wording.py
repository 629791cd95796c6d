"""An experiment in the viewer's language and notation."""

from collections.abc import Iterable

from lr_explorer.data.builtin import UPLOAD
from lr_explorer.experiment import Experiment, Run
from lr_explorer.text.notation import NOTATIONS, Notation
from lr_explorer.text.translation import Translator


def translator(e: Experiment) -> Translator:
    return Translator(e.settings.lang)


def notation_of(e: Experiment) -> Notation:
    return NOTATIONS[e.settings.notation]


def cost_scale(e: Experiment) -> int:
    """What the notation multiplies the mean cost by."""
    return e.cost.m if notation_of(e).summed else 1


def rate_scale(e: Experiment, run: Run) -> int:
    """What the notation divides the rate by: η = α/m."""
    return cost_scale(e) if run.entry.grows_with_cost else 1


def parameter_names(e: Experiment) -> list[str]:
    return notation_of(e).parameters(e.cost.X.shape[1], e.cost.bias)


def displayed_names(e: Experiment, names: Iterable[str]) -> list[str]:
    """A built-in set's names are translated; a user's never are."""
    return list(names if e.settings.data == UPLOAD else map(translator(e), names))


def class_name(e: Experiment, label: int) -> str:
    return displayed_names(e, e.problem.data.class_names)[label]


def feature_names(e: Experiment) -> list[str]:
    return displayed_names(e, e.problem.data.feature_names)


def method_title(e: Experiment, run: Run) -> str:
    t = translator(e)
    textbook = run.method.uses_hessian and not run.method.line_search
    return t("Textbook Newton") if textbook else t(run.entry.title)


def sample_note(e: Experiment, some: int, every: int) -> str:
    """Says so if only some of the points are drawn."""
    t = translator(e)
    return t("Showing {some} of {all} points.", some=f"{some:,}", all=f"{every:,}") if some < every else ""
