"""From a tap on Auto to the new board on screen, on a slow phone's processor."""

from statistics import median

from playwright.sync_api import sync_playwright

from combat.rules.placing import LayOut
from megazoria.demo import CAMPAIGNS
from tests.benchmarks.report import Row
from tests.benchmarks.server.client import signed_in_page
from tests.benchmarks.server.data import Club
from tests.benchmarks.server.field import PLACES
from tests.benchmarks.server.pages import ACTIONS
from tests.programs import find_chromium

FIGHTS = 5
SLOWDOWN = 4
# The message arrives once the frame that shows the new board has been painted.
TAP = """() => new Promise((done) => {
  const seq = () => document.querySelector("#live > *").dataset.seq;
  const [before, started, { port1, port2 }] = [seq(), performance.now(), new MessageChannel()];
  port1.onmessage = () => done(performance.now() - started);
  const painted = () => seq() !== before && requestAnimationFrame(() => port2.postMessage(0));
  document.body.addEventListener("live:updated", painted);
  document.querySelector("[data-key=a]").click();
})"""


def taps(site):
    for slug in CAMPAIGNS:
        club, times = Club(slug), []
        ten = club.lineup(10, tactic="deadly")
        fights = [club.fight(*ten, LayOut(2), *PLACES) for _ in range(FIGHTS)]
        open_page = signed_in_page(club.gm)
        with site.serve() as server, sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=find_chromium(playwright))
            page = open_page(browser, server, 360, 740)
            devtools = page.context.new_cdp_session(page)
            devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
            for fight in fights:
                page.goto(server.url + fight.encounter.get_absolute_url())
                page.wait_for_selector("#live[data-connected]")
                for _ in range(ACTIONS):
                    page.wait_for_timeout(400)
                    times.append(page.evaluate(TAP))
        took = median(times)
        yield Row(f"{club.campaign.system}: tap to board", "100 ms", f"{took:.0f} ms", took <= 100)
