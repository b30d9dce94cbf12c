"""Junk in any box of any form gets a page back, and leaves a campaign that can be read."""

from random import Random

import pytest

from tests.soaking import length
from tests.tables.desk import Desk

pytestmark = pytest.mark.soak

JUNK = ["", " ", "\0", "-1", "1e999", "nan", "9" * 30, "٣", "<b>", "{", "[1]", "x" * 300, "\u0301"]


def test_junk_never_breaks_a_form(any_desk: Desk):
    chance, system = Random(1), any_desk.game.system
    urls = [f"{any_desk.url}tables/{key}/" for key in system.tables]
    for table, items in system.items.items():
        first = items.filter(campaign=any_desk.campaign).first()
        urls += [any_desk.item_url(first.key), any_desk.list_url(table, "add/")]
        urls += [f"{any_desk.list_url(table)}&q={first.name}"]
    for url in urls:
        form = any_desk.form(url) | {"_save": ""}
        for name in chance.sample(sorted(form), min(len(form), length(1, 4))):
            data = form | {name: chance.choice(JUNK)}
            assert any_desk.client.post(url, data).status_code in (200, 302, 400), (url, data)
    assert all(item.summary() for item in any_desk.game.items.values())


def test_junk_never_breaks_a_list(desk):
    url = desk.list_url("melee_weapons")
    for junk in length(["\0", "9" * 30, "٣", "<b>"], JUNK):
        for name in ("q", "o", "p", "size__exact", "campaign", "_changelist_filters"):
            assert desk.client.get(f"{url}&{name}={junk}").status_code < 500
        chosen = {"action": "archive", "_selected_action": junk, "index": 0}
        assert desk.client.post(url, chosen).status_code < 500
        assert desk.client.get(f"/gm/combat/armour/{junk}/change/").status_code == 404
