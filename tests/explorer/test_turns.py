from threading import Thread
from time import sleep

from lr_explorer import turns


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
    while len(queue._waiting) < 4:
        sleep(0.001)
    for count in range(4):
        assert len(order) == count
        clock[0] += 1
        while len(order) == count:
            sleep(0.001)
    assert order == [0.1, 3.0, 3.0, 9.0]
