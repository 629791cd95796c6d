"""A progress bar that appears only when work turns out to be long."""

from time import monotonic

from streamlit.delta_generator import DeltaGenerator

QUIET_SECONDS, EVERY_SECONDS = 0.5, 0.2


class Progress:
    """Drawing the bar also lets Streamlit drop work that a newer change has made useless."""

    def __init__(self, place: DeltaGenerator, label: str) -> None:
        self.place, self.label = place, label
        self.due, self.shown = monotonic() + QUIET_SECONDS, False

    def __call__(self, done: int, total: int) -> None:
        if monotonic() > self.due:
            self.place.progress(min(1.0, done / total), self.label)
            self.due, self.shown = monotonic() + EVERY_SECONDS, True

    def clear(self) -> None:
        if self.shown:
            self.place.empty()
