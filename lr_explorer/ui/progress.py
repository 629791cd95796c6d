"""Long work shows its progress, and takes turns with other long work."""

from threading import Lock
from time import monotonic, process_time, sleep, thread_time

from streamlit.delta_generator import DeltaGenerator

QUIET_SECONDS, EVERY_SECONDS = 0.5, 0.2
TURN_SECONDS = 0.04


class Turns:
    """Long jobs book slices of time one after another, and leave gaps between them while the server is busy.

    A booking needs no release, so a job that ends or is dropped holds nobody up.
    """

    def __init__(self) -> None:
        self._free_at, self._lock = 0.0, Lock()

    def wait(self, crowded: float) -> None:
        """`crowded` is how long other threads ran during the job's last turn."""
        with self._lock:
            start = max(monotonic(), self._free_at) + min(2 * crowded, 2 * TURN_SECONDS)
            self._free_at = start + TURN_SECONDS
        sleep(max(0.0, start - monotonic()))


TURNS = Turns()


def _others_time() -> float:
    return process_time() - thread_time()


class Progress:
    """Drawing the bar also lets Streamlit drop work that a newer change has made useless."""

    def __init__(self, place: DeltaGenerator, label: str) -> None:
        self.place, self.label = place, label
        self.due, self.shown = monotonic() + QUIET_SECONDS, False
        self.turn_ends, self.begun, self.others = 0.0, thread_time(), _others_time()

    def __call__(self, done: int, total: int) -> None:
        now = monotonic()
        if now > self.turn_ends:
            if thread_time() - self.begun > TURN_SECONDS:
                TURNS.wait(_others_time() - self.others)
            self.turn_ends, self.others = monotonic() + TURN_SECONDS, _others_time()
        if now > self.due:
            self.place.progress(min(1.0, done / total), self.label)
            self.due, self.shown = monotonic() + EVERY_SECONDS, True

    def clear(self) -> None:
        if self.shown:
            self.place.empty()
