"""Viewers coming and going (SOAK_VIEWERS=100, SOAK_MINUTES=20), under the limits that docs/hosting.md recommends."""

import asyncio
import io
import os
import random
import re
from contextlib import suppress
from time import monotonic
from urllib.parse import parse_qsl

import numpy as np
import psutil

from lr_core.datasets import correlated
from tests.benchmarks.common import print_table
from tests.benchmarks.crowd import EVERY, ours
from tests.benchmarks.wire import Wire
from tests.browser.app import ROOT, serve

MINUTES = float(os.environ.get("SOAK_MINUTES", 20))
VIEWERS = int(os.environ.get("SOAK_VIEWERS", 100))
OF_EACH = max(1, VIEWERS // 20)
ROLES = ["plain"] * (VIEWERS - 2 * OF_EACH) + ["heavy"] * OF_EACH + ["upload"] * OF_EACH
PAGES = ["Descent", "GD_vs_Newton", "Decision_Boundary", "Computation_Graph"]
HOST = dict(
    re.findall(r"^export (\w+)=(\d+)$", (ROOT / "docs" / "hosting.md").read_text("utf-8"), re.MULTILINE)
)
STEPS = HOST["LR_EXPLORER_MAX_STEPS"]


def largest_table():
    """Just under the limit in bytes."""
    file = io.BytesIO()
    np.savetxt(file, np.column_stack(correlated(int(HOST["LR_EXPLORER_MAX_ROWS"]), 30)), "%.4g", ",")
    return file.getvalue()[: int(HOST["LR_EXPLORER_MAX_MEGABYTES"]) * 2**20 - 1000].rpartition(b"\n")[0]


async def visit(wire, role, table):
    page = random.choice(PAGES)
    if role == "upload":
        await wire.open("Data")
        await wire.upload(table.split(b"\n", random.randrange(1, 500))[-1])  # no two uploads are the same
        await wire.open(page, **dict(parse_qsl(wire.query)), steps=STEPS)
    elif role == "heavy":
        look = {
            "method": random.choice(["gd", "sgd", "minibatch", "momentum", "adam"]),
            "view": random.choice(["contour", "3d"]),
        }
        await wire.open(
            page, data="moons", samples=10_000, degree=6, steps=STEPS, seed=random.randrange(10**6), **look
        )
    else:
        await wire.open(page, data=random.choice(["overlapping", "penguins", "iris", "cancer", "moons"]))


async def seat(url, role, table, end, log):
    """One viewer after another, each for up to two minutes."""
    await asyncio.sleep(random.uniform(0, 30))
    while monotonic() < end:
        wire = Wire(url)
        try:
            async with wire:
                await visit(wire, role, table)
                await wire.fetch_plotly()
                for _ in range(random.randint(4, 20)):
                    if monotonic() < end:
                        await asyncio.sleep(EVERY)
                        log[role].append(await ours(wire))
        except Exception as error:
            wire.faults.append(repr(error))
        log["visits"].append(role)
        log["faults"] += wire.faults


async def soak(server, log):
    table, end, process = largest_table(), monotonic() + 60 * MINUTES, psutil.Process(server.pid)
    seats = asyncio.gather(*(seat(server.url, role, table, end, log) for role in ROLES))
    while not seats.done():
        if monotonic() < end:
            log["memory"].append(process.memory_info().rss / 1e6)
        with suppress(TimeoutError):
            await asyncio.wait_for(asyncio.shield(seats), 0.25)
    return len(table)


def milliseconds(times):
    """The median, p95 and slowest. On a saturated server, a kind of viewer may never have been answered."""
    return np.percentile(1000 * np.array(times), [50, 95, 100]).round().astype(int) if times else ["none"] * 3


def main():
    log = {name: [] for name in (*ROLES, "visits", "faults", "memory")}
    with serve(env=HOST) as server:
        size = asyncio.run(soak(server, log))
    print(
        f"\n{MINUTES:g} minutes, uploads of {size / 1e6:.1f} MB, {len(log['faults'])} errors",
        *set(log["faults"]),
        sep="\n",
    )
    rows = (
        (
            role,
            ROLES.count(role),
            log["visits"].count(role),
            len(log[role]),
            *milliseconds(log[role]),
        )
        for role in dict.fromkeys(ROLES)
    )
    print_table(["viewers", "at once", "visits", "changes", "median, ms", "p95, ms", "slowest, ms"], rows)
    quarters = zip(np.array_split(log["memory"], 4), np.array_split(log["plain"], 4), strict=True)
    print_table(
        ["quarter", "median memory, MB", "peak, MB", "plain viewers' p95, ms"],
        (
            (i + 1, round(np.median(q)), round(q.max()), round(1000 * np.percentile(times, 95)))
            for i, (q, times) in enumerate(quarters)
        ),
    )
