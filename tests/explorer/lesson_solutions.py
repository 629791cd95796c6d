"""For each task of the built-in lessons, what a learner might change to pass it."""

from lr_explorer.experiment import Experiment
from lr_explorer.experiment.cache import Cache
from lr_explorer.lessons.library import BUILT_IN, read_library
from lr_explorer.settings import Settings

LESSONS, MEMO = read_library(BUILT_IN).lessons, Cache(2**27)
SOLUTIONS = {
    ("sigmoid", 2): {"start": (2, -4)},
    ("boundary", 2): {"threshold": 0.2},
    ("boundary", 3): {"degree": 2},
    ("likelihood", 3): {"start": (2, -1, 0)},
    ("chain", 6): "-2.07",
    ("cost", 2): {"rate": 2},
    ("rate", 2): {"rate": 8},
    ("scaling", 2): {"standardize": True, "rate": 4},
    ("batches", 2): {"batch": 10, "rate": 0.7},
    ("weights", 2): {"l2": 0.05},
    ("weights", 3): {"l2": 0.025},
    ("parabola", 2): {"point": (2,)},
    ("newton", 3): {"start": (-1.5, -3, 0)},
}


def opened(name, number, notation, **changes):
    """A part's experiment, as a viewer with this notation sees it after these changes."""
    lesson = LESSONS[name]
    settings = lesson.opening(Settings(notation=notation), number).change(**changes)
    return Experiment(lesson.parts[number - 1].displayed(settings), cache=MEMO)
