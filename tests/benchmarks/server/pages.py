"""One request at a time. What is compared takes turns, so a busy machine slows both sides alike."""

from collections import defaultdict
from contextlib import suppress
from statistics import median

from django.db import connection
from playwright.sync_api import sync_playwright

from megazoria.demo import CAMPAIGNS
from tests.benchmarks.report import Row
from tests.benchmarks.server.client import Client, Refused
from tests.benchmarks.server.data import Club
from tests.browser.test_weight import BUDGET, bytes_transferred
from tests.programs import find_chromium
from tests.site.visitor import Visitor

FIGHTS = 15
ACTIONS = 6
LONG_LOG = 5_000
HUB_LOADS = 100
BARE_VIEWS = {"3d6": 1.8, "megazoria": 2.4}


def ratio(work, target, times, base_times, limit):
    own, base = median(times), median(base_times)
    measured = f"{own:.1f} ms against {base:.1f} ms: {own / base:.2f} ×"
    return Row(work, f"{limit} × {target}", measured, own <= base * limit)


def take_turns(gm, fights, times):
    boards = {name: fight.encounter.get_absolute_url() for name, fight in fights.items()}
    for board in boards.values():
        gm.timed("GET", board)
    for step in range(ACTIONS):
        for name, fight in fights.items():
            times[name].append(gm.act(boards[name], fight.seq + step))
            times["bare"].append(gm.post("/bare/")[0])


def roll_one_by_one(gm, fight, times):
    """In Megazoria, Auto plays a whole phase for everyone. This is one fighter's part of it."""
    board = fight.encounter.get_absolute_url()
    gm.act(board, fight.seq, "act/call")
    for seq, fighter in enumerate(fight.scene.state.fighters, start=fight.seq + 1):
        times["roll"].append(gm.act(board, seq, "act/roll", fighter=fighter.id))
        times["bare"].append(gm.post("/bare/")[0])


def actions(site):
    for slug in CAMPAIGNS:
        club = Club(slug)
        ten, hundred, long = club.lineup(10), club.lineup(100), club.fight()
        times = defaultdict(list)
        with site.serve() as server:
            gm = Client(server, club.gm)
            for _ in range(FIGHTS):
                long = club.restart(long, ten, at_entry=LONG_LOG)
                fights = {"ten": club.fight(*ten), "long": long, "hundred": club.fight(*hundred)}
                gm.reconnect()
                with suppress(Refused):
                    take_turns(gm, fights, times)
                if slug == "demo-megazoria":
                    roll_one_by_one(gm, club.fight(*ten), times)
        action = f"{club.campaign.system}: Auto"
        if times["roll"]:
            yield ratio(
                "megazoria: one roll, 10 fighters", "a bare view", times["roll"], times["bare"], 3
            )
        limit = BARE_VIEWS[club.campaign.system]
        yield ratio(f"{action}, 10 fighters", "a bare view", times["ten"], times["bare"], limit)
        yield ratio(f"{action} at entry 5,000", "at entry 10", times["long"], times["ten"], 1.2)
        yield ratio(f"{action}, 100 fighters", "with 10", times["hundred"], times["ten"], 10)


def tactics(site):
    """Everyone is Deadly. A round of 100 is held against a round of ten."""
    for slug in CAMPAIGNS:
        club, times = Club(slug), defaultdict(list)
        ten, hundred = club.lineup(10, tactic="deadly"), club.lineup(100, tactic="deadly")
        with site.serve() as server:
            gm = Client(server, club.gm)
            for _ in range(FIGHTS):
                fights = club.fight(*ten), club.fight(*ten), club.fight(*hundred)
                gm.reconnect()
                with suppress(Refused):
                    take_turns(gm, {"action": fights[0]}, times)
                for name, fight in zip(("ten", "hundred"), fights[1:], strict=True):
                    board = fight.encounter.get_absolute_url()
                    times[name].append(gm.act(board, fight.seq, span="round"))
        system = club.campaign.system
        yield ratio(f"{system}: Auto, 10 Deadly", "a bare view", times["action"], times["bare"], 3)
        yield ratio(f"{system}: a round, 100 Deadly", "of 10", times["hundred"], times["ten"], 10)


def hub(site):
    for slug in CAMPAIGNS:
        clubs = Club(slug), Club(slug)
        players = [club.age(scale) for club, scale in zip(clubs, (1, 10), strict=True)]
        paths = [club.campaign.get_absolute_url() for club in clubs]
        with site.serve() as server:
            for who, users in ("GM", [club.gm for club in clubs]), ("player", players):
                visits = list(zip((Client(server, user) for user in users), paths, strict=True))
                loads = [
                    [client.timed("GET", path)[0] for client, path in visits]
                    for _ in range(HUB_LOADS)
                ]
                few, many = zip(*loads, strict=True)
                work = f"{connection.vendor}, {clubs[0].campaign.system}: a {who}'s hub"
                yield ratio(work, "with a tenth", many, few, 2)


def weight(site):
    with site.serve() as server, Visitor(server.url) as gm, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(playwright))
        gm.sign_in()
        cookies = [
            {"name": name, "value": gm.cookies[name], "url": server.url} for name in gm.cookies
        ]
        sizes = {}
        for slug in CAMPAIGNS:
            page = browser.new_page()
            page.context.add_cookies(cookies)
            sizes[slug] = bytes_transferred(page, server.url + gm.find_board(slug))
    for slug, size in sizes.items():
        yield Row(f"{slug}: first load", "under 150 kB", f"{size / 1000:.0f} kB", size < BUDGET)
