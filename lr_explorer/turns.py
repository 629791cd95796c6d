"""Keeps long jobs from crowding out short ones, or each other."""

from collections.abc import Iterator
from contextlib import contextmanager
from heapq import heappop, heappush
from threading import Condition
from time import monotonic, process_time, sleep, thread_time

SHORT_SECONDS = 0.1  # of its own thread's time, after which a job is long
TURN_SECONDS = 0.04
PATIENCE_SECONDS = 0.25  # the longest that a turn waits for a lull
LULL_SECONDS = 0.004


def _others_time() -> float:
    return process_time() - thread_time()


def _lull() -> bool:
    before = _others_time()
    sleep(LULL_SECONDS)
    return _others_time() - before < LULL_SECONDS / 4


class Turns:
    """Jobs run one at a time, a slice each, and the one of the lowest rank goes next.

    Each running thread slows all the others, since they share the interpreter. A slice ends by the clock, so a job
    that finishes or is dropped holds nobody up.
    """

    def __init__(self) -> None:
        self._waiting: list[float] = []
        self._free_at, self._changed = 0.0, Condition()

    def _hold(self, seconds: float) -> None:
        with self._changed:
            self._free_at = monotonic() + seconds
            self._changed.notify_all()

    def wait(self, rank: float, patience: float = 0.0) -> None:
        """Returns at this job's turn, once the server is quiet or its patience is spent."""
        with self._changed:
            heappush(self._waiting, rank)
            while (left := self._free_at - monotonic()) > 0 or self._waiting[0] < rank:
                self._changed.wait(left if left > 0 else None)
            heappop(self._waiting)
            self._hold(patience + TURN_SECONDS)
        if patience:
            end = monotonic() + patience
            while monotonic() < end and not _lull():
                pass
            self._hold(TURN_SECONDS)

    @contextmanager
    def in_order(self) -> Iterator[None]:
        """First come, first served: of a crowd that ran all at once, everyone would finish last."""
        self.wait(monotonic())
        mine = self._free_at
        try:
            yield
        finally:
            if self._free_at == mine:
                self._hold(0)


class Job:
    """One thread's work, which calls `pause` between its steps. Once long, it ranks by the time that it has had."""

    def __init__(self, turns: Turns) -> None:
        self._turns, self._begun = turns, thread_time()
        self._ends, self._others = 0.0, _others_time()

    def pause(self) -> None:
        if monotonic() < self._ends:
            return
        if (used := thread_time() - self._begun) > SHORT_SECONDS:
            crowded = _others_time() - self._others > TURN_SECONDS / 10
            self._turns.wait(used, crowded * min(used / 2, PATIENCE_SECONDS))
        self._ends, self._others = monotonic() + TURN_SECONDS, _others_time()
