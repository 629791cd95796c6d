from threading import Thread
from time import sleep
from unittest.mock import Mock

import pytest

from lr_explorer import turns


def wait_until(condition):
    for _ in range(30_000):
        if condition():
            return
        sleep(0.001)
    pytest.fail("The threads did not get there.")


def test_the_job_that_has_had_least_time_goes_first(monkeypatch):
    """The clock stands still until the test moves it, so the order owes nothing to the machine's speed."""
    clock, order, queue = [0.0], [], turns.Turns()
    monkeypatch.setattr(turns, "monotonic", lambda: clock[0])
    queue.wait(0)

    def job(used):
        queue.wait(used)
        order.append(used)

    for used in (9.0, 0.1, 3.0, 3.0):
        Thread(target=job, args=(used,), daemon=True).start()
    wait_until(lambda: len(queue._waiting) == 4)
    for count in range(4):
        assert len(order) == count
        clock[0] += 1
        wait_until(lambda count=count: len(order) > count)
    assert order == [0.1, 3.0, 3.0, 9.0]


@pytest.mark.parametrize(("busy_looks", "looks"), [(0, 1), (3, 4), (1000, 10)])
def test_a_turn_waits_for_a_lull_but_not_for_ever(monkeypatch, busy_looks, looks):
    seen = []
    monkeypatch.setattr(turns, "monotonic", lambda: len(seen))
    monkeypatch.setattr(turns, "_lull", lambda: seen.append(1) or len(seen) > busy_looks)
    turns.Turns().wait(1.0, patience=10)
    assert len(seen) == looks


@pytest.mark.parametrize(("used", "queues"), [(0.09, False), (0.11, True)])
def test_only_a_long_job_queues(monkeypatch, used, queues):
    queue = Mock()
    monkeypatch.setattr(turns, "thread_time", lambda: 0.0)
    job = turns.Job(queue)
    monkeypatch.setattr(turns, "thread_time", lambda: used)
    job.pause()
    assert queue.wait.called == queues


def test_a_job_that_ends_early_or_fails_hands_its_slice_on(monkeypatch):
    """With the clock stopped, a slice that was kept would never end."""
    monkeypatch.setattr(turns, "monotonic", lambda: 5.0)
    queue = turns.Turns()
    with pytest.raises(ZeroDivisionError), queue.in_order():
        _ = 1 / 0
    following = Thread(target=queue.wait, args=(0,), daemon=True)
    following.start()
    following.join(30)
    assert not following.is_alive()
