"""Long work shows its progress, and takes turns with other long work."""

from collections.abc import Callable
from time import monotonic, thread_time

from streamlit.delta_generator import DeltaGenerator

from lr_explorer.turns import TURN_SECONDS, Turns

QUIET_SECONDS, EVERY_SECONDS = 0.5, 0.2
TURNS = Turns()


class Progress:
    """Drawing the bar also lets Streamlit drop work that a newer change has made useless."""

    def __init__(self, place: DeltaGenerator, label: str) -> None:
        self.place, self.label = place, label
        self.due, self.shown = monotonic() + QUIET_SECONDS, False
        self.turn_ends, self.begun = 0.0, thread_time()
        self.meanwhile: Callable[[], None] = lambda: None  # what the page should not keep waiting

    def __call__(self, done: int, total: int) -> None:
        now = monotonic()
        if now > self.turn_ends:
            if (used := thread_time() - self.begun) > TURN_SECONDS:
                TURNS.wait(used)
            self.turn_ends = monotonic() + TURN_SECONDS
        if now > self.due:
            self.meanwhile()
            self.place.progress(min(1.0, done / total), self.label)
            self.due, self.shown = monotonic() + EVERY_SECONDS, True

    def clear(self) -> None:
        if self.shown:
            self.place.empty()
