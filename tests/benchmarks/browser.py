"""The board with a field and ten Deadly fighters, in a slow phone's browser."""

from contextlib import contextmanager
from functools import partial

from playwright.sync_api import sync_playwright

from tests.benchmarks.requests import fights
from tests.benchmarks.versions import in_turns
from tests.browser.weighing import bytes_transferred
from tests.programs import find_chromium

SLOWDOWN = 4
TAPS = 4
PAUSE_MS = 500
# The message arrives once the frame that shows the new board has been painted.
TAP = """(key) => new Promise((done) => {
  const seq = () => document.querySelector("#live > *").dataset.seq;
  const [before, started, { port1, port2 }] = [seq(), performance.now(), new MessageChannel()];
  port1.onmessage = () => done(performance.now() - started);
  const painted = () => seq() !== before && requestAnimationFrame(() => port2.postMessage(0));
  document.body.addEventListener("live:updated", painted);
  document.querySelector(`[data-key=${key}]`).click();
})"""


def board(versions):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(playwright))
        for system, tables in fights(versions):
            yield f"{system}: first load", "kB", in_turns(tables, partial(_load, browser), 1)
            taps = in_turns(tables, partial(_gms_taps, browser), 5)
            yield f"{system}: the GM's tap to paint", "ms", taps
            seated = [version.tables(f"table-{system}")[0] for version in versions]
            taps = in_turns(seated, partial(_players_taps, browser), 5)
            yield f"{system}: a player's tap to paint", "ms", taps


def _phone(browser, table, client):
    page = browser.new_page(viewport={"width": 360, "height": 740})
    cookies = client.cookies.items()
    page.context.add_cookies([{"name": k, "value": v, "url": table.url} for k, v in cookies])
    return page


def _load(browser, table):
    with _phone(browser, table, table.gm) as page:
        yield bytes_transferred(page, table.url + table.boards["Field"]) / 1000


@contextmanager
def _slow_board(browser, table, board, client):
    with _phone(browser, table, client) as page:
        slowing = page.context.new_cdp_session(page)
        slowing.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        page.goto(table.url + board)
        page.wait_for_selector("#live[data-connected]")
        yield page


def _gms_taps(browser, table):
    board = table.boards["Field"]
    first = table.gm.seq(board)
    with _slow_board(browser, table, board, table.gm) as page:
        for _ in range(TAPS):
            page.wait_for_timeout(PAUSE_MS)
            yield page.evaluate(TAP, "a")
    table.gm.undo_to(board, first)


def _players_taps(browser, table):
    """The main button of the first player who has one, a few times. The GM undoes each."""
    board = table.boards["Table"]
    while not (due := [e for e in table.players if 'data-key="f"' in e.get(board)[1]]):
        table.gm.act(board, table.gm.seq(board))
    with _slow_board(browser, table, board, due[0]) as page:
        for _ in range(TAPS):
            page.wait_for_selector(f'#board[data-seq="{due[0].seq(board)}"]')
            page.wait_for_timeout(PAUSE_MS)
            yield page.evaluate(TAP, "f")
            table.gm.act(board, table.gm.seq(board), "undo")
