"""Long work shows its progress, and takes turns with other long work."""

from collections.abc import Callable
from time import monotonic

from streamlit.delta_generator import DeltaGenerator

from lr_explorer.turns import Job, Turns

QUIET_SECONDS, EVERY_SECONDS = 0.5, 0.2
# Every picture starts in the first line, and a long one moves to the second.
PICTURES, LONG_JOBS = Turns(), Turns()


class Progress:
    """Drawing the bar also lets Streamlit drop work that a newer change has made useless."""

    def __init__(self, place: DeltaGenerator, label: str) -> None:
        self.place, self.label = place, label
        self.due, self.shown = monotonic() + QUIET_SECONDS, False
        self.job = Job(LONG_JOBS)
        self.meanwhile: Callable[[], None] = lambda: None  # what the page should not keep waiting

    def __call__(self, done: int, total: int) -> None:
        self.job.pause()
        if monotonic() > self.due:
            self.meanwhile()
            self.place.progress(min(1.0, done / total), self.label)
            self.due, self.shown = monotonic() + EVERY_SECONDS, True

    def clear(self) -> None:
        if self.shown:
            self.place.empty()
