"""Races and kills in the shop, in guided creation and in stunts, on a real server."""

import json
import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from itertools import count

import httpx
import pytest

from tests.heroes.making import MARINE
from tests.site.harness import POSTGRES
from tests.site.test_faults import ENTRIES, HALF_ACTIONS
from tests.site.visitor import Visitor, seq_in
from tests.soaking import length

pytestmark = pytest.mark.postgres

HUB = "/campaigns/demo-3d6/"
HERO = f"{HUB}characters/new/hero/"
HTMX = {"HX-Request": "true"}
KNIFE = 20
# It gives a shopper the price of two knives, and prints their address and a fighter's id.
SET_UP = f"""
import json
from characters.models import Campaign
from combat.encounters.fight import Fight
from combat.inventory.goods import COIN, OUTSIDE, Holder, Transfer
from combat.inventory.operations import ledger

campaign = Campaign.objects.get(slug="demo-3d6")
shopper = campaign.characters.create(name="Shopper")
ledger.record(campaign, "gm", [Transfer(COIN, {2 * KNIFE}, OUTSIDE, Holder.of(shopper))])
fight = Fight.load(campaign, campaign.encounters.get(phase="running").pk)
print(json.dumps([shopper.get_absolute_url(), fight.scene.state.current.id]))
"""
# Packs whose money isn't what the ledger says, and new heroes without their kit.
CHECK_THE_BOOKS = """
from django.db.models import Sum
from characters.models import Character

def coins(rows):
    return rows.filter(kind="coin").aggregate(all=Sum("quantity"))["all"] or 0

for each in Character.objects.filter(campaign__slug="demo-3d6"):
    rows = each.campaign.ledger_rows
    due = coins(rows.filter(taker=each)) - coins(rows.filter(giver=each))
    assert coins(each.holdings) == due, each
    if each.name.startswith("Runa"):
        kit = rows.filter(taker=each, entry__kind="kit")
        assert kit.filter(kind="coin").count() == 1, each
        carried = set(each.carried.values_list("item__key", flat=True))
        assert carried and carried <= set(kit.values_list("key", flat=True)), each
"""
HEROES = "SELECT count(*) FROM characters_character WHERE name LIKE 'Runa%'"
PACK = """
    SELECT held.kind, held.quantity FROM combat_holding held
    JOIN characters_character owner ON owner.id = held.character_id WHERE owner.name = 'Shopper'
"""


def set_up(site):
    return json.loads(site.python(SET_UP).splitlines()[-1])


def buy(client, shopper):
    return client.submit(f"{shopper}pack/buy/", HTMX, item=f"knife:{KNIFE}", quantity=1)


def stunt(client, board, seq, fighter):
    ruling = {
        "words": "Kicks up dust",
        "victims": fighter,
        "condition": "blinded",
        "no_check": "on",
    }
    check = {"skill": "strength", "difficulty": 15}
    return client.submit(f"{board}act/stunt/", HTMX, seq=seq, fighter=fighter, **ruling, **check)


def test_eight_at_once_buy_only_what_there_is_money_for_and_make_one_hero_and_one_stunt(site):
    shopper, fighter = set_up(site)
    with site.serve("--workers", 2 if POSTGRES else 1) as server, ExitStack() as stack:
        gm = stack.enter_context(Visitor(server.url)).sign_in()
        gm.submit(f"{HUB}shop/arrange/", wares="knife")
        clients = [stack.enter_context(gm.elsewhere()) for _ in range(8)]
        pool, together = stack.enter_context(ThreadPoolExecutor(8)), threading.Barrier(8)

        def at_once(send):
            def in_step(client):
                together.wait()
                return send(client).status_code

            return sorted(pool.map(in_step, clients))

        assert at_once(lambda client: buy(client, shopper)) == [200] * 2 + [422] * 6
        assert [row for row in site.sql(PACK) if row[1]] == [("item", 2)]

        made = at_once(lambda client: client.submit(HERO, name="Runa", **MARINE))
        assert (made, site.sql(HEROES)) == ([302] + [422] * 7, [(1,)])

        board = gm.find_board()
        seq, [(before,)] = gm.seq(board), site.sql(ENTRIES)
        assert at_once(lambda client: stunt(client, board, seq, fighter)) == [200] + [409] * 7
        assert site.sql(ENTRIES) == [(before + 1,)]
    site.python(f"exec({CHECK_THE_BOOKS!r}, {{}})")


@pytest.mark.soak
def test_a_server_killed_while_people_trade_make_heroes_and_try_stunts_keeps_its_books(site):
    shopper, fighter = set_up(site)
    names, made, delays = (f"Runa {n}" for n in count()), [], random.Random(0)

    def trade(client):
        buy(client, shopper)
        client.submit(f"{shopper}pack/sell/", HTMX, item=f"item:knife:{KNIFE // 2}")

    def make_a_hero(client):
        name = next(names)
        assert client.submit(HERO, name=name, **MARINE).status_code == 302
        made.append(name)

    def try_a_stunt(client):
        seq = seq_in(stunt(client, board, client.seq(board), fighter).raise_for_status().text)
        client.act(board, seq, "undo").raise_for_status()

    def until_killed(work, url, begun):
        with gm.elsewhere(url) as client, suppress(httpx.TransportError):
            while True:
                work(client)
                begun.set()

    gm = None
    for _ in range(length(1, 10)):
        with ThreadPoolExecutor() as pool, site.serve() as server:
            if gm is None:
                with Visitor(server.url) as gm:
                    board = gm.sign_in().find_board()
                    gm.submit(f"{HUB}shop/arrange/", wares="knife")
            # A kill between a stunt and its undo leaves the turn used.
            with gm.elsewhere(server.url) as client:
                if "Kicks up dust" in client.get(board).text.partition('id="passage-')[2]:
                    client.act(board, client.seq(board), "undo")
            begun = {work: threading.Event() for work in (trade, make_a_hero, try_a_stunt)}
            busy = [pool.submit(until_killed, w, server.url, e) for w, e in begun.items()]
            assert all(each.wait(60) for each in begun.values())
            time.sleep(delays.uniform(0, 0.1))
        for each in busy:
            each.result()
        assert site.sql(HALF_ACTIONS) == []
    kept = {name for (name,) in site.sql("SELECT name FROM characters_character")}
    assert kept >= set(made)
    site.python(f"exec({CHECK_THE_BOOKS!r}, {{}})")
