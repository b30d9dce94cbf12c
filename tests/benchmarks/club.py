"""An evening at a club: 30 tables play at once, and everyone watches their board."""

import asyncio
import time
from random import Random
from statistics import median, quantiles

from tests.benchmarks.versions import SYSTEMS
from tests.site.visitor import seq_in

TABLES = 30
TURNS = 3
ACTIONS = 4
PAUSE_SECONDS = 5


def evening(versions):
    names = [f"table-{system}" for system in SYSTEMS] * (TABLES // len(SYSTEMS))
    clubs, delays = [version.tables(*names) for version in versions], [[] for _ in versions]
    for _ in range(TURNS):
        for tables, own in zip(clubs, delays, strict=True):
            own += asyncio.run(_play_everywhere(tables))
    yield "300 viewers: action to viewer, median", "ms", [median(own) for own in delays]
    yield "300 viewers: the same, p95", "ms", [quantiles(own, n=20)[-1] for own in delays]


async def _play_everywhere(tables):
    """Return the milliseconds from each action to each viewer. Every update must arrive."""
    arrivals = {viewer: {} for table in tables for viewer in (table.gm, *table.players)}
    watchers = [
        asyncio.create_task(_watch(viewer, table.boards["Table"], arrivals[viewer]))
        for table in tables
        for viewer in (table.gm, *table.players)
    ]
    await _until(lambda: all(arrivals.values()))
    posted = await asyncio.gather(
        *(_play(table, min(arrivals[table.gm]), Random(seed)) for seed, table in enumerate(tables))
    )
    await _until(lambda: all(len(each) > ACTIONS for each in arrivals.values()))
    for watcher in watchers:
        watcher.cancel()
    return [
        (arrived - sent) * 1000
        for table, times in zip(tables, posted, strict=True)
        for viewer in (table.gm, *table.players)
        for sent, arrived in zip(times, [*arrivals[viewer].values()][1:], strict=True)
    ]


async def _until(is_done):
    async with asyncio.timeout(60):
        while not is_done():
            await asyncio.sleep(0.1)


async def _watch(viewer, board, arrivals):
    host, port = viewer.address.hostname, viewer.address.port
    reader, writer = await asyncio.open_connection(host, port, limit=2**22)
    headers = f"Host: {host}\r\nCookie: {viewer.cookie}"
    writer.write(f"GET {board}events/?parts HTTP/1.1\r\n{headers}\r\n\r\n".encode())
    try:
        while True:
            frame = await reader.readuntil(b"\n\n")
            if (seq := seq_in(frame.decode())) is not None:
                arrivals.setdefault(seq, time.perf_counter())
    finally:
        writer.close()


async def _play(table, first, chance):
    """Return when each action was sent. Tables keep no common beat, so some land together."""
    board, posted = table.boards["Table"], []
    start = time.perf_counter() + chance.uniform(0, PAUSE_SECONDS)
    for step in range(ACTIONS):
        due = start + step * PAUSE_SECONDS + chance.uniform(0, 1)
        await asyncio.sleep(due - time.perf_counter())
        posted.append(time.perf_counter())
        if await asyncio.to_thread(table.gm.act, board, first + step) is None:
            posted[-1] = time.perf_counter()
            await asyncio.to_thread(table.gm.act, board, first + step, "undo")
    return posted
