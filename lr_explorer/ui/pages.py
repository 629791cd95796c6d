"""The pages: each one's script, title and question."""

from dataclasses import replace

from lr_explorer.i18n import N_
from lr_explorer.settings import Settings

PAGES = {
    "Home": (N_("LR Explorer"), N_("See how logistic regression is trained.")),
    "Descent": (N_("Descent"), N_("How does following the slope find the best weights?")),
    "GD_vs_Newton": (N_("GD vs Newton"), N_("Which method reaches the minimum first, and at what price?")),
    "Decision_Boundary": (N_("Decision Boundary"), N_("What does the model predict as it learns?")),
    "Computation_Graph": (N_("Computation Graph"), N_("Where does each gradient come from?")),
    "Likelihood": (N_("Likelihood"), N_("Where does the loss come from?")),
    "Newton_Method": (N_("Newton's Method"), N_("Why jump to the vertex of a parabola?")),
    "Data": (N_("Data"), N_("What does the model find in your own table?")),
    "Lessons": (N_("Lessons"), N_("Predict, watch, then do it yourself.")),
}


def script(page: str) -> str:
    return "app.py" if page == "Home" else f"pages/{page}.py"


def carried(settings: Settings) -> dict[str, str]:
    """The query for a link to another page. The player takes its own step along."""
    return replace(settings, step=0).to_query()
