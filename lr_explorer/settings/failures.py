"""One ready-made run for each way in which training fails."""

from dataclasses import dataclass
from typing import Any

from lr_core.analysis.diagnosis import Trouble
from lr_explorer.settings.schema import Settings
from lr_explorer.text.translation import N_


@dataclass(frozen=True)
class Failure:
    title: str
    page: str
    settings: dict[str, Any]


FAILURES = {
    Trouble.RATE_TOO_LARGE: Failure(N_("Rate too large"), "Descent", {"rate": 16, "steps": 40}),
    Trouble.RATE_TOO_SMALL: Failure(N_("Rate too small"), "Descent", {"rate": 0.01}),
    Trouble.UNSCALED: Failure(
        N_("Unscaled features"),
        "Descent",
        {"data": "stretched", "standardize": False, "rate": 0.13, "steps": 60},
    ),
    Trouble.NEWTON_FROM_AFAR: Failure(
        N_("Newton from afar"), "GD_vs_Newton", {"line_search": False, "start": (-1.5, -3, 0)}
    ),
    Trouble.SEPARABLE: Failure(N_("Separable data"), "Descent", {"data": "separable"}),
    Trouble.REPEATED_COLUMN: Failure(N_("A repeated column"), "Descent", {"repeat": True}),
    Trouble.OVERFITTING: Failure(
        N_("Overfitting"),
        "Decision_Boundary",
        {"data": "ring", "seed": 8, "degree": 6, "test": 0.5, "method": "lbfgs", "steps": 100},
    ),
}


def failing(trouble: Trouble, viewer: Settings) -> Settings:
    """The failure's own settings, with the viewer's language, notation and progress."""
    return Settings(
        lang=viewer.lang, notation=viewer.notation, progress=viewer.progress, **FAILURES[trouble].settings
    )
