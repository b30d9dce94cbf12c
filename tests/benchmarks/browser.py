"""A GM's board with a field and ten Deadly fighters, in a slow phone's browser."""

from functools import partial

from playwright.sync_api import sync_playwright

from tests.benchmarks.requests import fights
from tests.benchmarks.versions import in_turns
from tests.browser.weighing import bytes_transferred
from tests.programs import find_chromium

SLOWDOWN = 4
TAPS = 6
# The message arrives once the frame that shows the new board has been painted.
TAP = """() => new Promise((done) => {
  const seq = () => document.querySelector("#live > *").dataset.seq;
  const [before, started, { port1, port2 }] = [seq(), performance.now(), new MessageChannel()];
  port1.onmessage = () => done(performance.now() - started);
  const painted = () => seq() !== before && requestAnimationFrame(() => port2.postMessage(0));
  document.body.addEventListener("live:updated", painted);
  document.querySelector("[data-key=a]").click();
})"""


def board(versions):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(playwright))
        for system, tables in fights(versions):
            yield f"{system}: first load", "kB", in_turns(tables, partial(_load, browser), 1)
            yield f"{system}: tap to paint", "ms", in_turns(tables, partial(_taps, browser), 5)


def _phone(browser, table):
    page = browser.new_page(viewport={"width": 360, "height": 740})
    cookies = table.gm.cookies.items()
    page.context.add_cookies([{"name": k, "value": v, "url": table.url} for k, v in cookies])
    return page


def _load(browser, table):
    with _phone(browser, table) as page:
        yield bytes_transferred(page, table.url + table.boards["Field"]) / 1000


def _taps(browser, table):
    board = table.boards["Field"]
    first = table.gm.seq(board)
    with _phone(browser, table) as page:
        page.context.new_cdp_session(page).send(
            "Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN}
        )
        page.goto(table.url + board)
        page.wait_for_selector("#live[data-connected]")
        for _ in range(TAPS):
            page.wait_for_timeout(400)
            yield page.evaluate(TAP)
    table.gm.undo_to(board, first)
