"""Keeps long jobs from crowding out short ones, or each other."""

from heapq import heappop, heappush
from threading import Condition
from time import monotonic

TURN_SECONDS = 0.04


class Turns:
    """Long jobs run one at a time, a slice each, and the one that has had the least time goes next.

    Each running thread slows all the others, since they share the interpreter. A slice ends by the clock, so a job
    that finishes or is dropped holds nobody up.
    """

    def __init__(self) -> None:
        self._waiting: list[float] = []
        self._free_at, self._changed = 0.0, Condition()

    def wait(self, used: float) -> None:
        """Returns when it is the turn of a job that has had `used` seconds."""
        with self._changed:
            heappush(self._waiting, used)
            while (left := self._free_at - monotonic()) > 0 or self._waiting[0] < used:
                self._changed.wait(left if left > 0 else None)
            heappop(self._waiting)
            self._free_at = monotonic() + TURN_SECONDS
            self._changed.notify_all()
