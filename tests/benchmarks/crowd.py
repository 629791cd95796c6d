"""A class on one server: viewers who each change the learning rate every five seconds."""

import asyncio
import random

import numpy as np

from tests.benchmarks.common import print_table, serve_baseline
from tests.benchmarks.wire import Wire
from tests.browser.app import serve

EVERY, CHANGES = 5, 12


async def ours(wire):
    return await wire.gesture(name="rate", value=10 ** random.uniform(-1, 0.7))


async def usual(wire):
    return await wire.slide(round(random.uniform(-1, 0.7), 3))


async def viewer(url, page, change):
    """The seconds that each change took. A viewer keeps to their own clock, however slow the last answer was."""
    await asyncio.sleep(random.uniform(0, EVERY))
    times, clock = [], asyncio.get_running_loop().time
    async with Wire(url) as wire:
        start = clock()
        await wire.open(page)
        try:
            for turn in range(1, CHANGES + 1):
                await asyncio.sleep(start + EVERY * turn - clock())
                times.append(await change(wire))
        except TimeoutError:
            pass
        assert not wire.faults, wire.faults
    return times


async def crowd(url, page, change, count):
    async with Wire(url) as wire:
        await wire.open(page)
    times = 1000 * np.concatenate(await asyncio.gather(*(viewer(url, page, change) for _ in range(count))))
    return (
        count,
        f"{len(times)} of {count * CHANGES}",
        *(f"{ms:.0f}" for ms in np.percentile(times, [50, 95])),
    )


async def together(url, count):
    """Everyone opens one new, heavy link at the same moment."""
    link = {"samples": 5000, "steps": 2000, "rate": 0.01, "seed": random.randrange(10**6)}

    async def arrive():
        async with Wire(url) as wire:
            return 1000 * await wire.open("Descent", **link)

    times = await asyncio.gather(*(arrive() for _ in range(count)))
    return count, f"{len(times)} of {count}", *(f"{ms:.0f}" for ms in np.percentile(times, [50, 95]))


def main():
    def rows():
        with serve_baseline() as server:
            yield "baseline", *asyncio.run(crowd(server.url, "", usual, 30))
        with serve() as server:
            yield "Descent", *asyncio.run(crowd(server.url, "Descent", ours, 100))
            yield "GD vs Newton", *asyncio.run(crowd(server.url, "GD_vs_Newton", ours, 100))
            for count in (1, 100):
                yield (
                    "one new link (5,000 points, 2,000 steps), opened together",
                    *asyncio.run(together(server.url, count)),
                )

    print_table(["page", "viewers", "answered", "median, ms", "p95, ms"], rows())
