"""What a field costs: a move, any other action, the first load, and dragging in a crowd."""

import gzip
from collections import defaultdict
from contextlib import suppress

from django.conf import settings
from playwright.sync_api import sync_playwright

from combat.rules.cover import Cover
from combat.rules.field import Place, Point
from combat.rules.placing import LayOut, SetPlace
from megazoria.demo import CAMPAIGNS
from tests.benchmarks.report import Row
from tests.benchmarks.server.client import Client, Refused, signed_in_page
from tests.benchmarks.server.data import Club
from tests.benchmarks.server.pages import FIGHTS, ratio, take_turns
from tests.browser.test_weight import bytes_transferred
from tests.programs import find_chromium

PLACES = [SetPlace(Place(f"Wall {n}", Point(n * 5, 9), 3, 2, cover=Cover.GOOD)) for n in range(3)]
# One pointer move in every frame, for three seconds. It gives the frames in a second.
DRAG = """async () => {
  const token = document.querySelector(".token .disc"), { x, y } = token.getBoundingClientRect();
  const send = (kind, step) => token.dispatchEvent(new PointerEvent(kind, {
    bubbles: true, pointerId: 1, clientX: x + 40 + 40 * Math.sin(step / 9), clientY: y + step % 30,
  }));
  send("pointerdown", 0);
  const started = performance.now();
  let frames = 0;
  while (performance.now() - started < 3000) {
    send("pointermove", ++frames);
    await new Promise(requestAnimationFrame);
  }
  const dragged = document.querySelector(".ruler text").textContent;
  return dragged ? frames / ((performance.now() - started) / 1000) : 0;
}"""


def moves(site):
    for slug in CAMPAIGNS:
        club, times = Club(slug), defaultdict(list)
        ten = club.lineup(10)
        with site.serve() as server:
            gm = Client(server, club.gm)
            for _ in range(FIGHTS):
                # Near enough to strike, so that both fights do the same work besides the field.
                fights = {"plain": club.fight(*ten), "field": club.fight(*ten, LayOut(2), *PLACES)}
                moved = club.fight(*ten, LayOut(20), *PLACES)
                gm.reconnect()
                with suppress(Refused):
                    take_turns(gm, fights, times)
                board = moved.encounter.get_absolute_url()
                gm.timed("GET", board)
                for step, fighter in enumerate(moved.scene.state.fighters[:6]):
                    to = {"fighter": fighter.id, "x": step, "y": 1}
                    times["move"].append(gm.act(board, moved.seq + step, "move", **to))
                    times["beside"].append(gm.post("/bare/")[0])
        system = club.campaign.system
        yield ratio(f"{system}: a move", "a bare view", times["move"], times["beside"], 2.5)
        yield ratio(f"{system}: Auto on a field", "without", times["field"], times["plain"], 1.25)


def dragging(site):
    for slug in CAMPAIGNS:
        club = Club(slug)
        ten = club.lineup(10)
        fights = club.fight(*ten), club.fight(*ten, LayOut(20), *PLACES)
        crowd = club.fight(*club.lineup(100), LayOut(20), *PLACES)
        open_page = signed_in_page(club.gm)
        with site.serve() as server, sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=find_chromium(playwright))
            sizes = []
            for fight in *fights, crowd:
                page = open_page(browser, server, 1366, 768)
                sizes.append(
                    bytes_transferred(page, server.url + fight.encounter.get_absolute_url())
                )
            rate = page.evaluate(DRAG)
        added = (sizes[1] - sizes[0] + own_files()) / 1000
        system = club.campaign.system
        yield Row(f"{system}: a field's first load", "25 kB more", f"{added:.1f} kB", added <= 25)
        yield Row(f"{system}: dragging among 100", "50 frames a second", f"{rate:.0f}", rate >= 50)


def own_files():
    """The gzipped size of the field's script and style, which every board loads."""
    static = settings.ASSETS_DIR / "static"
    patterns = "js/field.js", "js/field_*.js", "js/plan.js", "css/field.css"
    files = [file for pattern in patterns for file in static.glob(pattern)]
    return sum(len(gzip.compress(file.read_bytes())) for file in files)
