"""What a running forecast costs those who are playing meanwhile.

Its process is paused for every other action, so a busy machine slows both sides alike.
"""

import psutil

from megazoria.demo import CAMPAIGNS
from tests.benchmarks.server.client import Client
from tests.benchmarks.server.data import Club
from tests.benchmarks.server.pages import ratio
from tests.waiting import wait_until

FIGHTS = 10
ACTIONS = 6


def play_meanwhile(site):
    for slug in CAMPAIGNS:
        club = Club(slug)
        ten = club.lineup(10)
        pairs = [(club.fight(*ten), club.fight(*ten)) for _ in range(FIGHTS)]
        forecast = club.fight(*club.lineup(100)).encounter.get_absolute_url() + "forecast/"
        quiet, busy = [], []
        with site.serve() as server:
            gm = Client(server, club.gm)
            gm.timed("GET", forecast)
            worker = wait_until(forecast_process)
            for one, other in pairs:
                for step in range(ACTIONS):
                    worker.suspend()
                    quiet.append(gm.act(one.encounter.get_absolute_url(), one.seq + step))
                    worker.resume()
                    busy.append(gm.act(other.encounter.get_absolute_url(), other.seq + step))
            assert "<progress" in gm.timed("GET", forecast)[1]
        work = f"{club.campaign.system}: an action during a forecast"
        yield ratio(work, "without", busy, quiet, 1.5)


def forecast_process():
    started = psutil.Process().children(recursive=True)
    return next((each for each in started if "combat.odds.worker" in each.cmdline()), None)
