"""How long the import of a large campaign holds up a table that is playing."""

from concurrent.futures import ThreadPoolExecutor

from megazoria.demo import CAMPAIGNS
from tests.benchmarks.report import Row
from tests.benchmarks.server.client import Client
from tests.benchmarks.server.data import Club

ENTRIES = 1_000


def play_meanwhile(site):
    large, other = Club("demo-megazoria"), Club(next(iter(CAMPAIGNS)))
    large.restart(large.fight(), large.lineup(100), at_entry=ENTRIES)
    fight = other.play_on(other.fight(*other.lineup(10)), 1)
    board, file = fight.encounter.get_absolute_url(), site.folder.parent / "large.megazoria"
    site.run("export_campaign", large.campaign.slug, file)
    with site.serve() as server, ThreadPoolExecutor() as pool:
        gm, times = Client(server, other.gm), []
        gm.timed("GET", board)
        importing = pool.submit(site.run, "import_campaign", file, "--gm", large.gm.username)
        while not importing.done():
            action = "redo" if len(times) % 2 else "undo"
            times.append(gm.act(board, fight.seq + len(times), action))
        importing.result()
    measured = f"{max(times):.0f} ms at worst, of {len(times)}"
    yield Row("An action during an import", "1 s", measured, max(times) <= 1000)
