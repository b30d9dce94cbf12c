"""Forecasts of the ready heroes against ready foes, some of whom shoot, on a field."""

import re
import time
from functools import partial
from statistics import median

import psutil

from tests.benchmarks.requests import _auto, fights
from tests.benchmarks.versions import in_turns

FOES = {
    "3d6": {"soldier": 3, "duellist": 2, "wolf": 2},
    "megazoria": {"outlaw": 3, "mercenary": 2, "archer": 2},
}
# As many as version 1.1.0 plays, whatever it is asked for.
FIGHTS = {"3d6": 10_000, "megazoria": 1_000}
TIMES = 3
# Each ambush is at another distance, so that no answer is known beforehand.
PREPARE = """
import msgspec
from characters.models import Campaign
from combat.operations import play, prepare
from combat.rules.orders import Recruit
from combat.rules.placing import LayOut
from combat.systems import SYSTEMS

campaign = next(each for each in Campaign.objects.all() if each.get_absolute_url() == {hub!r})
cast = SYSTEMS[{system!r}].cast.characters()
heroes = [key for key, each in cast.items() if each.is_hero]
rows = [(heroes, 1), *(([key], copies) for key, copies in {foes!r}.items())]
orders = [dict(type="recruit", ready=keys, quick=None, party_side=0, copies=n) for keys, n in rows]
for apart in range(18, 18 + {count}):
    fight = prepare(campaign, "GM", "Ambush", ("Party", "Foes"))
    for action in *(msgspec.convert(each, Recruit) for each in orders), LayOut(apart):
        fight = play(fight, fight.seq, "GM", action)
    print("AMBUSH", fight.encounter.get_absolute_url())
"""


def forecasts(versions):
    for system, tables in fights(versions):
        for version, table in zip(versions, tables, strict=True):
            asked = {"hub": table.hub, "system": system, "foes": FOES[system], "count": 3 * TIMES}
            output = version.site.python(f"exec({PREPARE.format(**asked)!r}, {{}})")
            table.ambushes = re.findall(r"AMBUSH (\S+)", output)
            table.server, table.peak = psutil.Process(version.server.process.pid), 0
        count = FIGHTS[system]
        whole = in_turns(tables, partial(_whole, count), TIMES)
        yield f"{system}: a forecast of {count:,} fights", "ms", whole
        yield f"{system}: until it is within 5 points", "ms", in_turns(tables, _within_five, TIMES)
        delays = in_turns(tables, partial(_delay, count), TIMES)
        yield f"{system}: Auto meanwhile, against Auto at rest", "times", delays
        yield f"{system}: the server and its workers", "MB", [table.peak / 1e6 for table in tables]


def _asking(table, query, pause=0.2):
    """Ask for the next ambush's forecast, and yield each answer but the last."""
    path = f"{table.ambushes.pop()}forecast/{query}"
    while re.search('<progress|"done": false', answer := table.gm.get(path)[1]):
        processes = table.server, *table.server.children(recursive=True)
        table.peak = max(table.peak, sum(map(_resident, processes)))
        yield answer
        time.sleep(pause)


def _resident(process):
    try:
        return process.memory_info().rss
    except psutil.NoSuchProcess:
        return 0


def _whole(count, table):
    started = time.perf_counter()
    list(_asking(table, f"?format=json&fights={count}"))
    yield (time.perf_counter() - started) * 1000


def _within_five(table):
    started, answers = time.perf_counter(), _asking(table, "")
    for page in answers:
        if max(map(float, re.findall(r"± ([\d.]+)%", page)), default=100) <= 5:
            break
    yield (time.perf_counter() - started) * 1000
    list(answers)


def _delay(count, table):
    at_rest = [ms for _ in range(5) for ms in _auto("Ten", 6, table)]
    answers = _asking(table, f"?format=json&fights={count}", pause=0)
    yield median([ms for _ in answers for ms in _auto("Ten", 6, table)]) / median(at_rest)
