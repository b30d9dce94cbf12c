"""An evening at a club: many tables play at once, and everyone watches their board."""

import asyncio
import time
from random import Random
from statistics import median, quantiles
from urllib.parse import urlsplit

import psutil

from characters.models import Character
from combat.rules.staging import Begin
from megazoria.demo import CAMPAIGNS
from megazoria.demo.builder import enlist
from tests.benchmarks.report import Row
from tests.benchmarks.server.client import Client, Refused, cookie_of
from tests.benchmarks.server.data import Club
from tests.site.visitor import seq_in

TABLES = 30
PLAYERS = 9
ACTIONS = 12
PAUSE_SECONDS = 5


class Table:
    """A GM and nine players, each of whom sees a different board. One foe is hidden."""

    def __init__(self, server, demo_slug):
        club = Club(demo_slug)
        party = [club.seat_player() for _ in range(PLAYERS)]
        *foes, lurker = club.cast(PLAYERS, Character.Kind.TEMPLATE)
        fight = club.fight(
            enlist(*party, side=0),
            enlist(*foes, side=1),
            enlist(lurker, side=1, hidden=True),
            Begin(),
        )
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
        return [
            (arrivals[seq] - posted) * 1000
            for seq, posted in self.posted.items()
            for arrivals in self.arrivals
            if seq in arrivals
        ]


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
    now, idle = time.perf_counter(), sum(process.cpu_times()[:2])
    play = asyncio.gather(*(each.play(now, Random(seed)) for seed, each in enumerate(tables)))
    peak = 0
    while not play.done():
        await asyncio.sleep(1)
        family = process, *process.children(recursive=True)
        peak = max(peak, sum(each.memory_info().rss for each in family))
    await play
    load = (sum(process.cpu_times()[:2]) - idle) / (ACTIONS * PAUSE_SECONDS)
    await asyncio.sleep(2)
    for viewer in viewers:
        viewer.cancel()
    return peak / 1e6, load


def evening(site):
    slugs = list(CAMPAIGNS)
    with site.serve() as server:
        tables = [Table(server, slugs[number % len(slugs)]) for number in range(TABLES)]
        megabytes, load = asyncio.run(run(tables, psutil.Process(server.process.pid)))
    delays = [delay for table in tables for delay in table.delays()]
    due, p95 = TABLES * (PLAYERS + 1) * ACTIONS, quantiles(delays, n=20)[-1]
    work = f"{TABLES} tables, {TABLES * (PLAYERS + 1)} viewers"
    yield Row(f"{work}: updates", "none lost", f"{len(delays)} of {due}", len(delays) == due)
    measured = f"{p95:.0f} ms; median {median(delays):.0f} ms; {load:.0%} of a core"
    yield Row(f"{work}: action to viewer", "100 ms at p95", measured, p95 <= 100)
    yield Row(f"{work}: memory", "under 250 MB", f"{megabytes:.0f} MB", megabytes < 250)
