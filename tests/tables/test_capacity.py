"""A campaign refuses more items or characters than it holds, wherever they are made."""

import pytest
from django.urls import reverse

from combat.models import Item
from combat.tables.spreadsheets import FileRefused
from tests.tables.desk import text


def test_items_are_refused_past_the_limit(desk, monkeypatch):
    Item.objects.filter(key="ceramic").delete()
    Item.objects.filter(key="sword").update(archived=True)
    limit = Item.objects.count() + 1
    monkeypatch.setattr("combat.models.equipment.MAX_ITEMS", limit)
    full = f"A campaign holds up to {limit} items"
    with pytest.raises(FileRefused, match=full):
        desk.load("armours", "name,mental\nCap,1\nCoat,2")
    desk.load("armours", "name,mental\nCap,1")

    gun = {"name": "Gun", "life": 1, "stun": 1}
    assert full in text(desk.submit(desk.list_url("armours", "add/"), {"name": "Coat"}))
    assert full in text(desk.submit(desk.list_url("ranged_weapons", "add/"), gun))
    assert full in text(desk.submit(desk.item_url("kevlar"), {"name": "Coat", "_saveasnew": "1"}))
    assert full in text(desk.submit(f"{desk.url}armours/restore/"))
    assert Item.objects.count() == limit
    assert desk.load("armours", "name,mental\nCap,2").changes


def test_characters_are_refused_past_the_limit(desk, monkeypatch):
    monkeypatch.setattr("characters.models.character.MAX_CHARACTERS", 2)
    full = "A campaign holds up to 2 characters"
    old = desk.table.character("Old", archived=True)
    with pytest.raises(FileRefused, match=full):
        desk.load("characters", "name,agility\nAna,1\nBea,2")
    desk.load("characters", "name,agility\nAna,1")

    refused = text(desk.submit(reverse("new-character", args=["saga", "npc"]), {"name": "Bea"}))
    assert full in refused
    assert 'value="Bea"' in refused
    assert full in text(desk.client.post(f"{old.get_absolute_url()}duplicate/", follow=True))
    assert desk.campaign.characters.count() == 2
    assert desk.load("characters", "name,agility\nAna,2").changes
