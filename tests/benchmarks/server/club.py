"""An evening at a club: many tables play at once, and everyone watches their board."""

import asyncio
import time
from itertools import cycle, islice, product
from random import Random
from statistics import median, quantiles
from urllib.parse import urlsplit

import psutil

from characters.models import Character
from combat.rules.placing import LayOut
from combat.rules.staging import Begin
from megazoria.demo import CAMPAIGNS
from megazoria.demo.builder import enlist
from tests.benchmarks.report import Row
from tests.benchmarks.server.client import Client, Refused, cookie_of
from tests.benchmarks.server.data import Club, bleeding
from tests.benchmarks.server.field import PLACES
from tests.site.visitor import seq_in

PLAYERS = 9
ACTIONS = 12
PAUSE_SECONDS = 5


class Table:
    """A GM and nine players, each of whom sees a different board. One foe is hidden.

    A table that uses `everything` has a field, and its foes are Deadly and bleed.
    """

    def __init__(self, server, demo_slug, everything):
        club = Club(demo_slug)
        party = [club.seat_player() for _ in range(PLAYERS)]
        *foes, lurker = club.cast(
            PLAYERS, Character.Kind.TEMPLATE, "deadly" if everything else "plain"
        )
        fight = club.fight(
            enlist(*party, side=0),
            enlist(*foes, side=1),
            enlist(lurker, side=1, hidden=True),
            Begin(),
        )
        if everything:
            fight = club.play(fight, LayOut(2), *PLACES, *bleeding(fight, side=1))
        self.address = urlsplit(server.url)
        self.board, self.first = fight.encounter.get_absolute_url(), fight.seq
        self.gm = Client(server, club.gm)
        self.cookies = [cookie_of(user) for user in (club.gm, *(each.owner for each in party))]
        self.posted = {}
        self.arrivals = [{} for _ in self.cookies]

    async def watch(self, cookie, arrivals):
        host, port = self.address.hostname, self.address.port
        reader, writer = await asyncio.open_connection(host, port, limit=2**22)
        request = f"GET {self.board}events/ HTTP/1.1\r\nHost: {host}\r\nCookie: {cookie}\r\n\r\n"
        writer.write(request.encode())
        try:
            while True:
                frame = await reader.readuntil(b"\n\n")
                arrivals.setdefault(seq_in(frame.decode()), time.perf_counter())
        finally:
            writer.close()

    async def play(self, start, chance):
        """Tables keep no common beat, so some of their actions land together."""
        start += chance.uniform(0, PAUSE_SECONDS)
        for step in range(ACTIONS):
            due = start + step * PAUSE_SECONDS + chance.uniform(0, 1)
            await asyncio.sleep(due - time.perf_counter())
            await asyncio.to_thread(self.act, self.first + step)

    def act(self, seq):
        self.posted[seq + 1] = time.perf_counter()
        self.gm.reconnect()
        try:
            self.gm.act(self.board, seq)
        except Refused:
            self.posted[seq + 1] = time.perf_counter()
            self.gm.act(self.board, seq, "undo")

    def delays(self):
        """Milliseconds from each action to each viewer who got that very update."""
        # A player's `seq` skips the secret entries with which the fight was set up.
        return [
            (arrivals[theirs] - posted) * 1000
            for seq, posted in self.posted.items()
            for arrivals in self.arrivals
            if (theirs := seq - self.first + min(arrivals)) in arrivals
        ]


def processor_seconds(process):
    return sum(sum(each.cpu_times()[:2]) for each in (process, *process.children(recursive=True)))


async def run(tables, process):
    """Returns the server's peak memory in MB, and the share of a core that play took."""
    viewers = [
        asyncio.create_task(table.watch(*seat))
        for table in tables
        for seat in zip(table.cookies, table.arrivals, strict=True)
    ]
    async with asyncio.timeout(60):
        while not all(all(table.arrivals) for table in tables):
            await asyncio.sleep(0.1)
    now, idle = time.perf_counter(), processor_seconds(process)
    play = asyncio.gather(*(each.play(now, Random(seed)) for seed, each in enumerate(tables)))
    peak = 0
    while not play.done():
        await asyncio.sleep(1)
        family = process, *process.children(recursive=True)
        peak = max(peak, sum(each.memory_info().rss for each in family))
    await play
    load = (processor_seconds(process) - idle) / (ACTIONS * PAUSE_SECONDS)
    await asyncio.sleep(2)
    for viewer in viewers:
        viewer.cancel()
    return peak / 1e6, load


def evening(site):
    yield from measure(site, 30, workers=1, p95_ms=50, most_megabytes=250)


def convention(site):
    yield from measure(site, 100, workers=2, p95_ms=150)


def measure(site, size, workers, p95_ms, most_megabytes=None):
    with site.serve("--workers", workers) as server:
        kinds = cycle(product(CAMPAIGNS, (False, True)))
        tables = [Table(server, *kind) for kind in islice(kinds, size)]
        megabytes, load = asyncio.run(run(tables, psutil.Process(server.process.pid)))
    delays = [delay for table in tables for delay in table.delays()]
    due, p95 = size * (PLAYERS + 1) * ACTIONS, quantiles(delays, n=20)[-1]
    work = f"{size} tables, {size * (PLAYERS + 1)} viewers"
    yield Row(f"{work}: updates", "none lost", f"{len(delays)} of {due}", len(delays) == due)
    measured = f"{p95:.0f} ms; median {median(delays):.0f} ms; {load:.0%} of a core"
    yield Row(f"{work}: action to viewer", f"{p95_ms} ms at p95", measured, p95 <= p95_ms)
    if most_megabytes:
        target, met = f"under {most_megabytes} MB", megabytes < most_megabytes
        yield Row(f"{work}: memory", target, f"{megabytes:.0f} MB", met)
